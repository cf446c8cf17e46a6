#pragma once

#include <optional>
#include <vector>

#include "app/cli/command.hpp"
#include "sim/data/setup.hpp"

namespace muster::app {

struct BotsOptions {
  /// Games take them in turn. With none, the shipped maps.
  std::vector<std::string> maps;
  /// Two at a time, each a pairing.
  std::vector<sim::BotLevel> levels{sim::BotLevel::hard, sim::BotLevel::easy, sim::BotLevel::hard,
                                    sim::BotLevel::normal};
  std::optional<std::filesystem::path> rules;
  /// For each pairing. Two different levels play each seed twice, with the sides swapped.
  std::uint32_t games = 40;
  std::uint64_t first_seed = 1;
};

/// `muster bench bots`: who wins two-bot games, and how long they last.
ExitStatus bench_bots(const BotsOptions& options, const GlobalOptions& global);

}  // namespace muster::app
