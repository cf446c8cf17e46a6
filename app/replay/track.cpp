#include "app/replay/track.hpp"

#include "app/hud/forms.hpp"
#include "app/hud/words.hpp"

namespace muster::app {
namespace {

/// Where ticks lie on the screen.
struct TrackScale {
  Rect area;
  sim::Tick first = 0;
  sim::Tick last = 0;

  float x_of(sim::Tick tick) const {
    const double share = (std::clamp(tick, first, last) - first) / std::max<double>(last - first, 1);
    return area.min.x + static_cast<float>(share) * area.size().x;
  }
  sim::Tick tick_at(float x) const {
    const double share = std::clamp((x - area.min.x) / area.size().x, 0.0F, 1.0F);
    return first + static_cast<sim::Tick>(std::llround(share * (last - first)));
  }
  void fill(ImDrawList& list, sim::Tick from, sim::Tick to, Colour colour) const {
    list.AddRectFilled({x_of(from), area.min.y}, {x_of(to), area.max.y}, im(colour));
  }
};

/// How many died in each period between the samples of the history, as a skyline.
void draw_battles(ImDrawList& list, const TrackScale& scale, const sim::History& history) {
  std::map<sim::Tick, double> kills_by;
  for (std::size_t row = 0; row < history.tick.size(); ++row) kills_by[history.tick[row]] += history.kills[row];
  if (kills_by.empty()) return;
  const auto for_each_period = [&](const auto& visit) {
    for (auto from = kills_by.begin(), to = std::next(from); to != kills_by.end(); from = to++) {
      if (to->first > scale.first) visit(from->first, to->first, std::max(0.0, to->second - from->second));
    }
  };
  double most = 1;
  for_each_period([&](sim::Tick, sim::Tick, double kills) { most = std::max(most, kills); });
  for_each_period([&](sim::Tick from, sim::Tick to, double kills) {
    const float top =
        scale.area.max.y - static_cast<float>(std::sqrt(kills / most)) * (scale.area.size().y - scaled(3));
    const ImU32 peak = im(theme::quiet.with_alpha(120));
    const ImU32 foot = im(theme::quiet.with_alpha(40));
    list.AddRectFilledMultiColor({scale.x_of(from), top}, {scale.x_of(to), scale.area.max.y}, peak, peak, foot, foot);
  });
}

/// Where the recording player was out of the match.
void draw_gaps(ImDrawList& list, const TrackScale& scale, const sim::Replay& replay) {
  for (const sim::Keyframe& keyframe : replay.keyframes) {
    if (keyframe.tick == scale.first || replay.turn_to(keyframe.tick) != nullptr) continue;
    scale.fill(list, replay.last_tick_up_to(keyframe.tick - 1), keyframe.tick, theme::danger.with_alpha(150));
  }
}

void draw_marks(ImDrawList& list, const TrackScale& scale, const sim::Replay& replay) {
  // Only at its keyframes does an older replay show what really happened.
  for (const sim::Keyframe& keyframe : replay.is_exact() ? std::span<const sim::Keyframe>{} : replay.keyframes) {
    const float x = scale.x_of(keyframe.tick);
    list.AddLine({x, scale.area.max.y - scaled(5)}, {x, scale.area.max.y}, im(render::colours::caution), scaled(1));
  }
  for (const sim::ControlEvent& event : replay.events) {
    const ImVec2 centre{scale.x_of(event.tick), scale.area.min.y + scaled(5)};
    list.AddNgonFilled(centre, scaled(6), im(theme::well), 4);
    list.AddNgonFilled(centre, scaled(4.5F), im(event_colour(event.kind)), 4);
  }
}

void draw_playhead(ImDrawList& list, const TrackScale& scale, sim::Tick now) {
  const float x = scale.x_of(now);
  list.AddRectFilled({x - scaled(2), scale.area.min.y - scaled(2)}, {x + scaled(2), scale.area.max.y + scaled(2)},
                     im(theme::accent), scaled(1.5F));
}

void explain_place(const TrackScale& scale, const sim::Replay& replay, float x) {
  constexpr int most_lines = 8;
  place_tooltip_above(x);
  const Tooltip tooltip;
  label(clock_text(scale.tick_at(x)), theme::text, Font::strong);
  for (int lines = 0; const sim::ControlEvent& event : replay.events) {
    if (std::abs(scale.x_of(event.tick) - x) > scaled(6) || ++lines > most_lines) continue;
    label(event_text(event, *replay.setup), event_colour(event.kind));
  }
}

}  // namespace

void place_tooltip_above(float x) {
  const float along = x / screen_size().x;
  ImGui::SetNextWindowPos({x, ImGui::GetWindowPos().y - scaled(4)}, ImGuiCond_Always, {along < 0.85F ? 0.5F : 1, 1});
}

std::string event_text(const sim::ControlEvent& event, const sim::Setup& setup) {
  const std::string name =
      event.name.empty() && event.seat && *event.seat < setup.seats.size() ? seat_name(setup, *event.seat) : event.name;
  switch (event.kind) {
    case sim::ControlKind::joined: return tr("replay.joined", name);
    case sim::ControlKind::left: return tr("replay.left", name);
    case sim::ControlKind::paused: return tr("replay.paused_by", name);
    case sim::ControlKind::resumed: return tr("replay.resumed");
    case sim::ControlKind::healed: return name.empty() ? tr("replay.healed") : tr("replay.healed_for", name);
    case sim::ControlKind::chat: break;
  }
  return fmt::format("{}: {}", name, event.text);
}

Colour event_colour(sim::ControlKind kind) {
  switch (kind) {
    case sim::ControlKind::joined: return render::colours::good;
    case sim::ControlKind::left: return render::colours::bad;
    case sim::ControlKind::paused:
    case sim::ControlKind::resumed: return render::colours::info;
    case sim::ControlKind::healed: return render::colours::caution;
    case sim::ControlKind::chat: break;
  }
  return theme::text;
}

std::optional<sim::Tick> show_track(const Reel& reel, sim::Tick now, float height) {
  ImGui::InvisibleButton("track", {rest_of_line(), height});
  const TrackScale scale{item_area(), reel.replay.first_tick(), reel.replay.last_tick()};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  scale.fill(list, scale.first, scale.last, theme::well);
  scale.fill(list, scale.first, now, theme::accent.with_alpha(60));
  draw_battles(list, scale, reel.history);
  draw_gaps(list, scale, reel.replay);
  list.AddRect(im(scale.area.min), im(scale.area.max), im(theme::edge), 0, 0, scaled(1));
  draw_marks(list, scale, reel.replay);
  draw_playhead(list, scale, now);

  const float x = ImGui::GetMousePos().x;
  // The last move may come in the same frame as the release.
  const bool held = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  const bool dragged = ImGui::IsItemActivated() || (held && ImGui::GetIO().MouseDelta.x != 0);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) explain_place(scale, reel.replay, x);
  return dragged ? std::optional(scale.tick_at(x)) : std::nullopt;
}

}  // namespace muster::app
