#pragma once

#include "sim/data/map.hpp"

namespace muster::render {

/// The areas of a map that do harm again and again. They are drawn as quicksand.
inline std::vector<sim::TileRect> hazards_of(const sim::Map& map) {
  std::vector<sim::TileRect> areas;
  for (const sim::Trigger& trigger : map.triggers) {
    for (const sim::TriggerAction& action : trigger.actions) {
      if (action.kind == sim::ActionKind::damage && trigger.repeat != 0) areas.push_back(action.area);
    }
  }
  return areas;
}

}  // namespace muster::render
