#pragma once

#include "app/input/actions.hpp"

namespace muster::app {

/// Actions that are listed together.
struct ActionGroup {
  /// Of the string table.
  std::string_view title_key;
  KeyAction first{};
  KeyAction end{};
};

inline constexpr auto action_groups = std::to_array<ActionGroup>({
    {"help.camera", KeyAction::pan_left, KeyAction::select_army},
    {"help.selecting", KeyAction::select_army, KeyAction::chat},
    {"help.match", KeyAction::chat, KeyAction::seek_back},
    {"help.replays", KeyAction::seek_back, KeyAction::tool_brush},
    {"help.tools", KeyAction::tool_brush, KeyAction::paint_grass},
    {"help.paint", KeyAction::paint_grass, KeyAction::undo},
    {"help.editing", KeyAction::undo, KeyAction::cancel},
    {"help.window", KeyAction::cancel, KeyAction::first_card_slot},
    {"help.card", KeyAction::first_card_slot, KeyAction::first_group},
    {"help.groups", KeyAction::first_group, KeyAction::first_bookmark},
    {"help.bookmarks", KeyAction::first_bookmark, KeyAction::count},
});

/// A dialog of what the mouse and each key do. False once the player has closed it.
bool show_key_help(const Bindings& keys, KeyScope scope);

}  // namespace muster::app
