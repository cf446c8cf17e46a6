#include "app/replay/timeline.hpp"

#include "app/files/data_folder.hpp"
#include "app/files/saves.hpp"
#include "app/hud/forms.hpp"
#include "app/hud/plates.hpp"
#include "app/hud/words.hpp"
#include "app/replay/track.hpp"

namespace muster::app {
namespace {

constexpr std::array viewer_speeds{0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, unlimited_speed};
constexpr sim::i64 skipped_ticks = sim::i64{10} * sim::ticks_per_second;
constexpr float minimap_room = 220;
constexpr float button_height = 26;

/// Draws a row of marks: `<` and `>` are arrowheads, `|` is a bar, and `+` and `-` are themselves.
void draw_transport_symbol(std::string_view marks, Colour colour) {
  const auto width_of = [](char mark) { return scaled(mark == '|' ? 5.0F : 9.0F); };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  Point at = item_area().centre();
  for (const char mark : marks) at.x -= width_of(mark) / 2;
  for (const char mark : marks) {
    const Rect box = Rect::at(at - scaled(0, 6), {width_of(mark), scaled(12)});
    const auto bar = [&](Point half) {
      list.AddRectFilled(im(box.centre() - half), im(box.centre() + half), im(colour));
    };
    if (mark == '>')
      list.AddTriangleFilled(im(box.min), im(box.lerp(anchor::right)), im(box.lerp(anchor::bottom_left)), im(colour));
    if (mark == '<')
      list.AddTriangleFilled(im(box.max), im(box.lerp(anchor::left)), im(box.lerp(anchor::top_right)), im(colour));
    if (mark == '|') bar(scaled(1.5F, 6));
    if (mark == '-' || mark == '+') bar(scaled(5, 1));
    if (mark == '+') bar(scaled(1, 5));
    at.x += width_of(mark);
  }
}

void explain_action(const HudContext& hud, KeyAction action) {
  if (!ImGui::IsItemHovered()) return;
  place_tooltip_above(item_area().centre().x);
  const Tooltip tooltip;
  label(action_title(action));
  ImGui::SameLine();
  key_cap(hud.key_label(action));
}

/// Takes the same room whatever it says, so that the buttons after it stay where they are.
void show_readout(std::string_view text, float width, Colour colour) {
  ImGui::Dummy(im(scaled(width, button_height)));
  draw_text(*ImGui::GetWindowDrawList(), text, item_area().centre(), anchor::middle, colour, Font::body);
  ImGui::SameLine();
}

/// Names the winner if it played alone, and else its team.
std::string outcome_text(const sim::World& world) {
  if (!world.winner()) return tr("results.draw");
  const std::vector<sim::SeatSetup>& seats = world.setup->seats;
  const auto first = std::ranges::find(seats, *world.winner(), &sim::SeatSetup::team);
  const bool alone = std::ranges::count(seats, *world.winner(), &sim::SeatSetup::team) == 1;
  return tr("results.team_wins", alone ? seat_name(*world.setup, static_cast<sim::Seat>(first - seats.begin()))
                                       : team_name(*world.winner()));
}

}  // namespace

Timeline::Timeline(ReplayPlayer& player) : player_(&player), reel_(player.reel()) {}

bool Timeline::handle(const HudContext& hud, const InputEvent& event) {
  const auto* key = std::get_if<KeyPressed>(&event);
  return key != nullptr && !resume_ && perform(hud, key->action);
}

void Timeline::show(const HudContext& hud) {
  const Transport transport = player_->transport();
  announce_events(hud, transport);
  show_banner(hud.world, transport);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(scaled(12, 7)));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(scaled(4, 5)));
  {
    const Panel panel{"timeline", anchor::bottom_right, {screen_size().x - scaled(minimap_room), 0}};
    if (const std::optional<sim::Tick> sought = show_track(*reel_, transport.tick, scaled(20))) {
      player_->seek(*sought);
      untold_.reset();
    }
    show_buttons(hud, transport);
  }
  ImGui::PopStyleVar(2);
  if (resume_ && !resume_->show()) resume_.reset();
}

bool Timeline::perform(const HudContext& hud, KeyAction action) {
  const sim::i64 whole = reel_->replay.last_tick();
  const sim::Seat next_seat = hud.status.local_seat ? *hud.status.local_seat + 1 : 0;
  switch (action) {
    case KeyAction::pause: toggle_pause(); break;
    case KeyAction::speed_up: change_speed(1); break;
    case KeyAction::slow_down: change_speed(-1); break;
    case KeyAction::seek_back: skip(-skipped_ticks); break;
    case KeyAction::seek_forward: skip(skipped_ticks); break;
    case KeyAction::step_back: step(-1); break;
    case KeyAction::step_forward: step(1); break;
    case KeyAction::seek_start: skip(-whole); break;
    case KeyAction::seek_end: skip(whole); break;
    case KeyAction::take_over: take_over(hud); break;
    case KeyAction::next_viewpoint:
      player_->set_viewpoint(next_seat < hud.world.seat_count() ? std::optional(next_seat) : std::nullopt);
      break;
    default: return false;
  }
  return true;
}

void Timeline::skip(sim::i64 ticks) {
  const sim::Replay& replay = reel_->replay;
  const auto tick = static_cast<sim::Tick>(
      std::clamp<sim::i64>(player_->transport().tick + ticks, replay.first_tick(), replay.last_tick()));
  // Otherwise there would be no way back over ticks that the replay lacks.
  player_->seek(ticks < 0 ? replay.last_tick_up_to(tick) : tick);
  untold_.reset();
}

