#include "app/bench/workloads.hpp"

#include <cmath>

#include "sim/data/error.hpp"
#include "sim/space/regions.hpp"

namespace muster::app {
namespace {

using sim::Fixed;
using sim::i32;
using sim::OrderKind;
using sim::ScenarioBuilder;
using sim::Vec2;
using SharedRules = std::shared_ptr<const sim::Rules>;

/// One and a half diameters of a tank or brawler.
constexpr Fixed block_spacing = Fixed::ratio(105, 100);
/// Ten seconds' walk.
constexpr i32 clash_gap = 26;
constexpr i32 field_margin = 12;

i32 block_side(i32 units) { return (block_spacing * static_cast<i32>(std::ceil(std::sqrt(units)))).ceil(); }
Vec2 point(i32 x, i32 y) { return sim::corner_of({x, y}); }

ScenarioBuilder open_field(SharedRules rules, i32 width, i32 height) {
  return {std::move(rules), std::min(width, sim::max_map_side), std::min(height, sim::max_map_side)};
}

/// A square block that faces right or left, with brawlers in front and tanks behind, and one order for all of it.
void add_block(ScenarioBuilder& field, sim::Seat seat, i32 units, Vec2 front, i32 facing, OrderKind kind, Vec2 to) {
  const Fixed half = block_spacing * static_cast<i32>(std::ceil(std::sqrt(units))) / 2;
  const auto rank = [&](i32 depth) {
    const Fixed middle = front.x - half * (2 * depth + 1) / 2 * facing;
    return sim::Box{{middle - half / 2, front.y - half}, {middle + half / 2, front.y + half}};
  };
  const std::size_t first = field.add_army(seat, "brawler", units - units / 2, rank(0));
  field.add_order(first, kind, to);
  if (units > 1) field.orders.back().with_armies = {field.add_army(seat, "tank", units / 2, rank(1))};
}

sim::Scenario face_off(SharedRules rules, i32 units, OrderKind kind) {
  const i32 side = block_side(units - units / 2);
  ScenarioBuilder field =
      open_field(std::move(rules), 4 * side + clash_gap + 2 * field_margin, side * 5 / 4 + 2 * field_margin);
  const Vec2 centre = field.map.bounds().box().centre();
  for (const i32 facing : {1, -1}) {
    add_block(field, facing > 0 ? 0 : 1, facing > 0 ? units - units / 2 : units / 2,
              centre - point(facing * clash_gap / 2, 0), facing, kind,
              centre + point(facing * (clash_gap / 2 + side), 0));
  }
  return field.build();
}

sim::Scenario clash(SharedRules rules, const sim::Map& /*map*/, i32 units) {
  return face_off(std::move(rules), units, OrderKind::attack_move);
}

sim::Scenario idle(SharedRules rules, const sim::Map& /*map*/, i32 units) {
  return face_off(std::move(rules), units, OrderKind::stop);
}

/// One block at the left, ordered `distance` to the right.
ScenarioBuilder column(SharedRules rules, i32 units, i32 distance) {
  const i32 side = block_side(units);
  ScenarioBuilder field =
      open_field(std::move(rules), side * 5 / 4 + distance + 2 * field_margin, side * 5 / 4 + 2 * field_margin);
  const i32 middle = field.map.height / 2;
  add_block(field, 0, units, point(field_margin + side, middle), 1, OrderKind::move,
            point(std::min(field_margin + side / 2 + distance, field.map.width - 1), middle));
  return field;
}

sim::Scenario march(SharedRules rules, const sim::Map& /*map*/, i32 units) {
  // Ten diameters wide and thirty apart.
  constexpr i32 pillar = 7;
  constexpr i32 pitch = 21;
  ScenarioBuilder field = column(std::move(rules), units, 152);
  for (i32 belt = 0; belt < 6; ++belt) {
    const i32 x = field_margin + block_side(units) + 9 + belt * pitch;
    for (i32 y = pillar + belt % 2 * pitch / 2; y < field.map.height; y += pitch)
      field.paint(sim::TileRect::square({x, y}, pillar));
  }
  return field.build();
}

sim::Scenario through_gap(SharedRules rules, const sim::Map& /*map*/, i32 units) {
  const i32 side = block_side(units);
  ScenarioBuilder field = column(std::move(rules), units, side * 5 / 4 + 20);
  const i32 x = field_margin + side + 8;
  field.paint({x, 0, x + 2, field.map.height / 2 - 1});
  field.paint({x, field.map.height / 2 + 2, x + 2, field.map.height});
  return field.build();
}

/// Squads on a square lattice, each with its own order to the middle.
sim::Scenario converge(SharedRules rules, i32 units, i32 squads_a_side, i32 seats, OrderKind kind) {
  const i32 squads = std::min(units, squads_a_side * squads_a_side);
  const i32 side = block_side(units / squads + 1) + 1;
  const i32 extent = side * squads_a_side + 2 * field_margin;
  ScenarioBuilder field = open_field(std::move(rules), extent, extent);
  for (i32 squad = 0; squad < squads; ++squad) {
    const sim::Tile cell{squad % squads_a_side, squad / squads_a_side};
    const auto area = sim::TileRect::square({field_margin + cell.x * side, field_margin + cell.y * side}, side - 1);
    const auto seat = static_cast<sim::Seat>((cell.x % 4 + cell.y % 4 * 4) % seats);
    const i32 count = units / squads + (squad < units % squads ? 1 : 0);
    field.add_order(field.add_army(seat, (cell.x / 4 + cell.y / 4) % 2 == 0 ? "tank" : "brawler", count, area.box()),
                    kind, field.map.bounds().box().centre());
  }
  return field.build();
}

sim::Scenario one_point(SharedRules rules, const sim::Map& /*map*/, i32 units) {
  return converge(std::move(rules), units, 16, 1, OrderKind::move);
}

sim::Scenario melee(SharedRules rules, const sim::Map& /*map*/, i32 units) {
  return converge(std::move(rules), units, 8, sim::max_seats, OrderKind::attack_move);
}

sim::Scenario groups(SharedRules rules, const sim::Map& map, i32 units) {
  const i32 count = std::min(units, 500);
  ScenarioBuilder field(std::move(rules), map);
  PlacePicker places(map, 1);
  for (i32 group = 0; group < count; ++group) {
    const i32 members = units / count + (group < units % count ? 1 : 0);
    const auto area = sim::TileRect::square(places.next(), 1).grown(block_side(members) / 2).clipped_to(map.bounds());
    field.add_order(field.add_army(0, group % 2 == 0 ? "tank" : "brawler", members, area.box()), OrderKind::move,
                    sim::middle_of(places.next()));
  }
  return field.build();
}

}  // namespace

std::span<const Workload> workloads() {
  static constexpr std::array<Workload, 7> all{{
      {"clash", "two blocks attack each other on open ground", clash},
      {"march", "one block crosses a belt of pillars", march},
      {"groups", "500 groups cross a map to different goals", groups},
      {"point", "256 squads are ordered to one point", one_point},
      {"gap", "one block is ordered through a gap of three tiles", through_gap},
      {"melee", "16 teams fight all mixed up", melee},
      {"idle", "the blocks of the clash stand still", idle},
  }};
  return all;
}

PlacePicker::PlacePicker(const sim::Map& map, sim::u64 seed) : random_(seed) {
  const sim::Passability ground(map);
  const sim::Regions regions(ground, sim::Girth::narrow);
  std::pair<sim::u32, sim::u8> best{1, 0};
  map.bounds().for_each([&](sim::Tile tile) {
    const std::pair merit{regions.area(regions.at(tile)),
                          std::min<sim::u8>(ground.clearance(sim::Girth::narrow, tile), 3)};
    if (merit > best) tiles_.clear();
    best = std::max(best, merit);
    if (merit == best) tiles_.push_back(tile);
  });
  if (tiles_.empty()) throw sim::DataError("the map has no open ground");
}

sim::Tile PlacePicker::next() { return tiles_[random_.below(static_cast<sim::u32>(tiles_.size()))]; }

}  // namespace muster::app
