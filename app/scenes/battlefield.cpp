#include "app/scenes/battlefield.hpp"

#include "app/hud/forms.hpp"
#include "app/prediction/composer.hpp"

namespace muster::app {
namespace {

/// Kept free for the replay viewer.
constexpr float timeline_height = 72;
constexpr float advice_seconds = 15;

void look_at_home(render::Camera& camera, const sim::PlayerView& view) {
  camera.frame(home_area(view));
  // Where it can, the first view shows nothing that is off the map.
  const Rect seen = camera.viewport().area();
  const Rect map = render::to_rect(view.map().bounds());
  const Point slack = glm::max((map.size() - seen.size()) / 2.0F, 0.0F);
  camera.look_at(Rect::around(map.centre(), slack).clamp(seen.centre()));
}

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
      controller_(view(), camera_, authority()) {
  gate_.observe(*frame_.world, frame_.shown());
  look_at_home(camera_, {*frame_.world, status_.local_seat});
  notices_.recall_goal(*frame_.world, status_.local_seat);
  if (setup_->mode == sim::Mode::battle && controller_.has_command()) {
    const Bindings& keys = shell.settings().keys;
    notices_.post({.text = tr("hud.battle_advice", keys.label(KeyAction::select_army), keys.label(attack_move_key)),
                   .colour = theme::accent,
                   .seconds_left = advice_seconds});
  }
  shell.log().info(tr("console.match_began", map_name(*setup_->map), setup_->seats.size(), setup_->seed));
}

Next Battlefield::show(const FrameInput& input) {
  // Input comes first, since it was aimed at the world that the last frame showed.
  camera_.resize(shell_->display().window().size());
  controller_.advance(input.seconds);
  for (const InputEvent& event : input.events) handle(event);
  const Settings& settings = shell_->settings();
  camera_controls_.advance(
      input.seconds, camera_,
      {settings.edge_scrolling && !is_dialog_open(), static_cast<float>(settings.scroll_speed_percent) / 100});
  notices_.advance(input.seconds);
  pass_on_orders();
  catch_up();

  marks_.clear();
  const Next next = show_interface(hud());
  pass_on_orders();

  const Selection& selection = controller_.selection();
  const float drawn = blend();
  controller_.note_drawn(std::min(drawn, 1.0F));
  renderer_.draw(view(),
                 {camera_.viewport(), shell_->display().window().pixels(), drawn, selection.ids(), selection.revision(),
                  patience_for(input)},
                 marks_);
  return next;
}

sim::PlayerView Battlefield::view() const {
  return {frame_.shown(), frame_.world->over() ? std::nullopt : status_.local_seat};
}

Authority Battlefield::authority() const {
  return at_end_ == AtEnd::keep_showing ? Authority::watches : Authority::commands;
}

void Battlefield::catch_up() {
  const Status last = std::exchange(status_, match_->status());
  const std::optional<sim::Seat> last_seat = last.local_seat;
  if (status_.stage == Stage::ended && last.stage != Stage::ended && !status_.message.empty())
    shell_->log().info(status_.message);
  Frame latest = match_->frame();
  if (std::exchange(observed_, true) && &latest.shown() == &frame_.shown() && status_.local_seat == last_seat) return;
  if (latest.world->tick() < frame_.world->tick() || status_.local_seat != last_seat)
    notices_.recall_goal(*latest.world, status_.local_seat);
  const Frame before = std::exchange(frame_, std::move(latest));
  match_->take_events(events_);
  if (frame_.predicted) align_events(events_, *frame_.world, frame_.shown(), before.shown());
  if (status_.local_seat != last_seat) {
    controller_ = Controller{view(), camera_, authority()};
    gate_ = OrderGate{status_.local_seat};
  }
  controller_.rename(gate_.observe(*frame_.world, frame_.shown()));
  controller_.observe(view());
  income_.observe(view());
  renderer_.observe(view(), events_, camera_.viewport());
  soundscape_.observe(view(), events_, camera_.viewport());
  notices_.observe(view(), events_, camera_.viewport().area());
}

HudContext Battlefield::hud() {
  return {*shell_, *match_, status_, *frame_.world, controller_, camera_, renderer_, notices_, marks_};
}

void Battlefield::handle(const InputEvent& event) {
  if (std::ranges::any_of(parts_, [&](const auto& part) { return part->handle(hud(), event); })) {
    if (is_press_of(event, KeyAction::cancel)) take_cancel_key();
    return;
  }
  if (is_press_of(event, KeyAction::toggle_menu)) shows_results() ? end_screen_.toggle() : menu_.toggle();
  if (std::holds_alternative<KeyPressed>(event) && is_dialog_open()) return;
  camera_controls_.handle(event, camera_);
  controller_.handle(event);
  if (is_press_of(event, KeyAction::toggle_overlay)) overlay_.toggle();
  if (is_press_of(event, KeyAction::toggle_console)) overlay_.toggle_console();
  if (is_press_of(event, KeyAction::go_to_alert) && notices_.last_alert()) camera_.look_at(*notices_.last_alert());
}

Next Battlefield::show_interface(const HudContext& hud) {
  const float lift = authority() == Authority::watches ? scaled(timeline_height) : 0;
  show_resources(hud, income_);
  show_notices(hud);
  show_minimap(hud);
  show_selection(hud, lift);
  show_control_groups(hud, lift);
  show_command_card(hud);
  show_pointer(hud);
  for (const auto& part : parts_) part->show(hud);
  overlay_.show(hud);

  if (status_.stage == Stage::ended && at_end_ == AtEnd::close) return Next::leave;
  const bool leaves = shows_results() ? end_screen_.show(hud) : menu_.show(hud, parts_);
  if (take_cancel_key() && !controller_.back_out()) shows_results() ? end_screen_.toggle() : menu_.toggle();
  return leaves ? Next::leave : Next::stay;
}

void Battlefield::pass_on_orders() {
  for (const Sound sound : controller_.take_sounds()) shell_->speaker().play(sound);
  for (const sim::Refusal refusal : controller_.take_refusals()) notices_.refuse(refusal);
  if (std::vector<sim::Command> commands = gate_.pass(controller_.take_commands()); !commands.empty())
    match_->issue(std::move(commands));
}

float Battlefield::blend() const {
  const float ticks = std::chrono::duration<float>(Clock::now() - frame_.made_at) / frame_.tick_interval;
  // After the last tick, the last explosions burn out.
  return frame_.world->over() && !frame_.predicted ? ticks : std::min(ticks, 1.0F);
}

}  // namespace muster::app
