#include "app/input/actions.hpp"

#include <SDL_keyboard.h>

#include <algorithm>
#include <array>

namespace muster::app {
namespace {

struct Binding {
  KeyAction action;
  SDL_Scancode key;
};

constexpr auto bindings = std::to_array<Binding>({
    {KeyAction::pan_left, SDL_SCANCODE_LEFT},
    {KeyAction::pan_right, SDL_SCANCODE_RIGHT},
    {KeyAction::pan_up, SDL_SCANCODE_UP},
    {KeyAction::pan_down, SDL_SCANCODE_DOWN},
    {KeyAction::zoom_in, SDL_SCANCODE_PAGEUP},
    {KeyAction::zoom_out, SDL_SCANCODE_PAGEDOWN},
    {KeyAction::select_army, SDL_SCANCODE_TAB},
    {KeyAction::select_idle_worker, SDL_SCANCODE_PERIOD},
    {KeyAction::go_to_base, SDL_SCANCODE_BACKSPACE},
    {KeyAction::go_to_alert, SDL_SCANCODE_SPACE},
    {KeyAction::cancel, SDL_SCANCODE_ESCAPE},
    {KeyAction::toggle_menu, SDL_SCANCODE_F10},
    {KeyAction::toggle_overlay, SDL_SCANCODE_F1},
    {KeyAction::toggle_fullscreen, SDL_SCANCODE_F11},
    {card_action(0), SDL_SCANCODE_Q},
    {card_action(1), SDL_SCANCODE_W},
    {card_action(2), SDL_SCANCODE_E},
    {card_action(3), SDL_SCANCODE_R},
    {card_action(4), SDL_SCANCODE_T},
    {card_action(5), SDL_SCANCODE_A},
    {card_action(6), SDL_SCANCODE_S},
    {card_action(7), SDL_SCANCODE_D},
    {card_action(8), SDL_SCANCODE_F},
    {card_action(9), SDL_SCANCODE_G},
    {card_action(10), SDL_SCANCODE_Z},
    {card_action(11), SDL_SCANCODE_X},
    {card_action(12), SDL_SCANCODE_C},
    {card_action(13), SDL_SCANCODE_V},
    {card_action(14), SDL_SCANCODE_B},
    {group_action(0), SDL_SCANCODE_1},
    {group_action(1), SDL_SCANCODE_2},
    {group_action(2), SDL_SCANCODE_3},
    {group_action(3), SDL_SCANCODE_4},
    {group_action(4), SDL_SCANCODE_5},
    {group_action(5), SDL_SCANCODE_6},
    {group_action(6), SDL_SCANCODE_7},
    {group_action(7), SDL_SCANCODE_8},
    {group_action(8), SDL_SCANCODE_9},
    {group_action(9), SDL_SCANCODE_0},
});
static_assert(bindings.size() == static_cast<std::size_t>(KeyAction::count), "every action needs a key");

}  // namespace

std::optional<KeyAction> action_of_scancode(int scancode) {
  const auto* binding = std::ranges::find(bindings, scancode, &Binding::key);
  return binding == bindings.end() ? std::nullopt : std::optional{binding->action};
}

std::string key_label(KeyAction action) {
  return SDL_GetKeyName(SDL_GetKeyFromScancode(std::ranges::find(bindings, action, &Binding::action)->key));
}

}  // namespace muster::app
