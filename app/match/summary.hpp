#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "app/desync/desync.hpp"
#include "app/prediction/status.hpp"

namespace muster::app {

enum class Ending : sim::u8 {
  finished,  ///< by victory, or at the last tick asked for
  left,      ///< this peer chose to
  desync,    ///< this peer kept diverging

  bad_data,  ///< a setup that cannot be played, or a file that cannot be written
  network_failure,
};

struct Latency {
  double median_ms = 0;
  double p99_ms = 0;
};

struct Departure {
  sim::Seat seat = 0;
  /// The first without that seat's player.
  sim::Tick tick = 0;

  static auto fields(auto& m) { return std::tie(m.seat, m.tick); }
};

/// How a match went for this peer.
struct Summary {
  Ending ending = Ending::finished;
  /// A sentence that says how it ended.
  std::string message;
  /// The last tick, and its checksum; which is absent if the match never began.
  sim::Tick ticks = 0;
  std::optional<sim::u64> checksum;
  std::optional<sim::Seat> seat;
  /// Of all seats.
  sim::u64 commands = 0;
  sim::i32 units = 0;
  /// By victory or a draw.
  bool over = false;
  std::optional<sim::Team> winner;
  double stalled_ms = 0;
  double longest_stall_ms = 0;
  sim::u64 bytes_sent = 0;
  /// Absent if this peer issued no command.
  std::optional<Latency> order_latency;
  std::optional<Latency> shown_latency;
  PredictionTally prediction;
  std::vector<Departure> left;
  std::vector<Desync> desyncs;
  std::optional<Corruption> corrupted;
  /// Empty if none was recorded.
  std::filesystem::path replay;
  /// Why the replay or the checksums stop short of the end, if they do.
  std::optional<std::string> recording_failure;
};

}  // namespace muster::app
