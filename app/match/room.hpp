#pragma once

#include <chrono>
#include <variant>

#include "app/match/requests.hpp"
#include "net/protocol/types.hpp"

// What a window sees of the people round a match. All text in here is valid UTF-8 without control characters, but
// chosen by strangers: never use it as a format string.
namespace muster::app {

enum class RoomPhase : sim::u8 {
  connecting,
  lobby,    ///< before a match, and again after it
  loading,  ///< the match begins when all players have loaded it, or after half a minute without the rest
  playing,
  closed,  ///< this peer is out, and `RoomView::farewell` says why
};

/// What makes the others wait for a member.
enum class Lag : sim::u8 { none, link, processor };

/// Bytes of something large that is on its way.
struct Transfer {
  sim::u64 done = 0;
  sim::u64 total = 0;
};

struct MemberView {
  MemberId id = 0;
  /// Never empty.
  std::string name;
  /// An observer has none.
  std::optional<sim::Seat> seat;
  bool local = false;
  bool leader = false;
  bool server = false;
  bool ready = false;
  /// The room waits for its turns. It votes, and can be voted out but not kicked.
  bool active = false;
  /// It cannot be reached directly, so others carry its turns.
  bool relayed = false;
  std::optional<std::chrono::microseconds> round_trip;
  Lag lag = Lag::none;
  /// Since anyone heard from it.
  std::chrono::microseconds silence{};
  sim::u32 votes_against = 0;
  bool has_my_vote = false;
  /// Such as a map that it has chosen.
  std::optional<Transfer> sending;
};

enum class SeatState : sim::u8 {
  open,     ///< in the lobby, for the next player
  bot,      ///< in a match, an observer may take it
  taken,    ///< its player is here
  loading,  ///< its player is here, but is not yet in step with the match
  minded,   ///< its player has gone, and a bot keeps it for them
  beaten,
};

struct SeatView {
  SeatState state = SeatState::open;
  std::optional<MemberId> member;
};

/// Why this peer is out of the room.
struct Farewell {
  enum class Cause : sim::u8 {
    left,
    finished,
    no_answer,      ///< from `RoomView::place`
    unreachable,    ///< the match is listed, but its UDP port, `RoomView::port`, does not answer
    other_version,  ///< `detail` is theirs, and `version_text()` ours
    wrong_password,
    full,
    key_in_use,  ///< a copy of this data folder is in the room
    kicked,
    voted_out,
    hung,
    room_ended,
    no_quorum,  ///< `detail` is the file that the match was saved as, if any
    diverged,   ///< its simulation kept differing from the others'
    error,      ///< `detail` says what, in English
  };

  Cause cause = Cause::left;
  std::string detail;
};

struct RoomView {
  RoomPhase phase = RoomPhase::connecting;
  /// The address that this peer joins through. Empty for the founder.
  std::string place;
  /// The UDP port at `place`, or the founder's own. A solo match has none.
  std::optional<sim::u16> port;
  /// Where others reach this peer.
  std::optional<sim::u16> own_port;
  bool has_password = false;
  /// This peer cannot announce the room, so others must type one of its addresses.
  bool broadcast_blocked = false;
  /// It was in the room, has lost touch, and is trying to get back. The rest of the view is as it last was.
  bool reconnecting = false;
  /// While connecting: the room's state, with its map and rules.
  std::optional<Transfer> receiving;
  std::optional<Farewell> farewell;

  /// The next match, or the one being played. Null while connecting. Its `map` is the same pointer until the leader
  /// chooses another.
  std::shared_ptr<const sim::Setup> setup;
  MatchSettings settings;
  /// The match goes on from this tick of a saved one, so its map, settings and seats are fixed but for who plays them.
  std::optional<sim::Tick> resumes_at;
  /// One for each of `setup->seats`.
  std::vector<SeatView> seats;
  std::vector<MemberView> members;

  sim::u32 speed_percent = 100;
  std::optional<std::string> paused_by;
  /// How long the room has stood still for want of turns.
  std::chrono::microseconds stalled{};
  /// A member that is silent for this long is dropped.
  std::chrono::microseconds drop_after{};
  /// The votes that remove an active member.
  sim::u32 quorum = 0;
  /// Too few answer to drop the rest. The player may wait, save, or `GoOnAlone`.
  bool lacks_quorum = false;

  /// Null while connecting.
  const MemberView* local() const {
    const auto found = std::ranges::find(members, true, &MemberView::local);
    return found == members.end() ? nullptr : &*found;
  }
};

enum class NoticeKind : sim::u8 {
  // Of the member that is named.
  joined,
  quit,
  vanished,
  voted_out,
  kicked,
  returned,   ///< has their own seat again
  took_seat,  ///< from a bot
  late,       ///< has not loaded in time, so a bot begins for them
  paused,
  resumed,
  set_speed,  ///< `number` is the percentage
  chose_map,  ///< `detail` is its name
  // Of the room.
  abandoned,  ///< the match ended because no player was left
  desync,     ///< `detail` describes it in English, for a terminal
  // Of this peer alone.
  no_seat,           ///< all are taken, so it observes
  reconnected,       ///< it had been dropped, and is back
  refused,           ///< the lobby could not be changed so, or its match not begun; `detail` says why, in English
  recording_failed,  ///< `detail` says why, in English
};

struct RoomNotice {
  NoticeKind kind = NoticeKind::joined;
  sim::u32 number = 0;
  std::string detail;
};

/// Something that was said or has happened. Only what this peer may see gets here.
struct Line {
  /// Counts from 1.
  sim::u64 serial = 0;
  /// Of the member that it is from or about, if any.
  std::string name;
  std::optional<sim::Seat> seat;
  std::variant<Chat, Ping, RoomNotice> content;
};

/// The lobby, the chat and the controls of a live match. Any thread may call it, and nothing blocks.
class Room {
 public:
  virtual ~Room() = default;

  virtual RoomView view() = 0;
  /// Those whose serial is greater, oldest first. The last few hundred are kept.
  virtual std::vector<Line> lines_after(sim::u64 serial) = 0;
  /// The effect shows in the view a moment later. A request that this peer may not make does nothing.
  virtual void ask(Request request) = 0;
};

/// Names the program, its simulation and its protocol.
std::string version_text();

}  // namespace muster::app
