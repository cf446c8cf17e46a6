#include "app/bench/movement_trials.hpp"

#include <cmath>

#include "app/bench/workloads.hpp"
#include "sim/scenario_player.hpp"
#include "sim/simulation.hpp"
#include "sim/space/pathfinder.hpp"

namespace muster::app {
namespace {

using sim::i32;
using sim::OrderKind;
using sim::Row;
using sim::Vec2;
using TrialRules = const std::shared_ptr<const sim::Rules>&;

constexpr sim::Tick longest_trial = 15 * 60 * sim::ticks_per_second;
constexpr sim::Tick longest_settling = 20 * sim::ticks_per_second;

double in_tiles(sim::Fixed length) { return static_cast<double>(length.raw) / sim::Fixed::one; }
double in_seconds(sim::Tick ticks) { return static_cast<double>(ticks) / sim::ticks_per_second; }

/// Calls `visit(overlap)`, as a part of the mean diameter, twice for each pair that touches.
void for_each_overlap(const sim::World& world, auto&& visit) {
  for (const auto& item : world.tree.items()) {
    world.tree.for_each_in(sim::Box::around(item.position, item.radius() + sim::max_unit_radius), 0,
                           [&](const auto& other) {
                             const sim::Fixed reach = item.radius() + other.radius();
                             if (item.row != other.row && within(item.position, other.position, reach)) {
                               visit(1 - in_tiles(distance(item.position, other.position)) / in_tiles(reach));
                             }
                           });
  }
}

/// The length of the shortest grid path, or with none the distance to the nearest point that can be reached.
class Surveyor {
 public:
  explicit Surveyor(const sim::Passability& ground) : pathfinder_(ground, ground) {}

  double walk(Vec2 from, Vec2 to) {
    const sim::Tile start = tile_at(from);
    const sim::Tile end = pathfinder_.nearest_in_region(
        sim::Girth::narrow, pathfinder_.region(sim::Girth::narrow, start), tile_at(to), start);
    pathfinder_.find(sim::Girth::narrow, start, end, scratch_, corners_);
    double length = 0;
    for (std::size_t next = 1; next < corners_.size(); ++next)
      length += in_tiles(distance(corner_of(corners_[next - 1]), corner_of(corners_[next])));
    return length;
  }

