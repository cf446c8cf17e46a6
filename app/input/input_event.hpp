#pragma once

#include <chrono>
#include <variant>

#include "app/input/actions.hpp"
#include "render/geometry.hpp"

namespace muster::app {

using render::Point;
using render::Rect;

struct Modifiers {
  /// Adds to a selection, and queues an order.
  bool shift = false;
  /// Selects by type, sets a control group, and makes units arrive together.
  bool control = false;
};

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
};
struct KeyReleased {
  KeyAction action{};
};
struct PointerLeft {};
struct FocusGained {};
struct FocusLost {};

using InputEvent = std::variant<PointerMoved, ButtonPressed, ButtonReleased, WheelTurned, KeyPressed, KeyReleased,
                                PointerLeft, FocusGained, FocusLost>;

}  // namespace muster::app
