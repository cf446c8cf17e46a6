#pragma once

#include "app/match/room_rules.hpp"

// The part of a room's rules that seats people and changes the plan.
namespace muster::app::lobby {

/// The seat must be free, or the member's own.
void seat(RoomState& room, Member& member, sim::Seat seat);
/// For a member that wishes to play: its own seat, or the free one that has its name, or the first that is free.
void find_seat(RoomState& room, Member& member);
/// Gives up the claim too.
void unseat(RoomState& room, sim::Seat seat);

// These hold only in the lobby, and the first five only for its leader. They throw `sim::DataError`, and change
// nothing, if the plan would not be valid.
void change(RoomState& room, const PackedMap& choice);
void change(RoomState& room, const PackedSettings& settings);
void change(RoomState& room, const AddSeat& addition);
void change(RoomState& room, const RemoveSeat& removal);
void change(RoomState& room, const SetBot& choice);
void change(RoomState& room, const EditSeat& edit);

bool can_start(const RoomState& room);

}  // namespace muster::app::lobby
