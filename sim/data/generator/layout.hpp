#pragma once

#include <vector>

#include "sim/data/generator/kaleidoscope.hpp"
#include "sim/data/generator/style.hpp"

namespace muster::sim::generator {

/// A place with room for a base.
struct Clearing {
  Vec2 middle;
  /// To the middle of the nearest other.
  Fixed nearest;
  /// The sum of the directions in which ways leave it.
  Vec2 outlook;
};

enum class Crossing : u8 {
  open,    ///< a broad way, and no wall
  pass,    ///< a gap in a wall
  door,    ///< a narrow gap, with boulders in it
  closed,  ///< a wall
  none,    ///< neither a way nor a wall
};

/// The line of points that are equally near to two clearings, and nearer to them than to any other.
struct Border {
  Vec2 from;
  Vec2 to;
  /// Of the line, from `gate` toward `along`. If the first is negative and the second positive, a way may cross it.
  std::array<Fixed, 2> ends;
  /// Whether it parts the lands of two starts.
  bool is_frontier = false;
  Crossing crossing = Crossing::none;

  Vec2 gate() const { return (from + to) / 2; }
  Vec2 across() const { return bearing(to - from).direction; }
  Vec2 along() const { return right_of(across()); }
  bool has_way() const { return crossing <= Crossing::door; }
  bool has_wall() const { return crossing != Crossing::open && crossing != Crossing::none; }
};

/// The plan of a map. Each item stands for all its images.
struct Layout {
  /// The least distance between clearings.
  Fixed spacing;
  /// The first is the start.
  std::vector<Clearing> clearings;
  std::vector<Border> borders;
};

/// Ways with no boulders join all clearings, and no wall leaves a clearing with one route that could have had two.
Layout plan_layout(const Kaleidoscope& images, const Style& style, Random& random);

}  // namespace muster::sim::generator
