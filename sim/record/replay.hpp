#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/command.hpp"
#include "sim/state/world.hpp"

namespace muster::sim {

inline constexpr u32 replay_format = 1;

enum class ControlKind : u8 { joined, left, paused, resumed };

/// Something that happened to the match's peers rather than in its world.
struct ControlEvent {
  ControlKind kind = ControlKind::joined;
  /// Of the player concerned; an observer has none.
  std::optional<Seat> seat;
  std::string name;

  friend bool operator==(const ControlEvent&, const ControlEvent&) = default;
};

/// Turns a match into the bytes of its replay, which are only ever appended to.
class ReplayWriter {
 public:
  /// The replay begins at `world`, which may be at any tick.
  ReplayWriter(const World& world, u64 checksum);

  /// Call after each step, with what went into it and what came out.
  void add(std::span<const SeatCommand> commands, std::span<const ControlEvent> events, const World& world,
           u64 checksum);

  /// The bytes since the last call. They end a record, which costs about 20 bytes, so call it about once a second.
  std::vector<u8> take();

 private:
  void add_keyframe(const World& world, u64 checksum);
  void end_turns();
  void add_record(u8 kind, std::span<const u8> body);

  std::vector<u8> finished_;
  /// The turns that are not yet in a record, packed one after another.
  std::vector<u8> turns_;
  /// Of the last record; the next one's check starts from it.
  u64 last_check_ = 0;
  Tick next_keyframe_ = 0;
};

/// One step of a recorded match.
struct RecordedTurn {
  /// For `unpack_commands`.
  std::vector<u8> commands;
  std::vector<ControlEvent> events;
  /// Of the state after the step.
  u64 checksum = 0;
};

struct Keyframe {
  Tick tick = 0;
  u64 checksum = 0;
  /// For `load_snapshot`.
  std::vector<u8> snapshot;
};

struct Replay {
  /// The `sim::simulation_version` that recorded it.
  u32 recorded_by = 0;
  std::shared_ptr<const Setup> setup;
  /// In order of tick. The first, which is always there, is where the replay begins.
  std::vector<Keyframe> keyframes;
  /// Turn i leads from tick `first_tick() + i` to the next.
  std::vector<RecordedTurn> turns;
  /// What follows the last good record of a file that was cut or damaged.
  std::size_t unread_bytes = 0;
  /// They begin with a whole record that fails its check, which no cut can cause.
  bool damaged = false;

  Tick first_tick() const { return keyframes.front().tick; }
  Tick last_tick() const { return first_tick() + static_cast<Tick>(turns.size()); }
};

/// Reads as far as the file is whole. `source` names it in errors. Throws `DataError` if not even its start is.
Replay read_replay(std::span<const u8> bytes, std::string_view source);

}  // namespace muster::sim
