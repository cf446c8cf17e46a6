#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "sim/math/integers.hpp"

namespace muster::app {

inline constexpr int card_columns = 5;
inline constexpr int card_slots = 3 * card_columns;
inline constexpr int control_groups = 10;
inline constexpr int camera_bookmarks = 4;

/// What a key can mean.
enum class KeyAction : sim::u8 {
  // The camera.
  pan_left,
  pan_right,
  pan_up,
  pan_down,
  zoom_in,
  zoom_out,
  show_whole_map,
  go_to_base,
  go_to_alert,
  // Selecting.
  select_army,
  select_idle_worker,
  select_factories,
  // A match.
  chat,
  team_chat,
  ping,
  pause,
  speed_up,
  slow_down,
  player_list,
  quick_save,
  // The replay viewer.
  seek_back,
  seek_forward,
  step_back,
  step_forward,
  seek_start,
  seek_end,
  next_viewpoint,
  take_over,
  // The map editor.
  tool_brush,
  tool_line,
  tool_rectangle,
  tool_ellipse,
  tool_fill,
  tool_pick,
  tool_start,
  tool_ore,
  tool_object,
  tool_trigger,
  tool_move,
  tool_erase,
  tool_select,
  tool_paste,
  paint_grass,
  paint_dirt,
  paint_sand,
  paint_rock,
  paint_water,
  paint_cliff,
  paint_forest,
  smaller_brush,
  larger_brush,
  next_shape,
  next_symmetry,
  undo,
  redo,
  select_all,
  copy,
  cut,
  clear,
  rotate,
  flip_across,
  flip_down,
  toggle_grid,
  toggle_territory,
  new_map,
  open_map,
  save_map,
  save_map_as,
  generate_map,
  map_properties,
  // The window.
  cancel,
  toggle_menu,
  show_keys,
  toggle_overlay,
  toggle_console,
  toggle_fullscreen,
  play_test,
  first_card_slot,
  first_group = first_card_slot + card_slots,
  first_bookmark = first_group + control_groups,
  count = first_bookmark + camera_bookmarks,
};
inline constexpr auto action_count = static_cast<std::size_t>(KeyAction::count);

constexpr KeyAction operator+(KeyAction first, int offset) {
  return static_cast<KeyAction>(static_cast<int>(first) + offset);
}
constexpr KeyAction card_action(int slot) { return KeyAction::first_card_slot + slot; }
constexpr KeyAction group_action(int group) { return KeyAction::first_group + group; }
constexpr KeyAction bookmark_action(int bookmark) { return KeyAction::first_bookmark + bookmark; }
/// Which of the `count` actions from `first` it is, if any.
constexpr std::optional<int> index_among(KeyAction action, KeyAction first, int count) {
  const int index = static_cast<int>(action) - static_cast<int>(first);
  return index >= 0 && index < count ? std::optional{index} : std::nullopt;
}

/// The editor has keys of its own. Those of the camera and the window work in both.
enum class KeyScope : sim::u8 { game, editor };
bool works_in(KeyScope scope, KeyAction action);
/// Whether they work in the same place, and so cannot share a key.
bool are_rivals(KeyAction a, KeyAction b);

/// As in the settings file, such as "pan_left" or "group_3".
std::string action_name(KeyAction action);

struct Modifiers {
  /// Adds to a selection, and queues an order.
  bool shift = false;
  /// Selects by type, sets a control group or a bookmark, and makes units arrive together.
  bool control = false;
  bool alt = false;

  bool operator==(const Modifiers&) const = default;
};

/// A key, by where it lies rather than by what is printed on it, and the modifiers held with it.
struct Chord {
  /// An `SDL_Scancode`; 0 is no key.
  int scancode = 0;
  Modifiers modifiers;

  bool operator==(const Chord&) const = default;
};

/// As in the settings file, such as "Shift+Return": keys are named as on a US keyboard. Empty for no key.
std::string chord_name(Chord chord);
/// Takes any case, and spaces round the parts.
std::optional<Chord> parse_chord(std::string_view text);

/// The key of each action. No two rivals share one.
class Bindings {
 public:
  /// The defaults.
  Bindings();

  Chord operator[](KeyAction action) const { return chords_[static_cast<sim::u8>(action)]; }
  /// Returns a rival that had the chord, and is now left without a key.
  std::optional<KeyAction> bind(KeyAction action, Chord chord);
  /// The action of exactly this chord, or else that of its bare key, to which Shift and Ctrl then add their meaning.
  std::optional<KeyAction> find(Chord pressed, KeyScope scope = KeyScope::game) const;
  /// What is printed on its keys in the layout in use. Empty if it has none.
  std::string label(KeyAction action) const;

  bool operator==(const Bindings&) const = default;

 private:
  std::array<Chord, action_count> chords_;
};

}  // namespace muster::app
