#pragma once

#include "app/match/room_state.hpp"
#include "net/protocol/discovery.hpp"
#include "net/protocol/events.hpp"

namespace muster::app {

/// The part that follows from the stream.
RoomView view_of(const RoomState& room, MemberId self);
/// Adds how the links are doing now.
void add_report(RoomView& view, const net::Report& report);

/// Without the room's id and the version. `tick` is that of the match being played.
net::Advert advert_of(const RoomState& room, MemberId self, sim::Tick tick);

}  // namespace muster::app
