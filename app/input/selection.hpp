#pragma once

#include <array>
#include <span>

#include "app/input/picking.hpp"
#include "app/prediction/order_gate.hpp"

namespace muster::app {

/// Whether input gives orders, or only looks, as in a replay.
enum class Authority : sim::u8 { commands, watches };

/// What the player has picked, and their control groups. It never mixes their own entities with those of others.
class Selection {
 public:
  struct TypeCount {
    sim::TypeId type = 0;
    int count = 0;
    /// Of them all.
    sim::i64 health = 0;
    /// The index of one of them in `members`.
    std::size_t first = 0;
  };

  explicit Selection(Authority authority) : authority_(authority) {}

  /// Ascending.
  std::span<const sim::EntityId> ids() const { return ids_; }
  /// In the same order, as of the last change or `refresh`.
  std::span<const sim::EntityView> members() const { return members_; }
  /// By type.
  std::span<const TypeCount> census() const { return census_; }
  /// Whether there are members and they take this player's orders.
  bool is_commandable() const { return commandable_; }
  /// Whether any member has any of these traits.
  bool has(sim::Traits any_of) const { return (traits_ & any_of) != 0; }
  /// That of the armed members, if they agree.
  std::optional<sim::Stance> stance() const;
  /// Rises with each choice that the player makes.
  sim::u64 revision() const { return revision_; }
  /// The place of the member nearest to the middle of all.
  std::optional<Point> centre() const;

  /// Catches up with a new tick, and drops what has died or gone out of sight.
  void refresh(const sim::PlayerView& view);
  /// In the groups too. `refresh` must follow.
  void rename(std::span<const Renaming> renamings);
  void replace(const sim::PlayerView& view, std::vector<sim::EntityId> ids);
  void add(const sim::PlayerView& view, std::vector<sim::EntityId> ids);
  void toggle(const sim::PlayerView& view, sim::EntityId id);
  void keep_if(const sim::PlayerView& view, auto&& wanted) {
    std::vector<sim::EntityId> kept;
    for (const sim::EntityView& member : members_) {
      if (wanted(member)) kept.push_back(member.id);
    }
    replace(view, std::move(kept));
  }

  /// Ascending. The dead stay in it until `drop_dead_from_groups`.
  std::span<const sim::EntityId> group(int group) const { return groups_[group]; }
  void drop_dead_from_groups(const sim::PlayerView& view);
  void set_group(int group) { groups_[group] = ids_; }
  void add_to_group(int group);
  void recall_group(const sim::PlayerView& view, int group) { replace(view, groups_[group]); }

 private:
  Authority authority_;
  std::vector<sim::EntityId> ids_;
  std::vector<sim::EntityView> members_;
  std::vector<TypeCount> census_;
  sim::Traits traits_ = 0;
  /// A bit for each stance that an armed member has.
  unsigned stances_ = 0;
  bool commandable_ = false;
  sim::u64 revision_ = 0;
  std::array<std::vector<sim::EntityId>, control_groups> groups_;
};

}  // namespace muster::app
