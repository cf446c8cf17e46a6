#pragma once

#include "sim/bot/situation.hpp"

namespace muster::sim::bot {

/// Raises the buildings that it is asked for, and sees that sites get finished and damage mended.
class Construction {
 public:
  /// Comes first in each turn.
  void tend(Situation& situation);

  /// Standing, unfinished or just ordered.
  i32 count(const Situation& situation, TypeId type) const;
  /// Unfinished or just ordered.
  i32 underway(const Situation& situation, TypeId type) const;

  /// Builds a `type` near `anchor`, or by default in a base; or first a building that it needs; or saves up.
  void raise(Situation& situation, TypeId type, std::optional<Vec2> anchor = {});
  /// Builds a depot of `type` by the nearest ore that nobody mines; or sends a worker to look at it; or saves up.
  void expand(Situation& situation, TypeId type);
  /// Raises the first of `needs` that the seat lacks. Returns whether all of them stand finished.
  bool provide(Situation& situation, const std::vector<TypeId>& needs);

 private:
  struct Ordered {
    TypeId type;
    TileRect site;
    Tick tick;
  };
  struct Shunned {
    TileRect area;
    Tick until;
  };
  struct Watched {
    EntityId site;
    Fixed progress;
    /// It is given up if it has made no progress by then.
    Tick deadline;
  };

  void forget_stale(const Situation& situation);
  bool has_stalled(const Situation& situation, const EntityView& site);
  void shun(const Situation& situation, const TileRect& area);
  const EntityView* unclaimed_deposit(const Situation& situation, std::vector<Vec2>& field) const;
  std::vector<TileRect> taken() const;
  void order(Situation& situation, TypeId type, Tile top_left);

  std::vector<Ordered> ordered_;
  std::vector<Shunned> shunned_;
  std::vector<Watched> watched_;
  /// By type: no site was found for it, so it is not looked for again before then.
  std::array<Tick, max_types> next_try_{};
};

}  // namespace muster::sim::bot
