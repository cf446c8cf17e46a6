#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "app/files/files.hpp"
#include "sim/record/replay.hpp"

namespace muster::app {

struct RecordingPaths {
  std::optional<std::filesystem::path> replay;
  /// Gets a line `TICK HEX` for each tick.
  std::optional<std::filesystem::path> checksums;
};

/// As every file and report spells a checksum.
std::string checksum_text(sim::u64 checksum);

/// Writes a match's replay and checksum list while it runs.
class Recorder {
 public:
  /// Records `world` as the first tick. Throws `sim::DataError` if a file cannot be made.
  Recorder(const RecordingPaths& paths, const sim::World& world, sim::u64 checksum);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() { flush(); }

  /// Call after each step, with what went into it and what came out.
  void add(std::span<const sim::SeatCommand> commands, std::span<const sim::ControlEvent> events,
           const sim::World& world, sim::u64 checksum);

  /// `add` does this twice a second. Call it too while a match stands still; with nothing new it costs nothing.
  void flush();

  /// Flushes, and throws `sim::DataError` if there was a `failure`: for work whose purpose is the files.
  void finish();

  /// Ends the checksum list with the line of `tick`, though later ones may have been added.
  void end_checksums_at(sim::Tick tick);

  /// Why a file was given up, such as a full disk. The match can go on.
  const std::optional<std::string>& failure() const { return failure_; }

 private:
  void list_checksum(sim::Tick tick, sim::u64 checksum);
  void write(std::optional<GrowingFile>& file, std::string_view bytes);

  std::optional<GrowingFile> replay_file_;
  std::optional<sim::ReplayWriter> replay_;
  std::optional<GrowingFile> checksum_file_;
  std::string checksum_lines_;
  sim::Tick first_tick_;
  sim::Tick last_tick_ = 0;
  std::chrono::steady_clock::time_point next_flush_;
  std::optional<std::string> failure_;
};

}  // namespace muster::app
