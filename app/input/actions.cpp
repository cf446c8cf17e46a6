#include "app/input/actions.hpp"

#include <SDL_keyboard.h>
#include <fmt/core.h>

#include <algorithm>

#include "app/text/folding.hpp"
#include "app/text/text.hpp"

namespace muster::app {
namespace {

struct NamedAction {
  std::string_view name;
  std::string_view default_chord;
};

/// In the order of `KeyAction`.
constexpr auto named_actions = std::to_array<NamedAction>({
    {"pan_left", "Left"},
    {"pan_right", "Right"},
    {"pan_up", "Up"},
    {"pan_down", "Down"},
    {"zoom_in", "PageUp"},
    {"zoom_out", "PageDown"},
    {"show_whole_map", "M"},
    {"go_to_base", "Backspace"},
    {"go_to_alert", "Space"},
    {"select_army", "Tab"},
    {"select_idle_worker", "."},
    {"select_factories", ","},
    {"chat", "Return"},
    {"team_chat", "Shift+Return"},
    {"ping", "H"},
    {"pause", "P"},
    {"speed_up", "="},
    {"slow_down", "-"},
    {"player_list", "F3"},
    {"quick_save", "F9"},
    {"seek_back", "J"},
    {"seek_forward", "L"},
    {"step_back", "Shift+J"},
    {"step_forward", "Shift+L"},
    {"seek_start", "Home"},
    {"seek_end", "End"},
    {"next_viewpoint", "O"},
    {"take_over", "Insert"},
    {"tool_brush", "B"},
    {"tool_line", "L"},
    {"tool_rectangle", "R"},
    {"tool_ellipse", "C"},
    {"tool_fill", "G"},
    {"tool_pick", "I"},
    {"tool_start", "S"},
    {"tool_ore", "O"},
    {"tool_object", "U"},
    {"tool_trigger", "T"},
    {"tool_move", "V"},
    {"tool_erase", "E"},
    {"tool_select", "A"},
    {"tool_paste", "Ctrl+V"},
    {"paint_grass", "1"},
    {"paint_dirt", "2"},
    {"paint_sand", "3"},
    {"paint_rock", "4"},
    {"paint_water", "5"},
    {"paint_cliff", "6"},
    {"paint_forest", "7"},
    {"smaller_brush", "["},
    {"larger_brush", "]"},
    {"next_shape", "N"},
    {"next_symmetry", "K"},
    {"undo", "Ctrl+Z"},
    {"redo", "Ctrl+Y"},
    {"select_all", "Ctrl+A"},
    {"copy", "Ctrl+C"},
    {"cut", "Ctrl+X"},
    {"clear", "Delete"},
    {"rotate", "Q"},
    {"flip_across", "X"},
    {"flip_down", "Y"},
    {"toggle_grid", "Ctrl+G"},
    {"toggle_territory", "F"},
    {"new_map", "Ctrl+N"},
    {"open_map", "Ctrl+O"},
    {"save_map", "Ctrl+S"},
    {"save_map_as", "Ctrl+Shift+S"},
    {"generate_map", "Ctrl+R"},
    {"map_properties", "Ctrl+P"},
    {"cancel", "Escape"},
    {"toggle_menu", "F10"},
    {"show_keys", "F2"},
    {"toggle_overlay", "F1"},
    {"toggle_console", "F4"},
    {"toggle_fullscreen", "F11"},
    {"play_test", "F12"},
});
static_assert(named_actions.size() == static_cast<std::size_t>(KeyAction::first_card_slot));

struct ModifierName {
  bool Modifiers::* held;
  std::string_view name;
  std::string_view text_key;
};
constexpr auto modifier_names = std::to_array<ModifierName>({{&Modifiers::control, "Ctrl", "key.ctrl"},
                                                             {&Modifiers::alt, "Alt", "key.alt"},
                                                             {&Modifiers::shift, "Shift", "key.shift"}});

Chord default_chord(KeyAction action) {
  if (const auto slot = index_among(action, KeyAction::first_card_slot, card_slots))
    return *parse_chord(std::string_view{"QWERTASDFGZXCVB"}.substr(*slot, 1));
  if (const auto group = index_among(action, KeyAction::first_group, control_groups)) return {SDL_SCANCODE_1 + *group};
  if (const auto bookmark = index_among(action, KeyAction::first_bookmark, camera_bookmarks))
    return {SDL_SCANCODE_F5 + *bookmark};
  return *parse_chord(named_actions[static_cast<sim::u8>(action)].default_chord);
}

/// Some have no name in SDL, such as the extra key beside the left Shift of European keyboards.
std::string scancode_name(int scancode) {
  const std::string name = SDL_GetScancodeName(static_cast<SDL_Scancode>(scancode));
  return name.empty() && scancode != 0 ? fmt::format("Key {}", scancode) : name;
}

/// SDL capitalises only ASCII. These are the Latin-1, Greek and Cyrillic letters.
SDL_Keycode capital_of(SDL_Keycode key) {
  const auto within = [&](int first, int last) { return key >= first && key <= last; };
  if (within(0x450, 0x45f)) return key - 0x50;
  const bool small =
      within(0xe0, 0xf6) || within(0xf8, 0xfe) || within(0x3b1, 0x3c1) || within(0x3c3, 0x3c9) || within(0x430, 0x44f);
  return small ? key - 0x20 : key;
}

std::string key_label(SDL_Scancode scancode) {
  // AZERTY has its digits here too, but only with Shift.
  const bool digit = scancode >= SDL_SCANCODE_1 && scancode <= SDL_SCANCODE_0;
  std::string printed = digit ? "" : SDL_GetKeyName(capital_of(SDL_GetKeyFromScancode(scancode)));
  if (printed.empty()) printed = scancode_name(scancode);
  const std::string* translated = find_text("key." + folded(printed));
  return translated != nullptr ? *translated : printed;
}

}  // namespace

bool works_in(KeyScope scope, KeyAction action) {
  const auto within = [&](KeyAction first, KeyAction end) { return action >= first && action < end; };
  if (scope == KeyScope::game) return !within(KeyAction::tool_brush, KeyAction::cancel);
  return !within(KeyAction::select_army, KeyAction::tool_brush) &&
         !within(KeyAction::first_card_slot, KeyAction::first_bookmark);
}

bool are_rivals(KeyAction a, KeyAction b) {
  return std::ranges::any_of(std::array{KeyScope::game, KeyScope::editor},
                             [&](KeyScope scope) { return works_in(scope, a) && works_in(scope, b); });
}

std::string action_name(KeyAction action) {
  if (const auto slot = index_among(action, KeyAction::first_card_slot, card_slots))
    return fmt::format("card_{}", *slot + 1);
  if (const auto group = index_among(action, KeyAction::first_group, control_groups))
    return fmt::format("group_{}", *group + 1);
  if (const auto bookmark = index_among(action, KeyAction::first_bookmark, camera_bookmarks))
    return fmt::format("bookmark_{}", *bookmark + 1);
  return std::string{named_actions[static_cast<sim::u8>(action)].name};
}

std::string chord_name(Chord chord) {
  std::string name;
  for (const ModifierName& modifier : modifier_names) {
    if (chord.modifiers.*modifier.held) name += fmt::format("{}+", modifier.name);
  }
  return name + scancode_name(chord.scancode);
}

std::optional<Chord> parse_chord(std::string_view text) {
  std::string rest = folded(text);
  Chord chord;
  if (rest.empty() || rest == "none") return chord;
  for (std::size_t length = 0; length != rest.size();) {
    length = rest.size();
    for (const ModifierName& modifier : modifier_names) {
      if (!rest.starts_with(folded(modifier.name) + '+')) continue;
      chord.modifiers.*modifier.held = true;
      rest.erase(0, modifier.name.size() + 1);
    }
  }
  if (rest == "enter") rest = "return";
  if (rest == "esc") rest = "escape";
  for (chord.scancode = 1; !rest.empty() && chord.scancode < SDL_NUM_SCANCODES; ++chord.scancode) {
    if (folded(scancode_name(chord.scancode)) == rest) return chord;
  }
  return std::nullopt;
}

Bindings::Bindings() {
  for (std::size_t action = 0; action < action_count; ++action)
    chords_[action] = default_chord(static_cast<KeyAction>(action));
}

std::optional<KeyAction> Bindings::bind(KeyAction action, Chord chord) {
  std::optional<KeyAction> robbed;
  for (KeyAction other{}; other < KeyAction::count && chord.scancode != 0; other = other + 1) {
    if (other == action || (*this)[other] != chord || !are_rivals(action, other)) continue;
    chords_[static_cast<sim::u8>(other)] = {};
    robbed = other;
  }
  chords_[static_cast<sim::u8>(action)] = chord.scancode == 0 ? Chord{} : chord;
  return robbed;
}

std::optional<KeyAction> Bindings::find(Chord pressed, KeyScope scope) const {
  const auto action_of = [&](Chord chord) -> std::optional<KeyAction> {
    for (KeyAction action{}; action < KeyAction::count && chord.scancode != 0; action = action + 1) {
      if ((*this)[action] == chord && works_in(scope, action)) return action;
    }
    return std::nullopt;
  };
  const std::optional<KeyAction> exact = action_of(pressed);
  // Unless it is bound, Alt belongs to the desktop, as in Alt+Tab.
  return exact || pressed.modifiers.alt ? exact : action_of({pressed.scancode});
}

std::string Bindings::label(KeyAction action) const {
  const Chord chord = (*this)[action];
  std::string text;
  for (const ModifierName& modifier : modifier_names) {
    if (chord.modifiers.*modifier.held) text += tr(modifier.text_key) + '+';
  }
  const auto key = static_cast<SDL_Scancode>(chord.scancode);
  const bool by_letter = chord.modifiers.control && key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_Z;
  return text + (by_letter ? SDL_GetScancodeName(key) : key_label(key));
}

}  // namespace muster::app