void Timeline::step(int direction) {
  player_->set_paused(true);
  skip(direction);
}

void Timeline::toggle_pause() {
  const Transport transport = player_->transport();
  if (transport.tick == reel_->replay.last_tick()) skip(-sim::i64{transport.tick});
  player_->set_paused(is_playing(transport));
}

void Timeline::change_speed(int direction) {
  const double speed = player_->transport().speed;
  const auto* const next =
      direction > 0 ? std::ranges::upper_bound(viewer_speeds, speed) : std::ranges::lower_bound(viewer_speeds, speed);
  if (direction > 0 && next != viewer_speeds.end()) player_->set_speed(*next);
  if (direction < 0 && next != viewer_speeds.begin()) player_->set_speed(*std::prev(next));
}

void Timeline::take_over(const HudContext& hud) {
  const std::shared_ptr<const sim::World> world = player_->frame().world;
  if (world->over()) return;
  player_->set_paused(true);
  const std::optional<sim::Seat> seat = hud.status.local_seat ? hud.status.local_seat : reel_->replay.seat;
  // Through a save, since finding the moment again in a huge replay could take minutes.
  resume_.emplace(hud.shell, standing_of(world->setup, *world), seat,
                  [world, seat, file = save_path(hud.shell.peer().data_dir, "from replay")] {
                    save_match(file, *world, seat);
                    return file;
                  });
}

void Timeline::show_buttons(const HudContext& hud, const Transport& transport) {
  const auto key_button = [&](KeyAction action, std::string_view marks, float width = 32) {
    const IdScope scope{static_cast<int>(action)};
    const bool primary = action == KeyAction::pause;
    if (ImGui::InvisibleButton("key", im(scaled(width, button_height)))) perform(hud, action);
    draw_button_face(primary ? theme::accent : theme::button);
    draw_transport_symbol(marks, primary ? theme::well : theme::text);
    explain_action(hud, action);
    ImGui::SameLine();
  };
  key_button(KeyAction::seek_start, "|<<", 36);
  key_button(KeyAction::seek_back, "<<");
  key_button(KeyAction::step_back, "|<");
  key_button(KeyAction::pause, is_playing(transport) ? "||" : ">", 48);
  key_button(KeyAction::step_forward, ">|");
  key_button(KeyAction::seek_forward, ">>");
  key_button(KeyAction::seek_end, ">>|", 36);
  show_readout(fmt::format("{} / {}", clock_text(transport.tick), clock_text(reel_->replay.last_tick())), 150,
               transport.seeking ? theme::accent : theme::text);
  hint(tr("replay.tick", transport.tick));
  key_button(KeyAction::slow_down, "-", button_height);
  show_readout(transport.speed == unlimited_speed ? tr("replay.fastest") : fmt::format("{:g}×", transport.speed), 56,
               theme::text);
  key_button(KeyAction::speed_up, "+", button_height);

  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - scaled(190 + 8 + 160));
  show_viewpoint(hud);
  ImGui::SameLine(0, scaled(8));
  const EnabledIf in_play{!hud.world.over()};
  if (button(tr("replay.play_from_here"), Tone::primary, scaled(160, button_height))) take_over(hud);
  explain_action(hud, KeyAction::take_over);
}

void Timeline::show_viewpoint(const HudContext& hud) {
  std::vector<std::string> options{tr("replay.no_fog")};
  for (sim::Seat seat = 0; seat < hud.world.seat_count(); ++seat)
    options.push_back(tr("replay.view_of", seat_name(*hud.world.setup, seat)));
  int chosen = hud.status.local_seat ? *hud.status.local_seat + 1 : 0;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), (scaled(button_height) - font_size(Font::body)) / 2});
  ImGui::SetNextItemWidth(scaled(190));
  if (combo("viewpoint", options, chosen))
    player_->set_viewpoint(chosen > 0 ? std::optional(static_cast<sim::Seat>(chosen - 1)) : std::nullopt);
  ImGui::PopStyleVar();
  explain_action(hud, KeyAction::next_viewpoint);
}

void Timeline::show_banner(const sim::World& world, const Transport& transport) const {
  const sim::Replay& replay = reel_->replay;
  std::string text;
  if (!replay.is_exact()) text = tr("replay.approximate");
  if (transport.mismatch) text = tr("replay.mismatch", clock_text(*transport.mismatch));
  if (replay.unread_bytes != 0 && transport.tick == replay.last_tick()) text = tr("replay.cut");
  if (text.empty() && !world.over()) return;
  const Panel panel{"replay banner", anchor::top, {}, scaled(0, 56), PanelKind::display};
  if (world.over()) label(outcome_text(world), theme::accent, Font::heading);
  if (!text.empty()) label(text, render::colours::caution);
}

void Timeline::announce_events(const HudContext& hud, const Transport& transport) {
  if (transport.seeking) return;
  const sim::Tick from = std::exchange(untold_, transport.tick + 1).value_or(transport.tick);
  const std::vector<sim::ControlEvent>& events = reel_->replay.events;
  for (auto event = std::ranges::lower_bound(events, from, {}, &sim::ControlEvent::tick);
       event != events.end() && event->tick <= transport.tick; ++event) {
    hud.notices.post({event_text(*event, *hud.world.setup), event_colour(event->kind)});
  }
}

bool Timeline::is_playing(const Transport& transport) const {
  return !transport.paused && transport.tick != reel_->replay.last_tick();
}

}  // namespace muster::app
