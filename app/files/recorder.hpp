#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/record/replay.hpp"
#include "sim/state/world.hpp"

namespace muster::app {

struct RecordingOptions {
  std::optional<std::filesystem::path> replay;
  /// Gets a line `TICK HEX` for each confirmed tick.
  std::optional<std::filesystem::path> checksums;
  /// Gets the autosaves, and the replay unless that has a path of its own.
  std::optional<std::filesystem::path> data_dir;
  /// Of the player at this computer.
  std::optional<sim::Seat> seat;
  /// Which of this peer's matches it is. From the second on, the number is added to both paths: `game-2.replay`.
  sim::u32 round = 1;
};

/// As every file and report spells a checksum.
std::string checksum_text(sim::u64 checksum);

struct HeldTick;
class RecordingFiles;

/// Records a match while it runs: its replay, its checksum list and its autosaves. It holds each tick until that is
/// confirmed; a thread of its own then compresses and writes it within a quarter of a second. What is still held at the
/// end is never written.
class Recorder {
 public:
  /// `world` may be at any tick, and counts as confirmed. Throws `sim::DataError` if `options.replay` or
  /// `options.checksums` cannot be made; any other trouble is only a `failure`.
  Recorder(const RecordingOptions& options, const sim::World& world, sim::u64 checksum);
  ~Recorder();

  /// Call after each step, with what went into it and what came out. A tick that is already confirmed is ignored.
  void add(std::span<const sim::SeatCommand> commands, const sim::World& world, sim::u64 checksum);
  /// Makes a keyframe of the tick that was just added, though none is due.
  void keep_keyframe(const sim::World& world);
  /// It happened after the last tick that was added, which becomes its `tick`.
  void note(sim::ControlEvent event);
  /// For the autosaves from now on: a newcomer gets its seat only after its recording has begun.
  void set_seat(std::optional<sim::Seat> seat);
  /// The ticks up to this one are as they were added, and can never be taken back.
  void confirm(sim::Tick tick);

  /// For a peer that was dropped: the unconfirmed ticks may be no part of the match.
  void discard_unconfirmed();
  /// The match goes on from `world`, which did not come from the last step: after a heal or a rejoin. Unconfirmed ticks
  /// after it are dropped. Those before it keep their commands, but the replay does not vouch for their checksums. The
  /// list takes those in `earlier`, which ends with that of the tick before `world`'s.
  void leap(const sim::World& world, sim::u64 checksum, std::span<const sim::u64> earlier = {});

  /// Waits until all that is confirmed has been written.
  void flush();
  /// The same, after which nothing more is recorded.
  void finish();
  /// Why a file was given up, such as a full disk. The match can go on. Cheap enough to ask every tick.
  std::optional<std::string> failure() const;
  /// Empty if no replay is recorded.
  const std::filesystem::path& replay_path() const;

 private:
  std::unique_ptr<RecordingFiles> files_;
  /// In order of tick.
  std::vector<HeldTick> held_;
  sim::Tick confirmed_;
};

/// For a command whose purpose is the files: a `failure` becomes a `sim::DataError`.
void finish_or_throw(Recorder& recorder);

}  // namespace muster::app
