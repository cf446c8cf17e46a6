#pragma once

#include <span>
#include <string_view>

#include "sim/data/scenario_builder.hpp"
#include "sim/math/random.hpp"

namespace muster::app {

/// A battle to time.
struct Workload {
  std::string_view name;
  std::string_view description;
  /// Only a workload that crosses real terrain uses `map`.
  sim::Scenario (*stage)(std::shared_ptr<const sim::Rules> rules, const sim::Map& map, sim::i32 units);
};

std::span<const Workload> workloads();

/// A random tile that is open and can be reached from most of the map, with room round it where the map has any.
class PlacePicker {
 public:
  PlacePicker(const sim::Map& map, sim::u64 seed);
  sim::Tile next();

 private:
  std::vector<sim::Tile> tiles_;
  sim::Random random_;
};

}  // namespace muster::app
