#include "app/hud/notices.hpp"

#include <fmt/core.h>

#include "app/hud/words.hpp"

namespace muster::app {
namespace {

constexpr std::size_t most_notices = 5;
constexpr float brief_notice_seconds = 3;
constexpr float notice_seconds = 6;
constexpr float long_notice_seconds = 12;

}  // namespace

void Notices::observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Rect& on_screen) {
  for (const sim::Event& event : events) {
    if (view.may_learn_of(event)) tell(view, event, on_screen);
  }
}

void Notices::refuse(sim::Refusal refusal) {
  post({.text = std::string{refusal_text(refusal)},
        .colour = render::colours::caution,
        .seconds_left = brief_notice_seconds});
}

void Notices::advance(float seconds) {
  for (Bulletin& notice : shown_) notice.seconds_left -= seconds;
  std::erase_if(shown_, [](const Bulletin& notice) { return notice.seconds_left <= 0; });
}

void Notices::tell(const sim::PlayerView& view, const sim::Event& event, const Rect& on_screen) {
  const auto say = [&](std::string text, render::Colour colour, float seconds) {
    post({.text = std::move(text), .colour = colour, .seconds_left = seconds});
  };
  const bool own = view.seat() == event.seat;
  if (event.kind == sim::EventKind::defeated) {
    say(own ? "You are defeated" : seat_name(view.setup(), event.seat) + " is defeated", render::colours::white,
        long_notice_seconds);
  }
  if (event.kind == sim::EventKind::message && (own || event.seat == sim::neutral_seat)) {
    say(view.map().triggers[event.value / 256].actions[event.value % 256].text, render::colours::info,
        long_notice_seconds);
  }
  if (!own) return;

  const sim::EntityType& type = view.rules().types[event.type];
  if (event.kind == sim::EventKind::refused) {
    refuse(static_cast<sim::Refusal>(event.value));
  } else if (event.kind == sim::EventKind::built && type.category == sim::Category::building) {
    say(display_name(type.name) + " is finished", render::colours::good, brief_notice_seconds);
  } else if (event.kind == sim::EventKind::researched) {
    say(display_name(view.rules().upgrades[event.value].name) + " is researched", render::colours::good,
        notice_seconds);
  } else if (event.kind == sim::EventKind::gift) {
    say(fmt::format("You were given {} ore", event.value), render::colours::good, notice_seconds);
  } else if (event.kind == sim::EventKind::attacked) {
    last_alert_ = render::to_point(event.at);
    if (on_screen.contains(*last_alert_)) return;
    post({type.category == sim::Category::building ? "Your base is under attack" : "Your units are under attack",
          render::colours::bad, last_alert_, notice_seconds});
  }
}

void Notices::post(Bulletin notice) {
  const auto same = std::ranges::find(shown_, notice.text, &Bulletin::text);
  if (same != shown_.end()) {
    *same = std::move(notice);
    return;
  }
  if (shown_.size() == most_notices) shown_.pop_front();
  shown_.push_back(std::move(notice));
}

}  // namespace muster::app
