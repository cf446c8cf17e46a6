#pragma once

#include <optional>
#include <vector>

#include "sim/state/event.hpp"
#include "sim/state/world.hpp"

namespace muster::sim {

enum class Visibility : u8 { unexplored, explored, visible };

/// An entity as a player knows it.
struct EntityView {
  EntityId id;
  TypeId type = 0;
  Traits traits = 0;
  /// Out of sight, and shown as last seen.
  bool remembered = false;
  Vec2 position;
  /// Over the last tick.
  Vec2 moved;
  Angle facing;
  Angle aim;
  i32 health = 0;
  i32 ore = 0;
  /// From 0 to 1: of construction, or of a friendly building's current job.
  Fixed progress;
  // The rest is known only of friends.
  OrderKind order = OrderKind::stop;
  Stance stance = Stance::aggressive;
  /// What it is shooting at or closing on.
  EntityId target;

  Seat seat() const { return id.seat(); }
  bool has(Traits any_of) const { return (traits & any_of) != 0; }
};

struct ShotView {
  TypeId shooter_type = 0;
  Seat seat = 0;
  Vec2 from;
  Vec2 to;
  Tick fired = 0;
  Tick lands = 0;
};

struct SeatView {
  i64 ore = 0;
  i64 mined = 0;
  i32 power_supplied = 0;
  i32 power_drawn = 0;
  i32 units = 0;
  UpgradeMask upgrades = 0;
};

/// What one seat may know of a world: all that bots, the renderer and the interface read. It is cheap to make, and
/// must not outlive the world.
class PlayerView {
 public:
  /// With no seat, it sees everything, and every seat is a friend.
  PlayerView(const World& world, std::optional<Seat> seat);

  std::optional<Seat> seat() const { return seat_; }
  Tick tick() const { return world_->tick(); }
  const Setup& setup() const { return *world_->setup; }
  const Rules& rules() const { return world_->rules(); }
  /// As at the start, which every player may study.
  const Map& map() const { return world_->map(); }

  bool is_friend(Seat seat) const { return (team_bit(world_->teams[seat]) & teams_) != 0; }
  bool is_enemy(Seat seat) const { return seat != neutral_seat && !is_friend(seat); }
  bool is_defeated(Seat seat) const { return world_->seats.defeated[seat] != 0; }
  bool over() const { return world_->over(); }
  std::optional<Team> winner() const { return world_->winner(); }
  /// All zeros unless `seat` is a friend.
  SeatView economy(Seat seat) const;
  /// Without upgrades unless `seat` is a friend.
  const Stats& stats(Seat seat, TypeId type) const {
    return world_->stats_of(is_friend(seat) ? seat : neutral_seat, type);
  }

  /// `tile` is on the map. It is the same over each cell of `Fog::cell_side` tiles a side.
  Visibility visibility(Tile tile) const { return visibility_of(world_->fog_cell(tile)); }
  /// Calls `visit(x, Visibility)` along a row of those cells.
  void for_each_fog_cell_in_row(i32 y, auto&& visit) const {
    for (i32 x = 0, width = world_->fog_width(); x < width; ++x)
      visit(x, visibility_of(static_cast<u32>(y * width + x)));
  }
  bool may_learn_of(const Event& event) const { return !seat_ || (event.seen_by & teams_) != 0; }

  /// Calls `visit(EntityView)` for all that is in sight or remembered.
  void for_each(auto&& visit) const {
    for (Row row = 0; row < world_->rows(); ++row) {
      if (sees(row)) visit(entity(row));
    }
    for_each_memory(visit);
  }
  /// The same, but `wanted(position, type)` is asked first, which costs far less than an `EntityView`.
  void for_each_if(auto&& wanted, auto&& visit) const {
    const Entities& entities = world_->entities;
    for (Row row = 0, end = world_->rows(); row < end; ++row) {
      if (sees(row) && wanted(entities.position[row], entities.type[row])) visit(entity(row));
    }
    for_each_memory([&](const EntityView& seen) {
      if (wanted(seen.position, seen.type)) visit(seen);
    });
  }
  /// The same for this view's own seat only, which it must have.
  void for_each_own(auto&& visit) const {
    world_->for_each_of(*seat_, trait::alive, [&](Row row) { visit(entity(row)); });
  }
  /// The same for those whose circle or footprint touches `box`.
  void for_each_in(const Box& box, auto&& visit) const {
    const auto if_touching = [&](const EntityView& seen) {
      if (touches(seen, box)) visit(seen);
    };
    world_->tree.for_each_in(box.grown(half_tile * max_footprint), 0, [&](const Quadtree::Item& item) {
      if (sees(item.row)) if_touching(entity(item.row));
    });
    for_each_memory(if_touching);
  }
  std::optional<EntityView> find(EntityId id) const;
  /// Those whose start or end is in sight.
  std::vector<ShotView> shots() const;

  /// A friend's current order or job, then those that wait. `Task::goal` of an order on an entity is where that is.
  std::vector<Task> tasks(EntityId id) const;
  /// Where a friendly building sends its units.
  std::optional<Task> rally(EntityId id) const;

  /// Whether the team sees, saw within the last second or two, or remembers it: what an order may name.
  std::optional<EntityView> find_lately_seen(EntityId id) const;

  // Whether this view's seat, which it must have, could do it now as far as it knows.
  Refusal can_make(TypeId type) const;
  Refusal can_research(UpgradeId upgrade) const;
  /// Only the place; `can_make` tells of the cost and needs.
  Refusal can_place(TypeId type, Tile top_left) const;

 private:
  Visibility visibility_of(u32 cell) const {
    if (!seat_ || (world_->fog.visible[cell] & teams_) != 0) return Visibility::visible;
    return (world_->fog.explored[cell] & teams_) != 0 ? Visibility::explored : Visibility::unexplored;
  }
  bool sees(Row row) const {
    return seat_ ? (world_->entities.seen_by[row] & teams_) != 0 : world_->has(row, trait::alive);
  }
  void for_each_memory(auto&& visit) const {
    for (u32 row = 0; seat_ && row < row_count(world_->memories); ++row) {
      if ((world_->memories.teams[row] & teams_) != 0) visit(memory(row));
    }
  }
  EntityView entity(Row row) const;
  EntityView memory(u32 row) const;
  bool touches(const EntityView& seen, const Box& box) const;

  const World* world_;
  std::optional<Seat> seat_;
  TeamMask teams_;
};

}  // namespace muster::sim
