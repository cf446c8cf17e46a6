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
    {"cancel", "Escape"},
    {"toggle_menu", "F10"},
    {"show_keys", "F2"},
    {"toggle_overlay", "F1"},
    {"toggle_console", "F4"},
    {"toggle_fullscreen", "F11"},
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
  chords_[static_cast<sim::u8>(action)] = {};
  if (chord.scancode == 0) return std::nullopt;
  auto* rival = std::ranges::find(chords_, chord);
  if (rival != chords_.end()) *rival = {};
  chords_[static_cast<sim::u8>(action)] = chord;
  return rival == chords_.end() ? std::nullopt : std::optional{static_cast<KeyAction>(rival - chords_.data())};
}

std::optional<KeyAction> Bindings::find(Chord pressed) const {
  const auto* found = std::ranges::find(chords_, pressed);
  // Unless it is bound, Alt belongs to the desktop, as in Alt+Tab.
  if (found == chords_.end() && !pressed.modifiers.alt) found = std::ranges::find(chords_, Chord{pressed.scancode});
  if (found == chords_.end() || pressed.scancode == 0) return std::nullopt;
  return static_cast<KeyAction>(found - chords_.data());
}

std::string Bindings::label(KeyAction action) const {
  const Chord chord = (*this)[action];
  std::string text;
  for (const ModifierName& modifier : modifier_names) {
    if (chord.modifiers.*modifier.held) text += tr(modifier.text_key) + '+';
  }
  return text + key_label(static_cast<SDL_Scancode>(chord.scancode));
}

}  // namespace muster::app
