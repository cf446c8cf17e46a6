#include "sim/systems/phases.hpp"
#include "sim/systems/reach.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

/// How often a walker looks up: near a corner or in trouble, and otherwise.
constexpr u32 alert_period = 8;
constexpr u32 cruising_period = 32;
constexpr Fixed corner_nearness = 4_tiles;
/// So near, a waypoint counts as passed even if the next is not in sight.
constexpr Fixed waypoint_nearness = Fixed::ratio(3, 2);
constexpr u8 troubled_stall = 6;
constexpr u8 trapped_stall = 224;
/// Work allowed for finding a way round something alone, before asking for a route or giving up a chase.
constexpr u32 detour_work = 64;
constexpr u32 chase_work = 24;

/// A chase that went further round would lose sight of its target, turn back, and begin again.
bool is_short(std::span<const Tile> corners, Fixed limit) {
  for (std::size_t next = 1; next < corners.size() && limit >= Fixed{}; ++next)
    limit -= length(corner_of(corners[next] - corners[next - 1]));
  return limit >= Fixed{};
}

/// Chooses one unit's `via`. It writes only that unit's row.
class Navigator {
 public:
  Navigator(Context& context, Row row, Context::WorkerScratch& scratch)
      : context_(context),
        world_(context.world),
        entities_(world_.entities),
        passability_(*world_.passability),
        pathfinder_(*context.pathfinder),
        scratch_(scratch),
        row_(row),
        flags_(entities_.gait[row]),
        position_(entities_.position[row]),
        girth_(girth_of(world_.stats_of(row).radius)) {}

  void think() {
    if ((flags_ & (gait::skirting | gait::chasing)) == gait::skirting && entities_.stalled[row_] >= trapped_stall)
      return back_out();
    const bool told_to = (flags_ & gait::rethink) != 0;
    const bool keeps_corner = !told_to && (flags_ & gait::detouring) != 0 &&
                              !within(position_, entities_.via[row_], corner_nearness) && sees(entities_.via[row_]);
    if (!told_to && (flags_ & gait::skirting) == 0) clear(flags_, gait::keeps_side);
    clear(flags_, gait::rethink | gait::skirting);
    flags_ |= gait::turning;
    if (keeps_corner) return;

    if ((flags_ & gait::chasing) != 0) {
      if (approach_target()) return plan_return();
      clear(flags_, gait::chasing);
      flags_ |= gait::baulked;
    }
    if ((flags_ & gait::walking) == 0) return;
    if (world_.has(row_, trait::flies)) {
      head_for(entities_.goal[row_], gait::last_leg);
    } else if ((flags_ & gait::wants_route) != 0 ||
               !(entities_.leg[row_] == no_link ? make_for(entities_.goal[row_]) : follow_route())) {
      entities_.leg[row_] = no_link;
      head_for(entities_.goal[row_], gait::wants_route);
    }
  }

 private:
  bool sees(Vec2 point) const { return passability_.line_is_clear(girth_, position_, point); }
  Region region_at(Vec2 point) const { return pathfinder_.region(girth_, node_at(girth_, point)); }

  void head_for(Vec2 point, Gait how) {
    entities_.via[row_] = point;
    clear(flags_, gait::last_leg | gait::detouring);
    flags_ |= how;
  }

  bool head_for_if_seen(Vec2 point, Gait how) {
    if (!sees(point)) return false;
    head_for(point, how);
    return true;
  }

  /// Paths know nothing of units, so one caught in a bay of them backs off along the side that it was following, and
  /// tries again.
  void back_out() {
    Random random(context_.chance(entities_.id[row_].raw));
    const Vec2 ahead = bearing(entities_.goal[row_] - position_).direction;
    const Vec2 aside = right_of(ahead) * (random.between(6, 20) * ((flags_ & gait::keeps_left) != 0 ? -1 : 1));
    const Vec2 away = clamped_to_map(world_, position_ + aside - ahead * random.between(4, 18));
    head_for(passability_.furthest_along(girth_, position_, away), gait::detouring | gait::turning);
    clear(flags_, gait::skirting | gait::rethink);
    entities_.stalled[row_] = 0;
  }

  bool detour_to(Tile node, u32 work_limit) {
    const Tile here = node_at(girth_, position_);
    std::vector<Tile>& corners = scratch_.corners;
    if (here == node || !pathfinder_.find(girth_, here, node, scratch_.path, corners, work_limit).found) return false;
    const Tile first_step =
        here + Tile{std::clamp(corners[1].x - here.x, -1, 1), std::clamp(corners[1].y - here.y, -1, 1)};
    pull_straight(passability_, girth_, corners);
    // Corners are in sight of each other's middles, which is not quite where the unit is. One step always is, and
    // unlike going back to the middle it cannot plug a doorway.
    if (!head_for_if_seen(middle_of(girth_, corners[1]), gait::detouring))
      head_for(middle_of(girth_, first_step), gait::detouring);
    return true;
  }

  bool make_for(Vec2 destination) {
    return head_for_if_seen(destination, gait::last_leg) || detour_to(node_at(girth_, destination), detour_work);
  }

