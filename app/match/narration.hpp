#pragma once

#include <string>

#include "app/match/room.hpp"
#include "app/match/summary.hpp"

// The sentences in which a match tells a terminal what is happening.
namespace muster::app::narration {

/// While connecting, in the lobby or loading. `last_result` may be empty.
std::string lobby(const RoomView& room, const std::string& last_result);
std::string waiting(const RoomView& room);
/// Empty for what only a window can show.
std::string line(const Line& line);

/// `room` is as it was during the match.
std::string result(const RoomView& room, const Summary& summary);
/// `room` has a farewell.
std::string farewell(const RoomView& room, const Summary& summary);

}  // namespace muster::app::narration
