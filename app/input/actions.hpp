#pragma once

#include <optional>
#include <string>

#include "sim/math/integers.hpp"

namespace muster::app {

inline constexpr int card_columns = 5;
inline constexpr int card_slots = 3 * card_columns;
inline constexpr int control_groups = 10;

/// What a key can mean.
enum class KeyAction : sim::u8 {
  pan_left,
  pan_right,
  pan_up,
  pan_down,
  zoom_in,
  zoom_out,
  select_army,
  select_idle_worker,
  go_to_base,
  go_to_alert,
  cancel,
  toggle_menu,
  toggle_overlay,
  toggle_fullscreen,
  first_card_slot,
  first_group = first_card_slot + card_slots,
  count = first_group + control_groups,
};

constexpr KeyAction card_action(int slot) {
  return static_cast<KeyAction>(static_cast<int>(KeyAction::first_card_slot) + slot);
}
constexpr KeyAction group_action(int group) {
  return static_cast<KeyAction>(static_cast<int>(KeyAction::first_group) + group);
}

/// Keys are bound by where they lie, so the card's grid and the control groups hold on any layout.
std::optional<KeyAction> action_of_scancode(int scancode);
/// What is printed on its key in the layout in use.
std::string key_label(KeyAction action);

}  // namespace muster::app
