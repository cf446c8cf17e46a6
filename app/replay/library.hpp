#pragma once

#include <filesystem>
#include <mutex>
#include <thread>

#include "sim/record/replay.hpp"
#include "sim/state/tables.hpp"

namespace muster::app {

enum class Shelf : sim::u8 { saves, replays };

/// How a match stands at one tick.
struct Standing {
  std::shared_ptr<const sim::Setup> setup;
  sim::Tick tick = 0;
  sim::Seats seats;
};
Standing standing_of(std::shared_ptr<const sim::Setup> setup, const sim::State& state);

/// What a list of files shows of one.
struct Synopsis {
  /// At its last keyframe.
  Standing standing;
  /// Of the player who made it.
  std::optional<sim::Seat> seat;
  sim::Tick last_tick = 0;
  sim::u32 recorded_by = 0;
};

struct ShelvedFile {
  std::filesystem::path path;
  std::filesystem::file_time_type written;
  /// Null until the file has been read, and if it cannot be.
  std::shared_ptr<const Synopsis> synopsis;
  /// Why it cannot.
  std::string fault;
};

/// The saves or the replays of a data folder, newest first. It reads them on a thread of its own.
class Library {
 public:
  Library(const std::filesystem::path& data_dir, Shelf shelf);

  /// Replaces `files` if more is known than at the last call.
  void catch_up(std::vector<ShelvedFile>& files);
  /// Deletes the file. Throws `std::filesystem::filesystem_error`.
  void remove(const std::filesystem::path& file);

 private:
  void read_all(const std::stop_token& stop, std::vector<ShelvedFile> unread);

  std::mutex mutex_;
  std::vector<ShelvedFile> files_;
  bool changed_ = true;
  std::jthread reader_;
};

}  // namespace muster::app
