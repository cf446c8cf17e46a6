#include <limits>
#include <utility>

#include "sim/systems/phases.hpp"
#include "sim/systems/reach.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

constexpr u32 scan_period = 8;
constexpr u32 baulk_period = 64;
/// Added to the distance of what cannot shoot back, so that it is left for last.
constexpr i64 unarmed_penalty = (8_tiles).squared();
/// A weapon fires once it points this near to its target.
constexpr i32 aim_tolerance = Angle::full_turn / 36;

/// One armed entity's part in a tick. It writes only its own row.
class Gunner {
 public:
  Gunner(Context& context, Row row)
      : context_(context),
        world_(context.world),
        entities_(world_.entities),
        row_(row),
        stats_(world_.stats_of(row)),
        weapon_(*world_.type_of(row).weapon),
        team_(team_bit(world_.team_of(row))),
        position_(entities_.position[row]),
        order_(entities_.order[row]) {}

  void act(std::vector<Discharge>& discharges) {
    const Row target = choose_target();
    if (target == no_row) {
      entities_.target[row_] = {};
      set_engagement(0);
      return;
    }
    const bool is_new = std::exchange(entities_.target[row_], entities_.id[target]) != entities_.id[target];
    const Shape shape = shape_of(world_, target);
    if (!in_range(shape)) {
      chase(shape, is_new);
      return;
    }
    if (too_close(shape) && may_chase()) {
      set_engagement(gait::chasing);
      entities_.via[row_] = position_ + bearing(position_ - shape.middle).direction;
      return;
    }
    if (world_.has(row_, trait::unit)) stand_and_fire(shape);
    if (turn_toward(shape.middle) && entities_.reload[row_] == 0 && !too_close(shape)) {
      entities_.reload[row_] = weapon_.reload * 100;
      discharges.push_back({row_, target});
    }
  }

 private:
  bool sees(Row other) const { return (entities_.seen_by[other] & team_) != 0; }
  bool in_range(const Shape& shape) const { return shape.is_within(stats_.range + stats_.radius, position_); }
  bool too_close(const Shape& shape) const { return weapon_.min_range > Fixed{} && is_too_close(world_, row_, shape); }
  bool is_busy_walking() const {
    return order_ == OrderKind::move || order_ == OrderKind::gather || order_ == OrderKind::repair;
  }
  bool may_chase() const {
    return world_.has(row_, trait::unit) && (entities_.gait[row_] & gait::baulked) == 0 && !is_busy_walking() &&
           order_ != OrderKind::hold;
  }

  bool is_worth_fighting(const Shape& shape) const {
    if (in_range(shape)) return !too_close(shape);
    if (!may_chase() || order_ == OrderKind::attack) return false;
    const bool presses_on =
        order_ == OrderKind::attack_move || order_ == OrderKind::patrol || entities_.stance[row_] == Stance::aggressive;
    const Fixed leash = presses_on ? world_.rules().aggressive_leash : world_.rules().defensive_leash;
    const bool has_post = order_ == OrderKind::defend || order_ == OrderKind::guard;
    return shape.is_within(leash + stats_.range + stats_.radius, has_post ? entities_.goal[row_] : position_);
  }

  /// Walls are for those with nowhere to go, or an army would stop to chew up every one it passed.
  bool walks_past(const Quadtree::Item& item) const {
    return (item.tags & tag::unarmed_structure) != 0 &&
           (order_ == OrderKind::attack_move || order_ == OrderKind::patrol) && !world_.type_of(item.row).vital;
  }

  Row choose_target() const {
    if (order_ == OrderKind::attack) {
      const Row named = world_.find({entities_.subject[row_]});
      if (named != no_row && sees(named) && (world_.has(row_, trait::unit) || in_range(shape_of(world_, named))))
        return named;
    }
    if (entities_.stance[row_] == Stance::hold_fire || (is_busy_walking() && weapon_.turret_turn_rate == 0))
      return no_row;

    const Row held = world_.find(entities_.target[row_]);
    if (held == no_row || !sees(held) || !is_worth_fighting(shape_of(world_, held))) return scan();
    // A nearer or more dangerous enemy may have turned up.
    if (!context_.is_due(row_, 2 * scan_period) ||
        (world_.has(held, trait::armed) && in_range(shape_of(world_, held)))) {
      return held;
    }
    const Row better = scan();
    return better == no_row ? held : better;
  }

