#pragma once

#include <chrono>
#include <variant>
#include <vector>

#include "app/input/actions.hpp"
#include "render/geometry.hpp"

namespace muster::app {

using render::Point;
using render::Rect;

enum class MouseButton : sim::u8 { left, middle, right };

// Places are in points on the screen.
struct PointerMoved {
  Point to{};
};
struct ButtonPressed {
  MouseButton button = MouseButton::left;
  Point at{};
  bool double_click = false;
};
struct ButtonReleased {
  MouseButton button = MouseButton::left;
  Point at{};
  Modifiers modifiers;
};
struct WheelTurned {
  /// Positive away from the player.
  float notches = 0;
};
struct KeyPressed {
  KeyAction action{};
  Modifiers modifiers;
  /// Since any fixed moment.
  std::chrono::milliseconds time{};
  /// The key is being held. Only a few repeat, such as those of the command card.
  bool repeated = false;
};
struct KeyReleased {
  KeyAction action{};
};
struct PointerLeft {};
struct FocusGained {};
struct FocusLost {};

using InputEvent = std::variant<PointerMoved, ButtonPressed, ButtonReleased, WheelTurned, KeyPressed, KeyReleased,
                                PointerLeft, FocusGained, FocusLost>;

inline bool is_press_of(const InputEvent& event, KeyAction action) {
  const auto* key = std::get_if<KeyPressed>(&event);
  return key != nullptr && key->action == action;
}

struct FrameInput {
  /// Without the clicks and keys that widgets took.
  std::vector<InputEvent> events;
  /// The key that was pressed while keys are being bound.
  std::optional<Chord> chord;
  float seconds = 0;
  /// This frame will be kept as a picture, so it should be complete however long that takes.
  bool photographed = false;
};

}  // namespace muster::app
