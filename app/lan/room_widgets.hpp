#pragma once

#include "app/hud/forms.hpp"
#include "app/match/room.hpp"

// What the LAN's screens have in common.
namespace muster::app {

const MemberView* member_of(const RoomView& view, std::optional<MemberId> id);

/// Whether the other active members are a majority without one of them.
bool can_outvote_one(const RoomView& view);

/// A table's cell of text, level with the buttons in its row.
void level_cell(Table& table, std::string_view text, Colour colour = theme::text);
/// A bar that fills the line, with `text` and how much has arrived.
void transfer_meter(const Transfer& transfer, std::string_view text);
/// Kick or Vote out, whichever this peer may do to `member`, or else nothing.
void removal_button(Room& room, const RoomView& view, const MemberView& member, float width);

/// A list of `usual` numbers, in rising order, and of `value` if that is none of them. True on a change.
bool number_combo(const char* id, std::vector<int> usual, int& value, std::string (*words)(int));
std::string percent_text(int percent);
inline const std::vector<int> usual_speeds{25, 50, 75, 100, 125, 150, 200, 300, 400, 800};

/// The dialog for a room that this peer is not in yet. True if the player gives up.
bool show_connecting(const RoomView& view);
/// The same for a match that has no world yet.
bool show_loading(const RoomView& view);
/// True once the player has read it.
bool show_failure(std::string_view title, std::string_view text);

}  // namespace muster::app
