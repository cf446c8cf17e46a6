#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "sim/record/diff.hpp"

namespace muster::app {

struct Comparison {
  /// The first that differs, if any does.
  std::optional<sim::Tick> tick;
  /// Where the differences were taken: later than `tick` if a file cannot give its state at that one.
  sim::Tick shown_at = 0;
  /// The first few. Empty if only checksums are known.
  std::vector<sim::Difference> differences;
};

/// Told of each tick that is simulated on the way from a keyframe to `goal`.
using SeekWatcher = std::function<void(sim::Tick tick, sim::Tick goal)>;

// These throw `sim::DataError`.

/// Each is a replay, a save or a desync report, which stands for the state that its writer had. Only ticks that both
/// have are compared; if there is none, the last state of each.
Comparison compare_files(const std::filesystem::path& a, const std::filesystem::path& b,
                         const SeekWatcher& watcher = {});

/// The agreed state of a report's first desync against the odd one.
Comparison compare_within_report(const std::filesystem::path& report);

}  // namespace muster::app
