#pragma once

#include "app/match/room.hpp"

namespace muster::app {

/// A lobby's seats and then its observers, with all that this peer may change about them.
void show_seat_table(Room& room, const RoomView& view, float height);

/// Asks for nothing new, until a member is changed.
EditSeat edit_of(const RoomView& view, sim::Seat seat);

}  // namespace muster::app
