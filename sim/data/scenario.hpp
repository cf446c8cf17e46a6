#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/data/setup.hpp"
#include "sim/state/command.hpp"

namespace muster::sim {

/// What an army is told at some tick. At least one of `stance` and `order` is there.
struct ScenarioOrder {
  /// It goes into the step from this tick to the next.
  Tick tick = 0;
  /// An index into `Setup::armies`, as is `target_army`.
  std::size_t army = 0;
  std::optional<Stance> stance;
  /// With no selection and no target yet.
  std::optional<Order> order;
  /// The order's target is the first of this army that is then alive.
  std::optional<std::size_t> target_army;
  /// Further armies of the same seat, which form one group with `army`.
  std::vector<std::size_t> with_armies;
};

struct Scenario {
  std::shared_ptr<const Setup> setup;
  /// By tick, and within a tick in the order of the file.
  std::vector<ScenarioOrder> orders;
};

/// Fetches what a scenario names. Both throw `DataError`.
struct ScenarioLoader {
  std::function<std::shared_ptr<const Map>(const std::string& map)> map;
  /// With no file, the standard rules.
  std::function<std::shared_ptr<const Rules>(const std::optional<std::string>& file)> rules;
};

/// `source` names the text in errors. Throws `DataError`.
Scenario parse_scenario(std::string_view text, std::string_view source, const ScenarioLoader& load);

}  // namespace muster::sim
