#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/match/options.hpp"
#include "app/match/room.hpp"
#include "app/match/summary.hpp"
#include "sim/state/command.hpp"
#include "sim/state/event.hpp"
#include "sim/state/world.hpp"

namespace muster::app {

using Clock = std::chrono::steady_clock;

/// The world at one tick. It never changes; holding few at a time lets the match reuse their memory.
struct Frame {
  /// The confirmed one. Null until tick 0 exists; when headless, perhaps until the match has ended. In a rematch, its
  /// `setup` is another pointer.
  std::shared_ptr<const sim::World> world;
  Clock::time_point made_at;
  /// The next frame is due this long after `made_at`. Never zero.
  Clock::duration tick_interval{1};
  /// What the prediction makes of `world`, or null. It is only to be drawn and picked from.
  std::shared_ptr<const sim::World> predicted;

  const sim::World& shown() const { return predicted ? *predicted : *world; }
};

enum class Stage : sim::u8 {
  lobby,    ///< connecting, in the lobby or loading; after a match on the LAN, its last frame is still there
  waiting,  ///< the match has begun, but a peer's turns are late
  running,
  ended,  ///< `Match::finish` tells how
};

struct PeerStatus {
  /// Valid UTF-8 without control characters, but chosen by a stranger: never use it as a format string.
  std::string name;
  std::optional<sim::Seat> seat;
  bool local = false;
  /// It cannot be reached directly, so others carry its turns.
  bool relayed = false;
  /// Absent for this peer, and until measured.
  std::optional<std::chrono::microseconds> round_trip;
  /// Its turns that have arrived and not yet run.
  sim::u32 buffered_turns = 0;
};

struct Status {
  Stage stage = Stage::lobby;
  /// A sentence for the player, such as whom the match waits for or why it ended. Empty while running.
  std::string message;
  /// Absent in the lobby, and when all seats belong to bots.
  std::optional<sim::Seat> local_seat;
  /// Empty in a solo match.
  std::vector<PeerStatus> peers;
  /// Ticks from the turn that takes a command to the one now running.
  sim::u32 input_delay = 0;
  SyncStatus sync;
};

struct TickChecksum {
  sim::Tick tick = 0;
  sim::u64 value = 0;
};

struct PhaseTime {
  /// A literal.
  std::string_view name;
  /// Smoothed over the last ticks.
  float milliseconds = 0;
};

/// What the overlay may change of a peer's `PeerOptions`.
struct Tuning {
  bool prediction = true;
  std::chrono::milliseconds latency{0};
  double loss_percent = 0;
};

struct Diagnostics {
  /// Of the latest ticks, oldest first.
  std::vector<TickChecksum> checksums;
  /// In the order in which they run.
  std::vector<PhaseTime> phases;
  PredictionStatus prediction;
  /// Absent if the match has no link.
  std::optional<Tuning> tuning;
};

/// A match that runs on threads of its own, so that a blocked window never stalls it. Any thread may call it, and
/// only `finish` and the destructor block. Destroying it leaves the match.
class Match {
 public:
  virtual ~Match() = default;

  /// The latest one. After the end, the last.
  virtual Frame frame() = 0;
  /// Replaces `events` with those since the last call, oldest first. If too many pile up, the oldest are lost.
  virtual void take_events(std::vector<sim::Event>& events) = 0;
  virtual Status status() = 0;
  virtual Diagnostics diagnostics() = 0;
  virtual void tune(const Tuning& /*tuning*/) {}
  /// It lives as long as the match. A recorded match has none.
  virtual Room* room() { return nullptr; }

  /// Sends commands of the local seat. They all run, in this order, unless there is no seat or the match ends first.
  virtual void issue(std::vector<sim::Command> commands) = 0;

  /// Asks to end the match, and returns at once.
  virtual void leave() = 0;
  /// Waits for the end.
  virtual Summary finish() = 0;
};

/// Returns as soon as the files are read and the port is open. Throws a `std::exception` whose text names the
/// cause if they cannot be; whatever fails later ends the match with a message.
std::unique_ptr<Match> start_match(const Role& role, const PeerOptions& options);

}  // namespace muster::app
