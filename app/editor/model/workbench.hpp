#pragma once

#include <variant>

#include "app/editor/model/document.hpp"
#include "app/editor/model/sketch.hpp"
#include "app/editor/model/toolbox.hpp"

namespace muster::app::editor {

/// What the pointer would do.
struct Preview {
  Patch patch;
  /// Round the paint, as areas without a width or without a height.
  std::vector<TileRect> edges;
  std::vector<TileRect> refused;
  /// What is being dragged out, rubbed out or pointed at.
  std::optional<TileRect> frame;
};

/// An area was dragged out with the trigger tool.
struct AreaDrawn {
  TileRect area;
};
/// What the tools cannot finish without a form. A `Thing` was clicked.
using Errand = std::variant<AreaDrawn, Thing>;

/// Turns the pointer and the editing keys into edits of a document. Places are in tiles.
class Workbench {
 public:
  /// `document` and `rules` must outlive it.
  Workbench(Document& document, const sim::Rules& rules, Toolbox first_tools);

  /// `straight` keeps a line to eight directions, and a rectangle square.
  void point_at(std::optional<render::Point> place, bool straight = false);
  void press();
  void release();
  bool is_pressed() const { return pressed_at_.has_value(); }
  std::optional<Tile> pointed_tile() const;
  const Preview& preview();

  /// Any key of the editor that needs no window. False for the others.
  bool perform(KeyAction action);
  /// Gives up the drag, the paste or the selection. False if there is none.
  bool back_out();
  /// Sets the tools to what is under the pointer.
  void pick();

  const std::optional<TileRect>& selection() const { return selection_; }
  std::optional<Errand> take_errand() { return std::exchange(errand_, std::nullopt); }
  /// Whether the map has refused an edit since the last call.
  bool take_refusal() { return std::exchange(refused_, false); }
  Sketch new_sketch() const { return {document_->map(), *rules_, tools.symmetry}; }

  Toolbox tools;

 private:
  /// A place in half tiles, so that brushes of even and odd sizes both lie centred on the pointer.
  struct Pointer {
    Tile halves;

    Tile top_left(i32 width, i32 height) const { return {(halves.x + 1 - width) >> 1, (halves.y + 1 - height) >> 1}; }
    Tile top_left(i32 side) const { return top_left(side, side); }
    Tile tile() const { return top_left(1); }
    friend bool operator==(Pointer, Pointer) = default;
  };
  /// All that a preview depends on.
  struct Situation {
    Toolbox tools;
    std::optional<Pointer> pointer;
    std::optional<Pointer> pressed_at;
    u64 revision = 0;

    friend bool operator==(const Situation&, const Situation&) = default;
  };

  void choose(Tool tool);
  bool adjust_brush(KeyAction action);
  bool edit_selection(KeyAction action);
  void transform(sim::Isometry isometry, KeyAction action);

  bool works_while_dragged() const;
  /// What the tool does on the way from `from` to the pointer. A fill goes no further than `limit`.
  Sketch sketch_from(Pointer from, const TileRect& limit) const;
  void sketch_paint(Sketch& sketch, Pointer from, const TileRect& limit) const;
  Clip clip_in_hand() const;
  TileRect dragged_area() const;
  void use_tool(Pointer from);
  void commit(const Sketch& sketch, std::string label);
  std::string step_label() const;

  Document* document_;
  const sim::Rules* rules_;
  std::optional<Pointer> pointer_;
  /// For a tool that works while it is dragged, where it last did.
  std::optional<Pointer> pressed_at_;
  Tool tool_before_pick_ = Tool::brush;
  std::optional<TileRect> selection_;
  std::optional<Errand> errand_;
  bool refused_ = false;

  Situation previewed_;
  Preview preview_;
};

}  // namespace muster::app::editor
