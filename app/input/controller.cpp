#include "app/input/controller.hpp"

#include "app/input/overloaded.hpp"

namespace muster::app {
namespace {

// In points. An order's drag is the longer, since a hurried right-click often slips.
constexpr float least_box_drag = 5;
constexpr float least_line_drag = 28;
constexpr float pick_slack = 4;

constexpr std::chrono::milliseconds double_tap{400};
constexpr sim::u8 batch_size = 5;
/// Counting walks over a whole army, which is too slow for every tick.
constexpr sim::Tick recount_period = 10;

}  // namespace

Controller::Controller(const sim::PlayerView& view, render::Camera& camera, Authority authority)
    : view_(view), camera_(&camera), authority_(authority), selection_(authority) {}

void Controller::observe(const sim::PlayerView& view) {
  view_ = view;
  selection_.refresh(view);
  if (counted_at_ && view.tick() - *counted_at_ < recount_period) return;
  counted_at_ = view.tick();
  idle_worker_count_ = idle_workers(view).size();
  selection_.drop_dead_from_groups(view);
}

void Controller::rename(std::span<const Renaming> renamings) {
  if (renamings.empty()) return;
  selection_.rename(renamings);
  // It would take a register for the entities that have the old ids now.
  writer_ = sim::CommandWriter{sim::CommandWriter::Author::person};
}

void Controller::handle(const InputEvent& event) {
  const sim::u64 revision = selection_.revision();
  if (!std::holds_alternative<KeyPressed>(event)) minimap_place_.reset();
  std::visit(Overloaded{[&](const PointerMoved& moved) { pointer_ = moved.to; },
                        [&](const ButtonPressed& pressed) { on_press(pressed); },
                        [&](const ButtonReleased& released) { on_release(released); },
                        [&](const KeyPressed& key) { on_key(key); }, [&](const FocusLost&) { drag_.reset(); },
                        [](const auto&) {}},
             event);
  if (selection_.revision() != revision && !selection_.ids().empty()) sounds_.push_back(Sound::select);
}

bool Controller::has_command() const {
  return authority_ == Authority::commands && view_.seat() && !view_.is_defeated(*view_.seat());
}

void Controller::advance(float seconds) {
  std::erase_if(markers_, [](const OrderMarker& marker) { return marker.age_seconds >= marker_seconds; });
  for (OrderMarker& marker : markers_) marker.age_seconds += seconds;
}

void Controller::press(int card_slot, Modifiers modifiers) {
  const std::optional<card::Button> button = card()[card_slot];
  if (!button) return;
  if (button->refusal != sim::Refusal::none) {
    refusals_.push_back(button->refusal);
    return;
  }
  set_card(current().page, std::nullopt);
  const auto wait_for_click = [&] { set_card(current().page, button->effect); };
  std::visit(Overloaded{[&](card::Give give) {
                          if (give.kind == sim::OrderKind::stop || give.kind == sim::OrderKind::hold) {
                            write_orders(writer_, view_, selection_, give.kind, {}, modifiers);
                          } else {
                            wait_for_click();
                          }
                        },
                        [&](card::SetRally) { wait_for_click(); }, [&](card::Place) { wait_for_click(); },
                        [&](card::TakeStance take) { add_for_selection(sim::SetStance{.stance = take.stance}); },
                        [&](card::ToggleRepeat) { add_for_selection(sim::SetRepeat{.repeat = !button->lit}); },
                        [&](card::CancelLast) { write_cancel_last(writer_, view_, selection_); },
                        [&](card::Produce make) {
                          write_rallies_to_ore(writer_, view_, selection_, make.type);
                          add_for_selection(
                              sim::Produce{.type = make.type, .count = modifiers.shift ? batch_size : sim::u8{1}});
                        },
                        [&](card::Research study) { add_for_selection(sim::Research{.upgrade = study.upgrade}); },
                        [&](card::TurnTo turn) { set_card(turn.page, std::nullopt); }},
             button->effect);
}

void Controller::order_at(const Aim& aim, Modifiers modifiers) {
  if (!selection_.is_commandable() || placing() != nullptr) return;
  const std::optional<card::Effect> effect = waiting();
  const card::Give* give = effect ? std::get_if<card::Give>(&*effect) : nullptr;
  const std::optional<sim::OrderKind> given = write_orders(
      writer_, view_, selection_, give != nullptr ? std::optional{give->kind} : std::nullopt, aim, modifiers);
  if (!given) {
    if (effect) refusals_.push_back(sim::Refusal::invalid);
    return;
  }
  mark({*given, aim.place, aim.line_end});
  if (!modifiers.shift) set_card(0, std::nullopt);
}

void Controller::cancel_job(const card::Effect& effect) {
  std::vector<QueuedJob> jobs = queued_jobs(view_, selection_);
  std::erase_if(jobs, [&](const QueuedJob& job) { return job.effect != effect; });
  if (jobs.empty()) return;
  writer_.add(std::ranges::max(jobs, {}, [](const QueuedJob& job) { return job.place.job; }).place);
  sounds_.push_back(Sound::click);
}

bool Controller::back_out() {
  const CardState was = current();
  const bool was_dragging = std::exchange(drag_, std::nullopt).has_value();
  set_card(was.waiting ? was.page : 0, std::nullopt);
  return was_dragging || was.waiting || was.page != 0;
}

std::optional<sim::EntityView> Controller::hovered() const { return pick(pointed_place()); }

std::optional<Rect> Controller::selection_box() const {
  if (!is_selecting() || !has_dragged(least_box_drag)) return std::nullopt;
  return Rect::between(drag_->from, pointed_place());
}

std::optional<std::pair<Point, Point>> Controller::formation_line() const {
  const bool can_form = selection_.is_commandable() && selection_.has(sim::trait::unit) && selection_.ids().size() > 1;
  if (!can_form || is_selecting() || placing() != nullptr || !has_dragged(least_line_drag)) return std::nullopt;
  return std::pair{drag_->from, pointed_place()};
}

std::vector<Site> Controller::sites() const {
  const card::Place* place = placing();
  if (place == nullptr) return {};
  return sites_along(view_, place->type, has_dragged(least_box_drag) ? drag_->from : pointed_place(), pointed_place());
}

Controller::CardState Controller::current() const {
  return card_.revision == selection_.revision() && selection_.is_commandable() ? card_ : CardState{};
}

void Controller::set_card(int page, std::optional<card::Effect> waiting) {
  card_ = {selection_.revision(), page, waiting};
}

std::optional<sim::EntityView> Controller::pick(Point place) const {
  return entity_at(view_, place, pick_slack / camera_->viewport().apparent_zoom(), blend_);
}

bool Controller::has_dragged(float points) const {
  return drag_ && glm::distance(camera_->viewport().to_screen(drag_->from), pointer_) >=
                      points * camera_->viewport().magnification();
}

const card::Place* Controller::placing() const {
  return waiting() ? std::get_if<card::Place>(&*card_.waiting) : nullptr;
}

void Controller::on_press(const ButtonPressed& pressed) {
  pointer_ = pressed.at;
  if (pressed.button == MouseButton::middle) return;
  if (drag_ || (pressed.button == MouseButton::right && waiting())) {
    back_out();
    return;
  }
  drag_ = {pressed.button, pointed_place(), pressed.double_click};
}

void Controller::on_release(const ButtonReleased& released) {
  pointer_ = released.at;
  if (!drag_ || drag_->button != released.button) return;
  if (is_selecting()) {
    finish_selecting(released.modifiers);
  } else if (placing() != nullptr) {
    finish_placing(released.modifiers);
  } else if (const auto line = formation_line()) {
    order_at({.place = line->first, .line_end = line->second}, released.modifiers);
  } else {
    order_at({.place = drag_->from, .target = pick(drag_->from)}, released.modifiers);
  }
  drag_.reset();
}

void Controller::on_key(const KeyPressed& key) {
  if (const std::optional<int> slot = index_among(key.action, KeyAction::first_card_slot, card_slots)) {
    // Holding a key down fills a queue, but must not flip a page or a switch to and fro.
    const std::optional<card::Button> button = card()[*slot];
    if (!button || (key.repeated && !std::holds_alternative<card::Produce>(button->effect))) return;
    press(*slot, key.modifiers);
    if (button->refusal == sim::Refusal::none) sounds_.push_back(Sound::click);
  } else if (key.action == KeyAction::go_to_base) {
    base_shown_ = camera_->viewport().centre == base_view_ ? base_shown_ + 1 : 0;
    camera_->look_at(base_place(view_, base_shown_));
    base_view_ = camera_->viewport().centre;
  } else if (key.action == KeyAction::select_idle_worker) {
    select_idle_workers(key.modifiers);
  } else {
    select_by_key(key);
  }
  last_key_ = key.modifiers == Modifiers{} ? std::optional{key} : std::nullopt;
}

void Controller::select_by_key(const KeyPressed& key) {
  if (const std::optional<int> group = index_among(key.action, KeyAction::first_group, control_groups)) {
    on_group_key(*group, key);
  } else if (key.action == KeyAction::select_army) {
    selection_.replace(view_, whole_army(view_));
  } else if (key.action == KeyAction::select_factories) {
    selection_.replace(view_, factories(view_));
  } else {
    return;
  }
  if (key.modifiers == Modifiers{} && last_key_ && last_key_->action == key.action &&
      std::chrono::abs(key.time - last_key_->time) <= double_tap) {
    if (const std::optional<Point> centre = selection_.centre()) camera_->look_at(*centre);
  }
}

void Controller::select_idle_workers(Modifiers modifiers) {
  std::vector<sim::EntityId> idle = idle_workers(view_);
  if (idle.empty()) return;
  if (!modifiers.control) {
    const auto next =
        std::ranges::upper_bound(idle, selection_.ids().empty() ? sim::EntityId{} : selection_.ids().front());
    idle = {next == idle.end() ? idle.front() : *next};
  }
  selection_.replace(view_, std::move(idle));
  camera_->look_at(*selection_.centre());
}

void Controller::mark(const OrderMarker& marker) {
  using enum sim::OrderKind;
  markers_.push_back(marker);
  const bool hostile = marker.kind == attack || marker.kind == attack_move;
  const Sound sound = hostile ? Sound::order_attack : marker.kind == repair ? Sound::order_build : Sound::order_move;
  if (sounds_.empty() || sounds_.back() != sound) sounds_.push_back(sound);
}

void Controller::on_group_key(int group, const KeyPressed& key) {
  if (key.modifiers.control) {
    selection_.set_group(group);
  } else if (key.modifiers.shift) {
    selection_.add_to_group(group);
  } else if (!selection_.group(group).empty()) {
    selection_.recall_group(view_, group);
  }
}

void Controller::finish_selecting(Modifiers modifiers) {
  std::vector<sim::EntityId> picked;
  if (const std::optional<Rect> box = selection_box()) {
    picked = entities_in(view_, *box, blend_);
  } else if (const std::optional<sim::EntityView> clicked = pick(drag_->from)) {
    if (drag_->double_click || modifiers.control) {
      picked = entities_like(view_, *clicked, camera_->viewport().area());
    } else if (modifiers.shift) {
      selection_.toggle(view_, clicked->id);
      return;
    } else {
      picked = {clicked->id};
    }
  }
  modifiers.shift ? selection_.add(view_, std::move(picked)) : selection_.replace(view_, std::move(picked));
}

void Controller::finish_placing(Modifiers modifiers) {
  const std::vector<Site> row = sites();
  bool placed = false;
  for (const Site& site : row) {
    if (site.refusal != sim::Refusal::none) continue;
    add_for_selection(sim::Build{
        .type = site.type, .top_left = {site.tiles.left, site.tiles.top}, .queued = modifiers.shift || placed});
    mark({sim::OrderKind::repair, render::to_rect(site.tiles).centre()});
    placed = true;
  }
  if (!placed) refusals_.push_back(row.front().refusal);
  if (placed && !modifiers.shift) set_card(0, std::nullopt);
}

}  // namespace muster::app