 private:
  sim::Pathfinder pathfinder_;
  sim::PathScratch scratch_;
  std::vector<sim::Tile> corners_;
};

/// A crowd of `count` on open ground fills a disc with a radius of root(count / pi). This allows for cramped goals.
double arrival_radius(std::size_t count) { return 2 + 2 * std::sqrt(count); }

MovementScore score_orders(const sim::ScenarioBuilder& field) {
  const sim::Scenario scenario = field.build();
  sim::Simulation simulation(scenario.setup);
  sim::ScenarioPlayer player(scenario);
  sim::SerialExecutor executor;
  const sim::World& world = simulation.world();
  const sim::Entities& entities = world.entities;
  const Vec2 first_start = entities.position[0];
  sim::Tick last_busy = 0;
  sim::Tick last_moved = 0;
  double walked = 0;
  std::array<double, 2> touches{};
  do {
    simulation.step(player.commands(world), executor);
    if (std::ranges::any_of(entities.order, [](OrderKind order) { return order != OrderKind::stop; }))
      last_busy = world.tick();
    if (std::ranges::any_of(entities.moved, [](sim::Step step) { return step != sim::Step{}; }))
      last_moved = world.tick();
    walked += in_tiles(length(entities.moved[0].vec()));
    if (world.tick() % 32 == 0) for_each_overlap(world, [&](double overlap) { ++touches[overlap > 0.5 ? 1 : 0]; });
  } while (world.tick() < std::min({longest_trial, std::max(last_busy, last_moved) + sim::ticks_per_second,
                                    last_busy + longest_settling}));

  MovementScore score{.seconds = in_seconds(last_busy),
                      .restless_seconds = in_seconds(std::max(last_moved, last_busy) - last_busy),
                      .crushed = touches[1] / std::max(1.0, touches[0] + touches[1])};
  for_each_overlap(world, [&](double overlap) { score.overlap_at_rest = std::max(score.overlap_at_rest, overlap); });
  Surveyor surveyor(*world.passability);
  for (const sim::ScenarioOrder& given : scenario.orders) {
    const auto& members = player.armies()[given.army];
    for (const sim::EntityId id : members) {
      const Row row = world.find(id);
      if (entities.order[row] != OrderKind::stop ||
          surveyor.walk(entities.position[row], given.order->to) > arrival_radius(members.size())) {
        ++score.left_behind;
      }
    }
  }
  if (world.unit_count() == 1) score.detour = walked / std::max(1.0, surveyor.walk(first_start, entities.position[0]));
  return score;
}

/// A group in a block of random shape and place within `room`, sent to `to`.
void add_group(sim::ScenarioBuilder& field, sim::Random& random, i32 count, const sim::TileRect& room, sim::Tile to) {
  const i32 side = static_cast<i32>(std::sqrt(count));
  const i32 width = random.between(side * 2 / 3, side * 3 / 2);
  const i32 height = count / width + 1;
  const sim::Tile corner{random.between(room.left, room.right - width), random.between(room.top, room.bottom - height)};
  const sim::TileRect block{corner.x, corner.y, corner.x + width, corner.y + height};
  field.add_order(field.add_army(0, random.below(2) == 0 ? "tank" : "brawler", count, block.box()), OrderKind::move,
                  middle_of(to));
}

constexpr sim::TileRect west_room{2, 2, 40, 62};
constexpr sim::TileRect east_room{60, 2, 98, 62};

template <i32 Gap, bool Opposed, i32 Length = 0>
MovementScore through_gap(TrialRules rules, const sim::Map& /*map*/, sim::u64 layout) {
  sim::Random random(layout);
  sim::ScenarioBuilder field(rules, 100, 64);
  const i32 top = random.between(20, 40);
  const i32 thickness = Length + random.between(1, 4);
  const i32 left = 48 - Length / 2;
  field.paint({left, 0, left + thickness, top});
  field.paint({left, top + Gap, left + thickness, 64});
  add_group(field, random, Opposed ? 100 : 200, west_room, {85, random.between(14, 50)});
  if (Opposed) add_group(field, random, 100, east_room, {14, random.between(14, 50)});
  return score_orders(field);
}

template <i32 Groups>
MovementScore to_a_point(TrialRules rules, const sim::Map& /*map*/, sim::u64 layout) {
  sim::Random random(layout);
  sim::ScenarioBuilder field(rules, 100, 64);
  for (i32 group = 0; group < Groups; ++group)
    add_group(field, random, 200, group % 2 == 0 ? west_room : east_room, {50, 32});
  return score_orders(field);
}

MovementScore through_idlers(TrialRules rules, const sim::Map& /*map*/, sim::u64 layout) {
  sim::Random random(layout);
  sim::ScenarioBuilder field(rules, 100, 64);
  field.paint({44, 0, 56, 27});
  field.paint({44, 37, 56, 64});
  add_group(field, random, 100, west_room, {85, 32});
  field.add_army(0, "tank", 120, sim::TileRect{44, 27, 56, 37}.box());
  return score_orders(field);
}

MovementScore onto_island(TrialRules rules, const sim::Map& /*map*/, sim::u64 layout) {
  sim::Random random(layout);
  sim::ScenarioBuilder field(rules, 100, 64);
  field.paint({64, 0, 100, 64}, sim::Terrain::water);
  field.paint({78, 22, 94, 42}, sim::Terrain::grass);
  add_group(field, random, 500, west_room, {85, random.between(24, 40)});
  return score_orders(field);
}

template <i32 Count>
MovementScore across_map(TrialRules rules, const sim::Map& map, sim::u64 layout) {
  PlacePicker places(map, layout);
  const sim::Tile from = places.next();
  std::array<sim::Tile, 8> candidates;
  std::ranges::generate(candidates, [&] { return places.next(); });
  const sim::Tile to = std::ranges::max(
      candidates, {}, [&](sim::Tile tile) { return distance_squared(corner_of(tile), corner_of(from)); });
  sim::ScenarioBuilder field(rules, map);
  const auto area =
      sim::TileRect::square(from, 1).grown(static_cast<i32>(std::sqrt(Count) * 0.6)).clipped_to(map.bounds());
  field.add_order(field.add_army(0, "tank", Count, area.box()), OrderKind::move, middle_of(to));
  return score_orders(field);
}

}  // namespace

std::span<const MovementTrial> movement_trials() {
  static constexpr std::array<MovementTrial, 14> all{{
      {"200 to a point", to_a_point<1>},
      {"Two groups of 200 to the same point", to_a_point<2>},
      {"200 through a gap of 1", through_gap<1, false>},
      {"200 through a gap of 2", through_gap<2, false>},
      {"200 through a gap of 3", through_gap<3, false>},
      {"100 against 100 through a gap of 1", through_gap<1, true>},
      {"100 against 100 through a gap of 2", through_gap<2, true>},
      {"100 against 100 through a gap of 3", through_gap<3, true>},
      {"200 along a corridor of 1", through_gap<1, false, 16>},
      {"100 against 100 along a corridor of 2", through_gap<2, true, 16>},
      {"100 through a pass full of idle friends", through_idlers},
      {"500 ordered onto an island", onto_island},
      {"2,000 across the map", across_map<2000>},
      {"A lone unit across the map", across_map<1>},
  }};
  return all;
}

}  // namespace muster::app
