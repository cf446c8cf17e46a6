#include "sim/bot/flanking.hpp"

namespace muster::sim::bot {
namespace {

constexpr Fixed front_reach = 36_tiles;
constexpr Tick stalemate_time = seconds(40);
constexpr Tick front_memory = minutes(2);
/// A plan floods the whole map, so it is kept for a while.
constexpr Tick plan_life = minutes(1);
constexpr i32 hazard_margin = 4;
constexpr std::size_t waypoint_spacing = 32;
constexpr std::size_t most_waypoints = 10;

}  // namespace

bool Flanking::Front::is_stalemate(Tick now) const {
  return last - since >= stalemate_time && now - last <= front_memory;
}

bool Flanking::has_stalemate(const Situation& situation) const {
  return std::ranges::any_of(fronts_, [&](const Front& front) { return front.is_stalemate(situation.now()); });
}

std::optional<Vec2> Flanking::latest_front(const Situation& situation) const {
  const Front* latest = least(fronts_, [&](const Front& front) {
    return cost_if(situation.now() - front.last <= front_memory, situation.now() - front.last);
  });
  return latest != nullptr ? std::optional{latest->place} : std::nullopt;
}

void Flanking::note_fight(const Situation& situation, Vec2 place) {
  std::erase_if(fronts_, [&](const Front& front) { return situation.now() - front.last > front_memory; });
  const auto front = std::ranges::find_if(fronts_, [&](const Front& f) { return within(f.place, place, front_reach); });
  if (front == fronts_.end()) {
    fronts_.push_back({place, situation.now(), situation.now()});
  } else {
    front->last = situation.now();
  }
}

std::vector<TileRect> Flanking::areas_to_avoid(const Situation& situation, Vec2 from, Vec2 to) const {
  std::vector<TileRect> areas;
  for (const Trigger& trigger : situation.view.map().triggers) {
    for (const TriggerAction& action : trigger.actions) {
      if (action.kind == ActionKind::damage && trigger.repeat != 0) areas.push_back(action.area.grown(hazard_margin));
    }
  }
  for (const Front& front : fronts_) {
    if (!front.is_stalemate(situation.now())) continue;
    areas.push_back(TileRect::square(tile_at(front.place), 1).grown(front_reach.floor()));
  }
  std::erase_if(areas,
                [&](const TileRect& area) { return area.contains(tile_at(from)) || area.contains(tile_at(to)); });
  return areas;
}

const std::vector<Vec2>& Flanking::waypoints(const Situation& situation, Vec2 from, Vec2 to) {
  if (planned_at_ && situation.now() - *planned_at_ < plan_life) {
    if (!within(from, planned_from_, front_reach) || !within(to, planned_to_, front_reach * 2)) waypoints_.clear();
    return waypoints_;
  }
  planned_at_ = situation.now();
  planned_from_ = from;
  planned_to_ = to;
  waypoints_.clear();
  const std::vector<TileRect> areas = areas_to_avoid(situation, from, to);
  const std::vector<Tile> direct = situation.geography.route_to(to);
  const auto in_the_way = [&](const TileRect& area) {
    return std::ranges::any_of(direct, [&](Tile tile) { return area.contains(tile); });
  };
  if (std::ranges::none_of(areas, in_the_way)) return waypoints_;

  Passability ground(situation.view.map());
  for (const TileRect& area : areas) ground.set_blocked(area.clipped_to(ground.bounds()), true);
  const std::vector<Tile> route = Walks(ground, from).route_to(to);
  if (route.size() > direct.size() * 2) return waypoints_;
  const std::size_t spacing = std::max(waypoint_spacing, route.size() / most_waypoints);
  for (std::size_t step = spacing; step + spacing / 2 < route.size(); step += spacing) {
    waypoints_.push_back(middle_of(route[step]));
  }
  return waypoints_;
}

std::vector<Vec2> air_waypoints(Situation& situation, Vec2 from, Vec2 to) {
  if (within(from, to, 100_tiles)) return {};
  const Vec2 aside = right_of(to - from) / (situation.random.below(2) == 0 ? 3 : -3);
  return {situation.view.map().bounds().box().nearest_to(from + (to - from) / 2 + aside)};
}

}  // namespace muster::sim::bot
