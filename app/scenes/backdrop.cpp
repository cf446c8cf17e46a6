#include "app/scenes/backdrop.hpp"

#include "app/files/content.hpp"
#include "app/scenes/scene.hpp"

namespace muster::app {
namespace {

const Point backdrop_ford{44, 114};
/// From the ford to where the second seat's waves appear, just off the screen; the first seat's mirror them.
const Point backdrop_rear{11, 17};
constexpr float backdrop_tiles_high = 25;
constexpr sim::Tick wave_period = 3 * sim::ticks_per_second;
constexpr sim::i32 backdrop_army = 60;
constexpr int ticks_before_showing = 3 * sim::ticks_per_second;

struct WavePart {
  std::string_view type;
  sim::i32 count = 0;
};
/// Each wave takes the next three.
constexpr auto wave_parts = std::to_array<WavePart>({{"tank", 6},
                                                     {"brawler", 6},
                                                     {"heavy", 1},
                                                     {"tank", 4},
                                                     {"gunship", 2},
                                                     {"artillery", 2},
                                                     {"anti_air", 2},
                                                     {"scout", 3}});

Point rear_of(sim::Seat seat, float share = 1) { return backdrop_ford + backdrop_rear * (seat == 0 ? -share : share); }

std::shared_ptr<const sim::Setup> backdrop_setup() {
  sim::Setup setup{.rules = load_rules(), .map = load_map("twin_fords"), .mode = sim::Mode::scenario, .cheats = true};
  for (sim::Seat seat = 0; seat < 2; ++seat) {
    setup.seats.push_back({.team = seat, .colour = seat});
    for (const WavePart& part : wave_parts) {
      const Rect area = Rect::around(rear_of(seat, part.type == "artillery" ? 0.7F : 0.5F), {7, 3});
      setup.armies.push_back({seat, *setup.rules->find_type(part.type), 2 * part.count, render::to_box(area)});
    }
  }
  return std::make_shared<const sim::Setup>(std::move(setup));
}

}  // namespace

Backdrop::Backdrop(const Display& display)
    : display_(&display), setup_(backdrop_setup()), simulation_(setup_), renderer_(display.sprites(), *setup_) {
  for (int tick = 0; tick < ticks_before_showing; ++tick) step();
}

void Backdrop::advance(float seconds) {
  for (ahead_ += seconds * sim::ticks_per_second; ahead_ >= 1; --ahead_) step();
}

void Backdrop::draw(const FrameInput& input) {
  renderer_.draw(
      {simulation_.world(), std::nullopt},
      {.viewport = viewport(), .screen = display_->window().pixels(), .blend = ahead_, .patience = patience_for(input)},
      {});
}

render::Viewport Backdrop::viewport() const {
  const Point size = display_->window().size();
  const float zoom = std::max(size.y, size.x * 9 / 16) / backdrop_tiles_high;
  // The ford lies right of the middle, clear of the main menu.
  return {backdrop_ford - Point{size.x * 0.14F / zoom, 0}, zoom, size};
}

void Backdrop::step() {
  std::vector<sim::SeatCommand> commands;
  for (sim::Seat seat = 0; seat < 2; ++seat) {
    const sim::Tick phase = simulation_.world().tick() % wave_period;
    if (phase == wave_period - 1) reinforce(seat, commands);
    if (phase == 0) send_forward(seat, commands);
  }
  sim::SerialExecutor executor;
  simulation_.step(commands, executor);
  renderer_.observe({simulation_.world(), std::nullopt}, simulation_.events(), viewport());
}

void Backdrop::reinforce(sim::Seat seat, std::vector<sim::SeatCommand>& commands) const {
  const sim::World& world = simulation_.world();
  if (world.seats.units[seat] >= backdrop_army) return;
  for (sim::u32 index = 0; index < 3; ++index) {
    const WavePart& part = wave_parts[(world.tick() / wave_period * 3 + index) % wave_parts.size()];
    const Point at = rear_of(seat) + Point{5 * (static_cast<float>(index) - 1), 0};
    commands.push_back({seat, sim::Cheat{sim::CheatKind::spawn, seat, *world.rules().find_type(part.type), part.count,
                                         render::to_vec2(at)}});
  }
}

void Backdrop::send_forward(sim::Seat seat, std::vector<sim::SeatCommand>& commands) const {
  const sim::PlayerView view{simulation_.world(), seat};
  std::vector<sim::EntityId> idle;
  view.for_each_own([&](const sim::EntityView& unit) {
    if (unit.order == sim::OrderKind::stop) idle.push_back(unit.id);
  });
  if (idle.empty()) return;
  std::ranges::sort(idle);
  // Each side stops just past the ford, so that neither can drive the fight off the screen.
  sim::CommandWriter writer{sim::CommandWriter::Author::person};
  writer.add(idle, view.tick(),
             sim::Order{.kind = sim::OrderKind::attack_move, .to = render::to_vec2(rear_of(seat, -0.1F))});
  for (sim::Command& command : writer.take()) commands.push_back({seat, std::move(command)});
}

}  // namespace muster::app
