#pragma once

#include <tuple>
#include <variant>

#include "sim/data/setup.hpp"

// What a member may ask of its room.
namespace muster::app {

/// A peer in the room. When it has left, a later one may get its number.
using MemberId = sim::u8;

inline constexpr std::size_t max_observers = 16;
inline constexpr std::size_t max_chat_bytes = 240;
inline constexpr sim::u32 min_speed_percent = 25;
inline constexpr sim::u32 max_speed_percent = 800;

struct MatchSettings {
  /// Makes the match a battle with this many units a seat, rather than a skirmish.
  std::optional<sim::i32> army;
  sim::i32 unit_cap = 1;
  bool random_starts = false;
  bool cheats = false;

  friend bool operator==(const MatchSettings&, const MatchSettings&) = default;
};

// In the lobby, for the leader. Each clears the ready marks.
/// Seats that the map has no start for are removed.
struct ChooseMap {
  std::shared_ptr<const sim::Map> map;
};
struct ChangeSettings {
  MatchSettings settings;
};
/// An open one, if the map has a start for it.
struct AddSeat {
  static auto fields(auto& /*m*/) { return std::tie(); }
};
/// Its player moves to an open seat, or observes.
struct RemoveSeat {
  sim::Seat seat = 0;

  static auto fields(auto& m) { return std::tie(m.seat); }
};
/// Without a level, opens the seat. Its player moves as for `RemoveSeat`.
struct SetBot {
  sim::Seat seat = 0;
  std::optional<sim::BotLevel> level;

  static auto fields(auto& m) { return std::tie(m.seat, m.level); }
};

// In the lobby.
/// For the seat's player, or the leader. A seat that has the colour or the start gets this one's in exchange.
struct EditSeat {
  sim::Seat seat = 0;
  sim::Team team = 0;
  sim::u8 colour = 0;
  sim::u8 start = 0;
  sim::u8 handicap = 0;

  static auto fields(auto& m) { return std::tie(m.seat, m.team, m.colour, m.start, m.handicap); }
};
/// The match starts when no seat is open and every player is ready.
struct SetReady {
  bool ready = true;

  static auto fields(auto& m) { return std::tie(m.ready); }
};
/// Gives up the seat.
struct Observe {
  static auto fields(auto& /*m*/) { return std::tie(); }
};

// At any time.
/// In the lobby, an open seat. In a match, for an observer, a bot's.
struct TakeSeat {
  sim::Seat seat = 0;

  static auto fields(auto& m) { return std::tie(m.seat); }
};
/// Observers are a team.
enum class Audience : sim::u8 { all, team };
struct Chat {
  Audience audience = Audience::all;
  std::string text;

  static auto fields(auto& m) { return std::tie(m.audience, m.text); }
};
/// For the leader, of a member that is not active. It cannot come back.
struct Kick {
  MemberId member = 0;

  static auto fields(auto& m) { return std::tie(m.member); }
};
/// In the lobby for the leader, and in a match for any player in play.
struct SetSpeed {
  sim::u32 percent = 100;

  static auto fields(auto& m) { return std::tie(m.percent); }
};

// In a match.
/// Marks a place for the team.
struct Ping {
  sim::Vec2 at;
};
/// A player in play may pause, and any player resume. Orders given meanwhile run when the match goes on.
struct SetPaused {
  bool paused = true;

  static auto fields(auto& m) { return std::tie(m.paused); }
};
/// For an active member, of another.
struct VoteOut {
  MemberId member = 0;
};
/// For an active member of a room that lacks a quorum: goes on as a new match, with bots for the others.
struct GoOnAlone {};
/// Corrupts one unit on this peer alone, to see the match heal.
struct InjectFault {};

using Request = std::variant<ChooseMap, ChangeSettings, AddSeat, RemoveSeat, SetBot, EditSeat, SetReady, Observe,
                             TakeSeat, Chat, Kick, SetSpeed, Ping, SetPaused, VoteOut, GoOnAlone, InjectFault>;

}  // namespace muster::app
