#include "app/scenes/battlefield.hpp"

namespace muster::app {
namespace {

/// A shorter wait for another peer passes unremarked.
constexpr std::chrono::milliseconds noticeable_wait{400};

}  // namespace

Battlefield::Battlefield(Shell& shell, Match& match, Frame first, AtEnd at_end)
    : shell_(&shell),
      match_(&match),
      at_end_(at_end),
      frame_(std::move(first)),
      status_(match.status()),
      setup_(frame_.world->setup),
      camera_(render::to_rect(setup_->map->bounds()), shell.display().window().size()),
      renderer_(shell.display().sprites(), *setup_),
      controller_(view(), camera_) {
  camera_.frame(home_area({*frame_.world, status_.local_seat}));
}

Next Battlefield::show(const FrameInput& input) {
  // Input comes first, since it was aimed at the world that the last frame showed.
  camera_.resize(shell_->display().window().size());
  controller_.advance(input.seconds);
  for (const InputEvent& event : input.events) handle(event);
  camera_controls_.advance(input.seconds, camera_);
  notices_.advance(input.seconds);
  catch_up();

  marks_.clear();
  const Next next = show_interface(hud());
  show_pointer(hud());
  overlay_.show(hud());

  for (const sim::Refusal refusal : controller_.take_refusals()) notices_.refuse(refusal);
  if (std::vector<sim::Command> commands = controller_.take_commands(); !commands.empty())
    match_->issue(std::move(commands));

  const Selection& selection = controller_.selection();
  renderer_.draw(view(),
                 {camera_.viewport(), shell_->display().window().pixels(), blend(), selection.ids(),
                  selection.revision(), patience_for(input)},
                 marks_);
  return next;
}

sim::PlayerView Battlefield::view() const {
  return {*frame_.world, frame_.world->over() ? std::nullopt : status_.local_seat};
}

void Battlefield::catch_up() {
  const std::optional<sim::Seat> last_seat = std::exchange(status_, match_->status()).local_seat;
  Frame latest = match_->frame();
  if (std::exchange(observed_, true) && latest.world == frame_.world && status_.local_seat == last_seat) return;
  frame_ = std::move(latest);
  match_->take_events(events_);
  controller_.observe(view());
  renderer_.observe(view(), events_, camera_.viewport());
  soundscape_.observe(view(), events_, camera_.viewport());
  notices_.observe(view(), events_, camera_.viewport().area());
}

HudContext Battlefield::hud() {
  return {*shell_, *match_, status_, *frame_.world, controller_, camera_, renderer_, notices_, marks_};
}

void Battlefield::handle(const InputEvent& event) {
  if (std::ranges::any_of(parts_, [&](const auto& part) { return part->handle(hud(), event); })) return;
  camera_controls_.handle(event, camera_);
  controller_.handle(event);
  const auto* key = std::get_if<KeyPressed>(&event);
  if (key == nullptr) return;
  if (key->action == KeyAction::toggle_overlay) overlay_.toggle();
  if (key->action == KeyAction::go_to_alert && notices_.last_alert()) camera_.look_at(*notices_.last_alert());
  if (key->action == KeyAction::toggle_menu || (key->action == KeyAction::cancel && !controller_.back_out())) {
    status_.stage == Stage::ended&& at_end_ == AtEnd::show_results ? end_screen_.toggle() : menu_.toggle();
  }
}

Next Battlefield::show_interface(const HudContext& hud) {
  show_resources(hud);
  show_notices(hud);
  show_minimap(hud);
  show_selection(hud);
  show_command_card(hud);
  for (const auto& part : parts_) part->show(hud);
  if (status_.stage == Stage::waiting && Clock::now() - frame_.made_at > noticeable_wait) {
    const Panel panel{"waiting", anchor::top, {}, scaled(0, 70)};
    label(status_.message, theme::accent, Font::strong);
  }
  if (status_.stage == Stage::ended && at_end_ == AtEnd::close) return Next::leave;
  const bool leaves = status_.stage == Stage::ended && at_end_ == AtEnd::show_results
                          ? end_screen_.show(*frame_.world, status_.local_seat, status_.message)
                          : menu_.show(hud, parts_);
  return leaves ? Next::leave : Next::stay;
}

float Battlefield::blend() const {
  const float ticks = std::chrono::duration<float>(Clock::now() - frame_.made_at) / frame_.tick_interval;
  // After the last tick, the last explosions burn out.
  return frame_.world->over() ? ticks : std::min(ticks, 1.0F);
}

}  // namespace muster::app