  [[gnu::noinline]] Row scan() const {
    const Fixed reach =
        std::max(may_chase() ? stats_.sight : Fixed{}, stats_.range + stats_.radius + half_tile * max_footprint);
    const TargetMask enemies = targets_of(static_cast<TeamMask>(~team_), weapon_.hits_ground, weapon_.hits_air);
    Row best = no_row;
    i64 best_score = std::numeric_limits<i64>::max();
    const auto luck = [&](Row other) {
      return context_.chance(u64{entities_.id[row_].raw} << 32U | entities_.id[other].raw);
    };
    world_.tree.search(position_, reach, enemies, [&](const Quadtree::Item& item) {
      const i64 score = distance_squared(item.position, position_) +
                        ((item.tags & tag::unarmed_structure) != 0 ? unarmed_penalty : 0);
      const bool better = score < best_score || (score == best_score && luck(item.row) < luck(best));
      if (better && sees(item.row) && !walks_past(item) && is_worth_fighting(shape_of(world_, item.row))) {
        best = item.row;
        best_score = score;
      }
      return best_score;
    });
    return best;
  }

  /// `engagement` is `chasing`, `firing` or neither.
  void set_engagement(Gait engagement) {
    Gait& flags = entities_.gait[row_];
    constexpr Gait engaged = gait::chasing | gait::firing;
    if ((flags & engaged) == engagement) return;
    clear(flags, engaged | gait::yielding | gait::last_leg | gait::detouring);
    flags |= engagement | gait::rethink;
  }

  void stand_and_fire(const Shape& shape) {
    set_engagement(is_busy_walking() ? 0 : gait::firing);
    if (!context_.is_due(row_, 4)) return;
    // Otherwise only the front rank of a crowd would ever be in range.
    const Fixed nearest = std::max(2_tiles, (stats_.range * 2 + weapon_.min_range) / 3);
    clear(entities_.gait[row_], gait::yielding);
    if (!shape.is_within(nearest + stats_.radius, position_)) entities_.gait[row_] |= gait::yielding;
  }

  void chase(const Shape& shape, bool is_new) {
    // A named target that is far off is reached by a route, not by sight.
    if (!may_chase() || (order_ == OrderKind::attack && !shape.is_within(stats_.sight + stats_.range, position_))) {
      set_engagement(0);
      return;
    }
    set_engagement(gait::chasing);
    if (is_new) entities_.gait[row_] |= gait::rethink;
    if ((entities_.gait[row_] & gait::detouring) == 0) entities_.via[row_] = shape.core_toward(position_);
  }

  bool turn_toward(Vec2 point) {
    const Angle wanted = angle_of(point - position_);
    const bool has_turret = weapon_.turret_turn_rate != 0;
    if (!has_turret && !world_.has(row_, trait::unit)) return true;
    Angle& aim = entities_.aim[row_];
    aim = turned_toward(aim, wanted, has_turret ? weapon_.turret_turn_rate : stats_.turn_rate);
    if (!has_turret) entities_.facing[row_] = aim;
    return turned_toward(aim, wanted, aim_tolerance) == wanted;
  }

  const Context& context_;
  World& world_;
  Entities& entities_;
  Row row_;
  const Stats& stats_;
  const Weapon& weapon_;
  TeamMask team_;
  Vec2 position_;
  OrderKind order_;
};

MUSTER_HOT_LOOP void aim_rows(Context& context, Row first, Row end, Context::ChunkOutput& output) {
  World& world = context.world;
  Entities& entities = world.entities;
  for (Row row = first; row < end; ++row) {
    if ((entities.traits[row] & (trait::armed | trait::unfinished)) != trait::armed) continue;
    if (i32& reload = entities.reload[row]; reload != 0) {
      reload = std::max(0, reload - (world.has(row, trait::unit) ? 100 : world.work_rate(row)));
    }
    const bool scans = context.is_due(row, scan_period);
    if (scans && context.is_due(row, baulk_period)) clear(entities.gait[row], gait::baulked);
    if ((scans || entities.target[row] || entities.order[row] == OrderKind::attack) && world.team_of(row) != no_team) {
      Gunner(context, row).act(output.discharges);
    }
  }
}

}  // namespace

void aim_and_fire(Context& context) {
  context.for_each_chunk(
      [&](Row first, Row end, auto& output, auto& /*scratch*/) { aim_rows(context, first, end, output); });
}

}  // namespace muster::sim
