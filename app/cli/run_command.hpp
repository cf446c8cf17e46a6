#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "app/cli/command.hpp"
#include "app/files/recorder.hpp"

namespace muster::app {

struct RunOptions {
  std::filesystem::path scenario;
  sim::Tick ticks = 0;
  std::uint32_t threads = 1;
  RecordingOptions recording;
  std::optional<std::filesystem::path> dump;
  /// Without it, only the last tick is dumped.
  std::optional<sim::Tick> dump_every;
};

ExitStatus run_scenario(const RunOptions& options, const GlobalOptions& global);

}  // namespace muster::app
