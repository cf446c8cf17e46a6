#pragma once

#include "sim/bot/situation.hpp"

namespace muster::sim::bot {

/// Finds ways round hazards and round a front that does not move, where two armies would only wear each other down.
class Flanking {
 public:
  void note_fight(const Situation& situation, Vec2 place);

  bool has_stalemate(const Situation& situation) const;

  /// Where the latest fight was, if there has been one lately.
  std::optional<Vec2> latest_front(const Situation& situation) const;

  /// Places to walk through on the way from `from` to `to`; none if the shortest way will do.
  const std::vector<Vec2>& waypoints(const Situation& situation, Vec2 from, Vec2 to);

 private:
  struct Front {
    Vec2 place;
    Tick since;
    Tick last;

    bool is_stalemate(Tick now) const;
  };

  std::vector<TileRect> areas_to_avoid(const Situation& situation, Vec2 from, Vec2 to) const;

  std::vector<Front> fronts_;
  std::vector<Vec2> waypoints_;
  Vec2 planned_from_;
  Vec2 planned_to_;
  std::optional<Tick> planned_at_;
};

/// The same for flyers, which on a long flight keep away from the line between the bases.
std::vector<Vec2> air_waypoints(Situation& situation, Vec2 from, Vec2 to);

}  // namespace muster::sim::bot
