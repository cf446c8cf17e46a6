#pragma once

#include <filesystem>
#include <optional>

#include "app/cli/command.hpp"
#include "app/match/options.hpp"
#include "sim/state/ids.hpp"

namespace muster::app {

struct SynctestOptions {
  /// Without one, bots play `setup`.
  std::optional<std::filesystem::path> replay;
  SetupOptions setup{.players = 0, .bots = 2};
  /// The last; by default a replay's own, or five minutes on.
  std::optional<sim::Tick> ticks;
  /// Ticks from one twin to the next.
  sim::Tick every = sim::ticks_per_second;
  sim::u32 threads = 1;
};

ExitStatus run_synctest(const SynctestOptions& options, const GlobalOptions& global);

struct DiffOptions {
  std::filesystem::path a;
  std::optional<std::filesystem::path> b;
};

ExitStatus run_diff(const DiffOptions& options, const GlobalOptions& global);

}  // namespace muster::app
