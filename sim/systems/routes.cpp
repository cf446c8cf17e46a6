#include <ranges>

#include "sim/space/gate.hpp"
#include "sim/systems/phases.hpp"
#include "sim/systems/reach.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

// For each seat.
constexpr std::size_t parties_per_tick = 32;
constexpr u32 members_per_tick = 12'000;
constexpr Fixed party_spread = 24_tiles;
/// Nodes that searches may expand in a tick, shared equally. A seat's first search always runs to its end.
constexpr u32 search_budget = 32'000;

/// Sorts the units that want a route into parties. Those that fit none ask again next tick.
void form_parties(Context& context) {
  const World& world = context.world;
  for (auto& parties : context.parties) {
    parties.resize(parties_per_tick);
    for (Party& party : parties) party.members.clear();
  }
  Party* last = nullptr;
  std::array<u32, max_seats + 1> admitted{};
  context.for_each_output_row([&](Row row) {
    if (admitted[world.seat_of(row)] == members_per_tick) return;
    const Vec2 position = world.entities.position[row];
    const Vec2 goal = world.entities.goal[row];
    const auto admits = [&](const Party& party) {
      return party.members.empty() || (party.starts.contains(position) && party.goals.contains(goal) &&
                                       party.domain == domain_of(world, *context.pathfinder, row));
    };
    if (last == nullptr || world.seat_of(last->members.front()) != world.seat_of(row) || !admits(*last)) {
      auto& parties = context.parties[world.seat_of(row)];
      const auto found = std::ranges::find_if(parties, admits);
      if (found == parties.end()) return;
      last = &*found;
    }
    if (last->members.empty()) {
      last->domain = domain_of(world, *context.pathfinder, row);
      last->starts = Box::around(position, party_spread);
      last->goals = Box::around(goal, party_spread);
    }
    last->members.push_back(row);
    ++admitted[world.seat_of(row)];
  });
}

Row most_central(const Entities& entities, std::span<const Row> members) {
  PointMean mean;
  for (const Row row : members) mean.add(entities.position[row]);
  const Vec2 centre = mean.value();
  return *std::ranges::min_element(members, {},
                                   [&](Row row) { return distance_squared(entities.position[row], centre); });
}

void add_waypoint(Waypoints& waypoints, const Gate& gate, bool last) {
  waypoints.left.push_back(gate.left);
  waypoints.right.push_back(gate.right);
  waypoints.last.push_back(last ? 1 : 0);
}

/// Each takes the lane that it stands in now, so that nobody crosses another's way.
void set_off(World& world, std::span<const Row> members, u32 first_leg, Vec2 ahead) {
  Entities& entities = world.entities;
  const Vec2 rightward = right_of(bearing(ahead).direction);
  const auto offset = [&](Row row) { return i64{along(entities.position[row], rightward).raw}; };
  const auto [leftmost, rightmost] = std::ranges::minmax(members | std::views::transform(offset));
  const i64 scale = (i64{255} << 32) / (rightmost - leftmost + 1);
  // A large party sets off unchecked, and each looks at its own way when its turn comes.
  const Gait check = members.size() <= page_rows ? gait::rethink : 0;
  for (const Row row : members) {
    entities.leg[row] = first_leg;
    entities.lane[row] = static_cast<u8>((offset(row) - leftmost) * scale >> 32);
    entities.via[row] =
        world.waypoints.is_last(first_leg) ? entities.goal[row] : world.waypoints.point(first_leg, entities.lane[row]);
    clear(entities.gait[row], gait::wants_route);
    entities.gait[row] |= check | gait::turning;
  }
}

/// Returns the work done.
u32 route_party(Context& context, const Party& party) {
  World& world = context.world;
  Entities& entities = world.entities;
  const Girth girth = party.domain.girth;
  const Row leader = most_central(entities, party.members);
  const Tile from = node_at(girth, entities.position[leader]);
  const Tile wanted = node_at(girth, entities.goal[leader]);
  const Tile to = context.pathfinder->nearest_in_region(girth, party.domain.region, wanted, from);
  const Vec2 end = to == wanted ? entities.goal[leader] : middle_of(girth, to);

  std::vector<Tile>& corners = context.scratch[0].corners;
  corners.clear();
  u32 work = 0;
  if (!world.passability->line_is_clear(girth, entities.position[leader], end)) {
    work = context.pathfinder->find(girth, from, to, context.scratch[0].path, corners).work;
    pull_straight(*world.passability, girth, corners);
  }
  const u32 first = row_count(world.waypoints);
  const Fixed width = Fixed::whole(static_cast<i32>(square_root(party.members.size() - 1)) * side_of(girth));
  for (std::size_t corner = 1; corner + 1 < corners.size(); ++corner) {
    add_waypoint(world.waypoints,
                 gate_at(*world.passability, girth, corners[corner - 1], corners[corner], corners[corner + 1], width),
                 false);
  }
  add_waypoint(world.waypoints, {end, end}, true);
  set_off(world, party.members, first, world.waypoints.point(first, 128) - entities.position[leader]);
  return work;
}

/// Drops the waypoints that nobody has ahead of them, once they may be half of all.
void sweep_waypoints(Context& context) {
  World& world = context.world;
  Waypoints& waypoints = world.waypoints;
  u32& swept = world.globals.swept_waypoints[0];
  if (row_count(waypoints) < 2 * swept + 256 + world.rows() / 8) return;
  std::vector<u32>& moves = context.waypoint_moves;
  moves.assign(row_count(waypoints), no_link);
  for (const u32 leg : world.entities.leg) {
    if (leg != no_link) moves[leg] = 0;
  }
  swept = 0;
  bool ahead = false;
  keep_rows(waypoints, [&](u32 row) {
    if (!ahead && moves[row] == no_link) return false;
    ahead = !waypoints.is_last(row);
    moves[row] = swept++;
    return true;
  });
  for (u32& leg : world.entities.leg) {
    if (leg != no_link) leg = moves[leg];
  }
}

}  // namespace

void find_routes(Context& context) {
  if (std::ranges::all_of(context.outputs, [](const auto& output) { return output.rows.empty(); })) return;
  sweep_waypoints(context);
  form_parties(context);
  for (const auto& parties : context.parties) {
    u32 work = 0;
    for (const Party& party : parties) {
      if (party.members.empty() || work >= search_budget / context.world.seat_count()) break;
      work += route_party(context, party);
    }
  }
}

}  // namespace muster::sim
