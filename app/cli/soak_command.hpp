#pragma once

#include "app/bench/bot_soak.hpp"
#include "app/cli/command.hpp"
#include "net/protocol/session.hpp"

namespace muster::app {

struct SeedRange {
  std::uint64_t first = 1;
  std::uint64_t last = 100;
};

/// Reads `A..B` or `A`. Throws `std::invalid_argument`.
SeedRange parse_seeds(std::string_view text);

enum class SoakGame : std::uint8_t {
  tiny,  ///< a stand-in, which leaves the time to the network's faults
  bots,  ///< the real one, with desyncs
};

struct SoakOptions {
  SoakGame game = SoakGame::tiny;
  /// In games of bots.
  Predicting predicting = Predicting::mixed;
  SeedRange seeds;
  net::Flaw flaw = net::Flaw::none;
  /// What gives these options on a command line, but for the seeds.
  std::string arguments;
  std::uint32_t threads = 1;
};

/// `muster soak`.
ExitStatus run_soak(const SoakOptions& options, const GlobalOptions& global);

}  // namespace muster::app
