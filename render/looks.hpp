#pragma once

#include "render/atlas.hpp"
#include "sim/data/rules.hpp"

namespace muster::render {

/// A moving part of a building.
struct Fixture {
  enum class Kind : u8 {
    fan,      ///< faster while the building works
    radar,    ///< always turns
    core,     ///< always glows
    furnace,  ///< glows while the building works
    chimney,  ///< smokes while the building works
  };

  Kind kind{};
  /// From the middle of the building, in tiles.
  Point at{};
  float radius = 0;
};

/// How a type of entity is drawn.
struct Look {
  /// Its frames run while it moves or flies.
  Picture body{};
  /// Turns with the aim.
  std::optional<Picture> turret;
  /// Fixed to the body. Its frames run when it strikes or works.
  std::optional<Picture> tool;
  /// Joins it to a neighbour of the same type.
  std::optional<Picture> link;
  /// What it becomes from far away. Its second frame shows it selected.
  Picture icon{};
  std::vector<Fixture> fixtures;
  /// Its body has a heading, as a unit's does.
  bool turns = false;
  /// How much wider the drawings are than its circle or footprint, which leaves room for barrels, roofs and shadows.
  float overhang = 1;
  /// Of the drawings, in tiles.
  float half_size = 0;
};

/// By `TypeId`. A type has the drawings NAME, NAME_turret, NAME_tool and NAME_link, or failing those, ones that suit
/// what it does.
std::vector<Look> looks_of(const sim::Rules& rules, const Atlas& atlas);

}  // namespace muster::render
