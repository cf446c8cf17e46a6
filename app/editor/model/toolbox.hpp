#pragma once

#include "app/editor/model/clips.hpp"
#include "app/editor/model/shapes.hpp"
#include "app/input/actions.hpp"

namespace muster::app::editor {

/// In the order of their keys' actions.
enum class Tool : u8 {
  brush,
  line,
  rectangle,
  ellipse,
  fill,
  pick,
  start,
  ore,
  object,
  trigger,
  move,
  erase,
  select,
  paste
};
inline constexpr i32 tool_count = 14;

constexpr KeyAction action_of(Tool tool) { return KeyAction::tool_brush + static_cast<int>(tool); }
constexpr KeyAction action_of(sim::Terrain terrain) { return KeyAction::paint_grass + static_cast<int>(terrain); }
static_assert(action_of(Tool::paste) == KeyAction::tool_paste);

constexpr bool paints(Tool tool) { return tool <= Tool::fill; }

/// How the tools are set. It lasts from one map to the next.
struct Toolbox {
  Tool tool = Tool::brush;
  sim::Symmetry symmetry = sim::Symmetry::quarter_turn;

  sim::Terrain terrain = sim::Terrain::water;
  Brush brush{BrushShape::ragged, 10};
  /// Of rectangles and ellipses, which are otherwise as thick as the brush.
  bool filled = true;
  /// Water, cliffs and forest are not painted over.
  bool spares_barriers = false;
  i32 eraser_size = 3;

  bool start_has_ore = true;
  bool ore_in_fields = true;
  /// Eighths of a turn by which a field opens away from the middle of the map.
  i32 field_turns = 0;
  /// In each deposit, in place of what the rules say.
  std::optional<i32> ore;

  /// Without it, quicksand.
  std::optional<sim::TypeId> type;
  sim::Seat seat = sim::neutral_seat;
  i32 crate_ore = 100;
  i32 pit_size = 8;

  std::shared_ptr<const Clip> clipboard;

  friend bool operator==(const Toolbox&, const Toolbox&) = default;
};

}  // namespace muster::app::editor
