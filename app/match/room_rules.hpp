#pragma once

#include "app/match/room_state.hpp"
#include "net/protocol/events.hpp"

// How a room's state follows from its stream. Every peer checks every message, and ignores a bad one alike.
namespace muster::app {

/// How long a match waits for players who are loading it, at 30 steps a second.
inline constexpr sim::u32 loading_steps = 900;
/// How long bots play on after the last player has vanished.
inline constexpr sim::u32 deserted_steps = 1800;

/// Something for people to see.
struct Remark {
  /// Without its serial.
  Line line;
  /// The members that may.
  net::PeerSet audience = net::PeerSet{}.set();
};

/// What a step asks of each peer, besides the change to the state.
struct StepEffects {
  std::vector<Remark> remarks;
  std::vector<net::Message> game_messages;
  /// For the active peers to kick.
  net::PeerSet kicked;
  /// Whose players have left the match.
  std::vector<sim::Seat> vacated;
  /// The author of each `Orders`, valid or not.
  std::vector<MemberId> ordered;
  /// The authors of the messages that were neither for the game nor orders.
  net::PeerSet spoke;
};

StepEffects apply_step(RoomState& room, const net::Step& step);

/// Ends the match. All peers must call it at the same step, so only for what they have confirmed.
void return_to_lobby(RoomState& room);

}  // namespace muster::app
