#include "app/scenes/event_pump.hpp"

#include <SDL.h>
#include <imgui_internal.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "app/hud/theme.hpp"
#include "app/scenes/imgui_sdl.hpp"

namespace muster::app {
namespace {

Modifiers modifiers_of(unsigned keys) {
  // The right Alt is a letter key's shift on many layouts.
  return {(keys & KMOD_SHIFT) != 0, (keys & KMOD_CTRL) != 0, (keys & KMOD_LALT) != 0};
}

/// As of the last frame, which is what the player aimed at.
bool is_over_widgets(Point at) {
  const ImGuiContext& widgets = *ImGui::GetCurrentContext();
  return !widgets.OpenPopupStack.empty() || std::ranges::any_of(widgets.Windows, [&](const ImGuiWindow* window) {
    return window->Active && !window->Hidden && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
           window->OuterRectClipped.Contains(im(at));
  });
}

bool repeats_while_held(KeyAction action) {
  return index_among(action, KeyAction::first_card_slot, card_slots) ||
         (action >= KeyAction::seek_back && action <= KeyAction::step_forward) || action == KeyAction::undo ||
         action == KeyAction::redo || action == KeyAction::smaller_brush || action == KeyAction::larger_brush;
}

/// Ctrl+Z is wherever the layout has its Z. Other chords go by place.
Chord chord_of(const SDL_Keysym& key, Modifiers held) {
  const bool by_letter = held.control && key.sym >= SDLK_a && key.sym <= SDLK_z;
  return {by_letter ? int{SDL_SCANCODE_A} + key.sym - int{SDLK_a} : int{key.scancode}, held};
}

std::optional<KeyAction> action_of_key(const SDL_Keysym& key, Modifiers held, const Bindings& keys, KeyScope scope) {
  const Chord chord = chord_of(key, held);
  const std::optional<KeyAction> action = keys.find(chord, scope);
  if (chord.scancode == key.scancode || (action && keys[*action] == chord)) return action;
  return held.alt ? std::nullopt : keys.find({key.scancode}, scope);
}

}  // namespace

FrameInput EventPump::poll(const Bindings& keys, KeyUse use) {
  // A text field takes a frame to get the keyboard. What is typed meanwhile waits, or it would give orders.
  waited_for_focus_ = !waited_for_focus_ && ImGui::GetCurrentContext()->NavMoveSubmitted;
  if (waited_for_focus_) return {};
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (take(event, keys, use) == Then::end_frame) break;
  }
  return std::exchange(input_, {});
}

void EventPump::tell_widgets() const {
  ImGuiIO& io = ImGui::GetIO();
  const bool drags_on_map = std::ranges::any_of(on_map_, std::identity{});
  io.MousePos = pointer_ && !drags_on_map ? im(*pointer_) : ImVec2{-FLT_MAX, -FLT_MAX};
  io.MouseDown[ImGuiMouseButton_Left] = on_widget_[static_cast<sim::u8>(MouseButton::left)];
  io.MouseDown[ImGuiMouseButton_Right] = on_widget_[static_cast<sim::u8>(MouseButton::right)];
  io.MouseDown[ImGuiMouseButton_Middle] = false;
  io.KeyShift = modifiers_.shift;
  io.KeyCtrl = modifiers_.control;
  io.KeyAlt = modifiers_.alt;
}

EventPump::Then EventPump::take(const SDL_Event& event, const Bindings& keys, KeyUse use) {
  switch (event.type) {
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return take_button(event.button);
    case SDL_KEYDOWN:
    case SDL_KEYUP: return take_key(event.key, keys, use);
    case SDL_MOUSEMOTION:
      pointer_ = {event.motion.x, event.motion.y};
      input_.events.emplace_back(PointerMoved{*pointer_});
      break;
    case SDL_MOUSEWHEEL:
      if (!pointer_ || !is_over_widgets(*pointer_)) input_.events.emplace_back(WheelTurned{event.wheel.preciseY});
      break;
    case SDL_WINDOWEVENT: take_window_change(event.window.event); break;
    case SDL_QUIT: closing_ = true; break;
    default: break;
  }
  return Then::go_on;
}

EventPump::Then EventPump::take_button(const SDL_MouseButtonEvent& event) {
  if (event.button > SDL_BUTTON_RIGHT) return Then::go_on;
  const int index = event.button - SDL_BUTTON_LEFT;
  const auto button = static_cast<MouseButton>(index);
  pointer_ = {event.x, event.y};
  if (event.state == SDL_RELEASED) {
    if (std::exchange(on_map_[index], false)) input_.events.emplace_back(ButtonReleased{button, *pointer_, modifiers_});
    return std::exchange(on_widget_[index], false) ? Then::end_frame : Then::go_on;
  }
  on_widget_[index] = is_over_widgets(*pointer_);
  on_map_[index] = !on_widget_[index];
  if (on_widget_[index]) return Then::end_frame;
  // A click on the map takes the keyboard back from a text field.
  ImGui::ClearActiveID();
  input_.events.emplace_back(ButtonPressed{button, *pointer_, event.clicks > 1});
  return Then::go_on;
}

EventPump::Then EventPump::take_key(const SDL_KeyboardEvent& event, const Bindings& keys, KeyUse use) {
  const SDL_Scancode key = event.keysym.scancode;
  modifiers_ = modifiers_of(event.keysym.mod);
  const bool typing =
      ImGui::GetCurrentContext()->WantTextInputNextFrame == 1 && (key < SDL_SCANCODE_F1 || key > SDL_SCANCODE_F12);
  const bool edits = event.keysym.sym < ' ' || event.keysym.sym >= SDLK_SCANCODE_MASK || key == SDL_SCANCODE_DELETE;
  const bool enters = key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER;
  const Then then = enters || (typing && (edits || modifiers_.control)) ? Then::end_frame : Then::go_on;
  if (event.state == SDL_RELEASED) {
    if (const auto held = held_keys_.extract(key)) input_.events.emplace_back(KeyReleased{held.mapped()});
    return then;
  }
  if (key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI) return then;
  if (use == KeyUse::binding) {
    input_.chord = chord_of(event.keysym, modifiers_);
    return Then::end_frame;
  }
  const std::optional<KeyAction> action =
      action_of_key(event.keysym, modifiers_, keys, use == KeyUse::editor ? KeyScope::editor : KeyScope::game);
  if (typing || !action || (event.repeat != 0 && !repeats_while_held(*action))) return then;
  held_keys_[key] = *action;
  input_.events.emplace_back(
      KeyPressed{*action, modifiers_, std::chrono::milliseconds{event.timestamp}, event.repeat != 0});
  // What comes after these is meant for what they open or close.
  const bool changes_focus = (*action >= KeyAction::new_map && *action < KeyAction::first_card_slot) ||
                             *action == KeyAction::chat || *action == KeyAction::team_chat;
  return changes_focus ? Then::end_frame : then;
}

void EventPump::take_window_change(int change) {
  if (change == SDL_WINDOWEVENT_LEAVE) {
    pointer_.reset();
    input_.events.emplace_back(PointerLeft{});
  } else if (change == SDL_WINDOWEVENT_FOCUS_GAINED) {
    input_.events.emplace_back(FocusGained{});
  } else if (change == SDL_WINDOWEVENT_FOCUS_LOST) {
    on_widget_ = on_map_ = {};
    modifiers_ = {};
    input_.events.emplace_back(FocusLost{});
  }
}

}  // namespace muster::app
