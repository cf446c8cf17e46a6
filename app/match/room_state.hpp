#pragma once

#include <span>

#include "app/match/opening.hpp"
#include "app/match/room.hpp"
#include "app/match/room_messages.hpp"
#include "sim/state/command.hpp"

namespace muster::app {

struct Member {
  MemberId id = 0;
  net::PublicKey key{};
  /// May be empty.
  std::string name;
  /// Absent until its `Hello`, and if there was no place for it.
  std::optional<Wish> wish;
  std::optional<sim::Seat> seat;
  bool founder = false;
  bool active = false;
  bool ready = false;
  /// Of the current match.
  bool loaded = false;
  bool leaving = false;
  /// Rises with each line of chat and each ping, and falls by one a step.
  sim::u32 noise = 0;

  std::string shown_name() const;

  static auto fields(auto& m) {
    return std::tie(m.id, m.key, m.name, m.wish, m.seat, m.founder, m.active, m.ready, m.loaded, m.leaving, m.noise);
  }
};

/// Whose a seat is. In a match, the claim outlasts the member.
struct Claim {
  net::PublicKey key{};
  std::string name;
  /// The player has gone or was late, and is not yet back in step.
  bool away = false;

  static auto fields(auto& m) { return std::tie(m.key, m.name, m.away); }
};

/// All that the peers of a room agree on besides the world. It follows from the stream alone, by `room_rules.hpp`.
struct RoomState {
  /// `lobby`, `loading` or `playing`.
  RoomPhase phase = RoomPhase::lobby;
  /// Counts the matches begun.
  sim::u32 round = 0;
  /// In order of arrival.
  std::vector<Member> members;
  /// Runs the bots, and is active even when nobody else need be. Absent before the founder's first step.
  std::optional<MemberId> keeper;
  /// The key of a founder that serves.
  std::optional<net::PublicKey> server;

  /// Always valid. It does not change during a match.
  sim::Setup plan;
  /// By seat. A claim goes before the plan's bot.
  std::vector<std::optional<Claim>> claims;
  std::optional<SavedMoment> saved;
  bool random_starts = false;
  /// The founder has no window, so players are ready as they arrive.
  bool starts_when_full = false;
  bool has_password = false;
  sim::u32 speed_percent = 100;

  // Of the current match.
  /// The claims as they were at its start.
  std::vector<std::optional<Claim>> cast;
  /// Bit s stands for seat s.
  sim::u16 beaten = 0;
  std::optional<MemberId> paused_by;
  /// While loading or deserted: until the room waits no longer.
  sim::u32 steps_left = 0;
  /// For its next tick.
  std::vector<sim::SeatCommand> orders;

  /// Null if there is none.
  const Member* member(MemberId id) const;
  Member* member(MemberId id);
  const Member* member_in(sim::Seat seat) const;
  /// The founder, unless it is a server; and after it, the first to come as a player.
  const Member* leader() const;

  sim::Seat seat_count() const { return static_cast<sim::Seat>(claims.size()); }
  SeatState seat_state(sim::Seat seat) const;
  /// The seat that a key has a claim to.
  std::optional<sim::Seat> seat_for(const net::PublicKey& key) const;
  /// Whether a newcomer could have it: an open one in the lobby, a bot's in a match.
  bool is_free(sim::Seat seat) const;
  std::size_t observer_count() const;
  /// Whether the member has a seat that is not beaten.
  bool contends(const Member& member) const { return member.seat && (beaten >> *member.seat & 1U) == 0; }
  /// Whether the keeper plays the seat.
  bool needs_bot(sim::Seat seat) const;
  /// Whether the room should wait for this member's turns for its own sake.
  bool in_play(const Member& member) const;
  net::PeerSet wanted_active() const;

  /// The plan with its players' names. `players` is `claims` or `cast`.
  sim::Setup named_plan(std::span<const std::optional<Claim>> players) const;
  /// Of the current match.
  sim::Setup match_setup() const;

  /// All but `plan` and `orders`, which have a packing of their own.
  static auto fields(auto& m) {
    return std::tie(m.phase, m.round, m.members, m.keeper, m.server, m.claims, m.saved, m.random_starts,
                    m.starts_when_full, m.has_password, m.speed_percent, m.cast, m.beaten, m.paused_by, m.steps_left);
  }
};

/// Of the orders that one seat may have waiting, however long a pause lasts.
inline constexpr std::size_t max_order_weight = std::size_t{2} * sim::max_entities;
/// About the memory that it takes, in slots.
std::size_t weight_of(const sim::Command& command);

RoomState found_room(Opening opening, const PeerOptions& founder);

net::Bytes pack_room(const RoomState& room);
/// Takes foreign bytes, and throws `sim::DataError`.
RoomState unpack_room(std::span<const sim::u8> bytes);

}  // namespace muster::app