  /// This unit's own point of a waypoint. Of the last that is its goal, if it can get there.
  Vec2 own_point(u32 leg) const {
    const Vec2 goal = entities_.goal[row_];
    const bool to_goal = world_.waypoints.is_last(leg) && region_at(goal) == region_at(position_);
    return to_goal ? goal : world_.waypoints.point(leg, entities_.lane[row_]);
  }

  bool follow_route() {
    const Waypoints& waypoints = world_.waypoints;
    u32& leg = entities_.leg[row_];
    const auto kind_of = [&](u32 at) { return waypoints.is_last(at) ? gait::last_leg : Gait{0}; };
    Vec2 next = own_point(leg);
    for (; !waypoints.is_last(leg); next = own_point(++leg)) {
      const bool beyond = cross(waypoints.right[leg] - waypoints.left[leg], position_ - next) < 0;
      if (within(position_, next, waypoint_nearness) || (beyond && sees(next))) continue;
      // Making for the next gate from any further off would squeeze everyone against the corner.
      if (!within(position_, next, corner_nearness) || !head_for_if_seen(own_point(leg + 1), kind_of(leg + 1))) break;
      ++leg;
      return true;
    }
    if (head_for_if_seen(next, kind_of(leg))) return true;
    if (!waypoints.is_last(leg) && head_for_if_seen(own_point(leg + 1), kind_of(leg + 1))) {
      ++leg;
      return true;
    }
    return detour_to(node_at(girth_, next), detour_work);
  }

  /// One that leaves its post to chase comes back to it.
  void plan_return() {
    OrderKind& order = entities_.order[row_];
    if (order == OrderKind::stop) {
      order = OrderKind::defend;
      entities_.goal[row_] = position_;
    }
    if (order == OrderKind::defend || order == OrderKind::guard) flags_ |= gait::walking;
  }

  bool approach_target() {
    const Row target = world_.find(entities_.target[row_]);
    if (target == no_row) return false;
    const Shape shape = shape_of(world_, target);
    // Targeting is backing it away.
    if (is_too_close(world_, row_, shape)) return true;
    const Vec2 core = shape.core_toward(position_);
    const Stats& stats = world_.stats_of(row_);
    const Fixed standoff = stats.range + stats.radius + shape.rim();
    if (world_.has(row_, trait::flies) || sees(core + limited(position_ - core, standoff - stats.range / 8))) {
      head_for(core, 0);
      return true;
    }
    const Tile nearest =
        pathfinder_.nearest_in_region(girth_, region_at(position_), node_at(girth_, core), node_at(girth_, position_));
    return shape.is_within(stats.range + stats.radius + half_tile, middle_of(girth_, nearest)) &&
           detour_to(nearest, chase_work) && is_short(scratch_.corners, stats.sight * 2);
  }

  const Context& context_;
  World& world_;
  Entities& entities_;
  const Passability& passability_;
  const Pathfinder& pathfinder_;
  Context::WorkerScratch& scratch_;
  Row row_;
  Gait& flags_;
  Vec2 position_;
  Girth girth_;
};

bool should_look_up(const Context& context, Row row) {
  const World& world = context.world;
  const Entities& entities = world.entities;
  const bool last_leg = (entities.gait[row] & gait::last_leg) != 0;
  const bool by_wall = world.passability->clearance(Girth::narrow, tile_at(entities.position[row])) <= 2;
  if (by_wall && entities.stalled[row] >= troubled_stall) return true;
  if (last_leg) return context.is_due(row, by_wall ? cruising_period : 2 * cruising_period);
  return context.is_due(row, cruising_period) || within(entities.position[row], entities.via[row], corner_nearness);
}

/// Keeps the goal of an attacker or guard on the one it follows.
void track_subject(World& world, Row row) {
  Entities& entities = world.entities;
  const Row subject = world.find({entities.subject[row]});
  if (subject == no_row || (entities.seen_by[subject] & team_bit(world.team_of(row))) == 0) return;
  const Vec2 at = entities.position[subject];
  const Fixed slack = std::max(2_tiles, bearing(at - entities.position[row]).distance / 4);
  if (!within(entities.goal[row], at, slack)) walk_to(entities, row, at);
  if (entities.order[row] == OrderKind::guard && is_in_reach(world, row, subject, Fixed::ratio(3, 2)))
    halt(entities, row);
}

}  // namespace

void navigate(Context& context) {
  World& world = context.world;
  Entities& entities = world.entities;
  context.for_each_chunk([&](Row first, Row end, Context::ChunkOutput& output, Context::WorkerScratch& scratch) {
    for (Row row = first; row < end; ++row) {
      const bool alert = context.is_due(row, alert_period);
      if (!alert && (entities.gait[row] & (gait::rethink | gait::wants_route)) == 0) continue;
      if (!world.has(row, trait::unit)) continue;
      if (alert && (entities.order[row] == OrderKind::attack || entities.order[row] == OrderKind::guard))
        track_subject(world, row);

      const Gait flags = entities.gait[row];
      if ((flags & (gait::walking | gait::chasing)) == 0 || (flags & gait::firing) != 0) {
        clear(entities.gait[row], gait::rethink);
        continue;
      }
      if ((flags & gait::rethink) != 0 || (alert && should_look_up(context, row)))
        Navigator(context, row, scratch).think();
      if ((entities.gait[row] & (gait::wants_route | gait::chasing)) == gait::wants_route) output.rows.push_back(row);
    }
  });
}

}  // namespace muster::sim
