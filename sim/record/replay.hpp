#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/record/codec.hpp"

namespace muster::sim {

inline constexpr u32 replay_format = 1;

/// Files hold the numbers, so a new kind goes last.
enum class ControlKind : u8 { joined, left, paused, resumed, healed, chat };

/// Something that happened to the match's peers rather than in its world.
struct ControlEvent {
  /// The last one that ran before it.
  Tick tick = 0;
  ControlKind kind = ControlKind::joined;
  /// Of the player concerned; an observer has none.
  std::optional<Seat> seat;
  std::string name;
  /// What was said.
  std::string text;

  friend bool operator==(const ControlEvent&, const ControlEvent&) = default;
};

/// One step of a recorded match.
struct RecordedTurn {
  /// That it leads to.
  Tick tick = 0;
  /// From `pack_lasting_commands`.
  std::vector<u8> commands;
  /// Of the state after the step. Absent while the peers differed.
  std::optional<u64> checksum;
};

struct Keyframe {
  Tick tick = 0;
  u64 checksum = 0;
  /// From `save_snapshot`.
  std::vector<u8> snapshot;
  /// The state did not come from the turns before it, but from a heal or a rejoin.
  bool leap = false;
};

/// How far apart keyframes lie while the world has that many units: 22 seconds, or for a huge one 44. They fall on its
/// multiples, so all peers have theirs at the same ticks.
Tick keyframe_interval(i32 units);

/// Turns a match into the bytes of its replay, which are only ever appended to. A keyframe comes first, at any tick.
class ReplayWriter {
 public:
  /// `seat` is that of the player who records.
  explicit ReplayWriter(const Setup& setup, std::optional<Seat> seat = {});

  /// Of the last tick added; a leap may also be of a later one.
  void add(const Keyframe& keyframe);
  /// Of the next tick.
  void add(const RecordedTurn& turn);
  void add(const ControlEvent& event);

  /// The bytes since the last call. They end a record, which costs about 20 bytes.
  std::vector<u8> take();

 private:
  void end_turns();
  void add_record(u8 kind, std::span<const u8> body);

  std::vector<u8> finished_;
  /// The body of a record that is not finished.
  std::vector<u8> turns_;
  /// Of the last record; the next one's check starts from it.
  u64 last_check_ = 0;
};

/// A recorded match, or with no turns a saved one. Its lists are in order of tick.
struct Replay {
  /// The `sim::simulation_version` that recorded it.
  u32 recorded_by = 0;
  std::shared_ptr<const Setup> setup;
  /// Of the player who recorded it.
  std::optional<Seat> seat;
  std::vector<CommandLayout> layouts;
  /// The first, which is always there, is where the replay begins. No two have the same tick.
  std::vector<Keyframe> keyframes;
  /// Ticks are missing only just before a leap.
  std::vector<RecordedTurn> turns;
  std::vector<ControlEvent> events;
  /// What follows the last good record of a file that was cut or damaged.
  std::size_t unread_bytes = 0;
  /// They begin with a whole record that fails its check, which no cut can cause.
  bool damaged = false;

  Tick first_tick() const { return keyframes.front().tick; }
  Tick last_tick() const { return std::max(keyframes.back().tick, turns.empty() ? 0 : turns.back().tick); }
  /// If not, the ticks between its keyframes can only be approximated.
  bool is_exact() const { return recorded_by == simulation_version; }

  /// The last one that it has up to `tick`, or else its first.
  Tick last_tick_up_to(Tick tick) const;
  /// The one that leads to `tick`, or null.
  const RecordedTurn* turn_to(Tick tick) const;
  /// The last one up to `tick`, or else the first.
  const Keyframe& keyframe_for(Tick tick) const;
  /// The recorded checksum of the state in which the match went on from `tick`.
  std::optional<u64> checksum_at(Tick tick) const;
  /// Throws `DataError` if they cannot be read.
  std::vector<SeatCommand> commands_of(const RecordedTurn& turn) const;
};

/// Reads as far as the file is whole. `source` names it in errors. Throws `DataError` if not even its start is.
Replay read_replay(std::span<const u8> bytes, std::string_view source);

/// A replay that holds only that moment.
std::vector<u8> write_save(const Setup& setup, std::optional<Seat> seat, const Keyframe& moment);

}  // namespace muster::sim
