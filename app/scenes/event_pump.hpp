#pragma once

#include <map>
#include <utility>

#include "app/input/input_event.hpp"

union SDL_Event;
struct SDL_KeyboardEvent;     // NOLINT(readability-identifier-naming)
struct SDL_MouseButtonEvent;  // NOLINT(readability-identifier-naming)

namespace muster::app {

/// Who gets the keys.
enum class KeyUse : sim::u8 { game, editor, binding };

/// The one funnel for input: it shares SDL's events out between the widgets and the scene.
class EventPump {
 public:
  /// Call between frames. ImGui sees only one change of a button or key in a frame, so the events after one that is
  /// meant for a widget wait for the next frame.
  FrameInput poll(const Bindings& keys, KeyUse use);
  /// Call just before `ImGui::NewFrame`. Its back end asks SDL, whose state is ahead of the events taken so far.
  void tell_widgets() const;
  /// Whether the player has asked to close the window since the last call.
  bool take_closing() { return std::exchange(closing_, false); }

 private:
  enum class Then : sim::u8 { go_on, end_frame };

  Then take(const SDL_Event& event, const Bindings& keys, KeyUse use);
  Then take_button(const SDL_MouseButtonEvent& event);
  Then take_key(const SDL_KeyboardEvent& event, const Bindings& keys, KeyUse use);
  void take_window_change(int change);

  FrameInput input_;
  std::optional<Point> pointer_;
  /// By `MouseButton`: held, after a press on a widget.
  std::array<bool, 3> on_widget_{};
  /// The same for a press on the map.
  std::array<bool, 3> on_map_{};
  Modifiers modifiers_;
  /// By scancode, so that a release finds its action even if the modifiers have changed.
  std::map<int, KeyAction> held_keys_;
  bool waited_for_focus_ = false;
  bool closing_ = false;
};

}  // namespace muster::app
