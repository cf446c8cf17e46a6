#include "app/hud/notices.hpp"

#include <set>

#include "app/hud/words.hpp"

namespace muster::app {
namespace {

constexpr std::size_t most_bulletins = 5;
constexpr float refusal_seconds = 2;
constexpr float long_bulletin_seconds = 12;
/// A long fight would otherwise sound like an alarm clock.
constexpr float siren_pause_seconds = 15;

/// Null if `map` has none. A window that was held up may find events of the room's last match, on another map.
const sim::TriggerAction* action_behind(const sim::Event& message, const sim::Map& map) {
  const auto [trigger, action] = std::pair{message.value / 256, message.value % 256};
  if (trigger >= std::ssize(map.triggers) || action >= std::ssize(map.triggers[trigger].actions)) return nullptr;
  return &map.triggers[trigger].actions[action];
}

}  // namespace

void Notices::observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Rect& on_screen) {
  for (const sim::Event& event : events) {
    if (view.may_learn_of(event)) tell(view, event, on_screen);
  }
  if (view.over()) goal_.reset();
  const sim::SeatView economy = view.seat() ? view.economy(*view.seat()) : sim::SeatView{};
  const bool was_short = std::exchange(short_of_power_, economy.power_drawn > economy.power_supplied);
  if (short_of_power_ && !was_short) post({tr("hud.low_power"), render::colours::caution});
}

void Notices::recall_goal(const sim::World& world, std::optional<sim::Seat> seat) {
  goal_.reset();
  std::set<std::string_view> fired{""};
  for (std::size_t index = 0; index < world.triggers.ready_at.size(); ++index) {
    // One that still sleeps looks like one that has fired, but for the trigger that it waits for.
    const sim::Trigger& trigger = world.map().triggers[index];
    if (world.triggers.ready_at[index] != sim::Triggers::never || !fired.contains(trigger.after)) continue;
    fired.insert(trigger.name);
    for (const sim::TriggerAction& action : trigger.actions) {
      const bool for_all = !action.seat && trigger.when == sim::TriggerKind::time;
      if (action.kind == sim::ActionKind::goal && seat && (for_all || (action.seat ? action.seat : trigger.by) == seat))
        goal_ = {action.text, render::to_rect(action.area)};
    }
  }
}

void Notices::refuse(sim::Refusal refusal) {
  if (this->refusal() != refusal) shell_->speaker().play(Sound::refused);
  refusal_ = refusal;
  refusal_seconds_left_ = refusal_seconds;
}

void Notices::post(Bulletin bulletin) {
  if (bulletin.alert) last_alert_ = bulletin.alert;
  const auto same = std::ranges::find(shown_, bulletin.text, &Bulletin::text);
  if (same != shown_.end()) {
    *same = std::move(bulletin);
    return;
  }
  shell_->log().info(bulletin.text);
  if (shown_.size() == most_bulletins) shown_.pop_front();
  shown_.push_back(std::move(bulletin));
}

void Notices::advance(float seconds) {
  refusal_seconds_left_ -= seconds;
  seconds_until_siren_ -= seconds;
  for (Bulletin& bulletin : shown_) bulletin.seconds_left -= seconds;
  std::erase_if(shown_, [](const Bulletin& bulletin) { return bulletin.seconds_left <= 0; });
}

void Notices::tell(const sim::PlayerView& view, const sim::Event& event, const Rect& on_screen) {
  const bool own = view.seat() == event.seat;
  if (event.kind == sim::EventKind::defeated) {
    post({.text = own ? tr("hud.you_are_defeated") : tr("hud.is_defeated", seat_name(view.setup(), event.seat)),
          .colour = render::colours::white,
          .seconds_left = long_bulletin_seconds});
  }
  if (event.kind == sim::EventKind::message && (own || event.seat == sim::neutral_seat)) {
    if (const sim::TriggerAction* action = action_behind(event, view.map())) follow_trigger(*action);
  }
  if (!own) return;

  const sim::EntityType& type = view.rules().types[event.type];
  const bool building = type.category == sim::Category::building;
  if (event.kind == sim::EventKind::refused) {
    refuse(static_cast<sim::Refusal>(event.value));
  } else if (event.kind == sim::EventKind::built && building) {
    post({tr("hud.finished", display_name(type.name)), render::colours::good});
  } else if (event.kind == sim::EventKind::researched) {
    post({tr("hud.researched", display_name(view.rules().upgrades[event.value].name)), render::colours::good});
  } else if (event.kind == sim::EventKind::gift) {
    post({tr("hud.gift", count_text(event.value)), render::colours::good});
  } else if (event.kind == sim::EventKind::attacked) {
    raise_alarm(tr(building ? "hud.base_attacked" : "hud.units_attacked"), render::to_point(event.at), on_screen);
  }
}

void Notices::follow_trigger(const sim::TriggerAction& action) {
  std::string text = map_message(action.text, shell_->settings().keys);
  if (action.kind == sim::ActionKind::goal) {
    goal_ = {action.text, render::to_rect(action.area)};
    last_alert_ = goal_->area.centre();
    shell_->log().info(text);
  } else {
    post({.text = std::move(text), .colour = render::colours::info, .seconds_left = long_bulletin_seconds});
  }
}

void Notices::raise_alarm(const std::string& text, Point place, const Rect& on_screen) {
  last_alert_ = place;
  if (on_screen.contains(place)) return;
  post({text, render::colours::bad, place});
  if (seconds_until_siren_ > 0) return;
  seconds_until_siren_ = siren_pause_seconds;
  shell_->speaker().play(Sound::alert);
}

}  // namespace muster::app
