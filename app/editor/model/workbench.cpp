#include "app/editor/model/workbench.hpp"

#include <algorithm>

#include "app/hud/words.hpp"

namespace muster::app::editor {
namespace {

/// A fill is previewed only this far from the pointer, in tiles.
constexpr i32 fill_preview_reach = 128;

std::vector<TileRect> edges_of(const WetPaint& paint, const std::vector<Run>& runs) {
  constexpr std::size_t most_outlined_runs = 3000;
  std::vector<TileRect> edges;
  if (runs.size() > most_outlined_runs) return edges;
  for (const Run& run : runs) {
    const auto [left, top, right, bottom] = run.tiles();
    if (!paint.at({left - 1, top})) edges.push_back({left, top, left, bottom});
    if (!paint.at({right, top})) edges.push_back({right, top, right, bottom});
    for (const auto& [y, beyond] : {std::pair{top, top - 1}, std::pair{bottom, bottom}}) {
      for (i32 x = left; x < right; ++x) {
        if (paint.at({x, beyond})) continue;
        if (x == left || paint.at({x - 1, beyond})) edges.push_back({x, y, x, y});
        ++edges.back().right;
      }
    }
  }
  return edges;
}

Tile straightened(Tile way, bool may_be_level) {
  const i32 length = std::max(std::abs(way.x), std::abs(way.y));
  const auto part = [&](i32 value) {
    return may_be_level && 5 * std::abs(value) < 2 * length ? 0 : value < 0 ? -length : length;
  };
  return {part(way.x), part(way.y)};
}

std::optional<sim::TypeId> first_type_of(const sim::Rules& rules, sim::Category category) {
  const auto type = std::ranges::find(rules.types, category, &sim::EntityType::category);
  return type == rules.types.end() ? std::nullopt : std::optional{static_cast<sim::TypeId>(type - rules.types.begin())};
}

}  // namespace

Workbench::Workbench(Document& document, const sim::Rules& rules, Toolbox first_tools)
    : tools(std::move(first_tools)), document_(&document), rules_(&rules) {
  tools.type = first_type_of(rules, sim::Category::obstacle);
}

void Workbench::point_at(std::optional<render::Point> place, bool straight) {
  if (!place) {
    if (!pressed_at_) pointer_.reset();
    return;
  }
  constexpr float furthest = 2 * sim::max_map_side;
  const glm::ivec2 halves{glm::floor(glm::clamp(*place, -furthest, furthest) * 2.0F)};
  pointer_ = Pointer{{halves.x, halves.y}};
  if (!pressed_at_ || pointer_ == pressed_at_) return;
  if (works_while_dragged()) {
    use_tool(*std::exchange(pressed_at_, pointer_));
  } else if (straight) {
    const bool is_a_way = tools.tool == Tool::line || tools.tool == Tool::move;
    pointer_->halves = pressed_at_->halves + straightened(pointer_->halves - pressed_at_->halves, is_a_way);
  }
}

void Workbench::press() {
  if (!pointer_) return;
  pressed_at_ = pointer_;
  document_->begin_stroke();
  if (works_while_dragged()) use_tool(*pointer_);
}

void Workbench::release() {
  if (!pressed_at_) return;
  const bool clicked = pressed_at_->tile() == pointer_->tile();
  if (tools.tool == Tool::pick) {
    tools.tool = tool_before_pick_;
    pick();
  } else if (tools.tool == Tool::select) {
    selection_ = clicked || dragged_area().empty() ? std::nullopt : std::optional{dragged_area()};
  } else if ((tools.tool == Tool::move || tools.tool == Tool::trigger) && clicked) {
    if (const std::optional<Thing> thing = thing_at(document_->map(), *rules_, pointer_->tile())) errand_ = *thing;
  } else if (tools.tool == Tool::trigger) {
    if (!dragged_area().empty()) errand_ = AreaDrawn{dragged_area()};
  } else if (!works_while_dragged()) {
    use_tool(*pressed_at_);
  }
  pressed_at_.reset();
  document_->end_stroke();
}

std::optional<Tile> Workbench::pointed_tile() const {
  return pointer_ && document_->map().bounds().contains(pointer_->tile()) ? std::optional{pointer_->tile()}
                                                                          : std::nullopt;
}

const Preview& Workbench::preview() {
  const Situation now{tools, pointer_, pressed_at_, document_->revision()};
  if (std::exchange(previewed_, now) == now) return preview_;
  preview_ = {};
  if (!pointer_) return preview_;
  const TileRect tile = TileRect::square(pointer_->tile(), 1);
  const Sketch sketch = sketch_from(pressed_at_.value_or(*pointer_), tile.grown(fill_preview_reach));
  preview_.patch = sketch.patch();
  preview_.edges = edges_of(sketch.wet_paint(), preview_.patch.paint);
  preview_.refused = sketch.refused();
  const Tool tool = tools.tool;
  if (tool == Tool::erase) {
    preview_.frame = TileRect::square(pointer_->top_left(tools.eraser_size), tools.eraser_size);
  } else if (pressed_at_ && (tool == Tool::select || tool == Tool::trigger)) {
    preview_.frame = dragged_area();
  } else if (!pressed_at_ && (tool == Tool::move || tool == Tool::pick || tool == Tool::trigger)) {
    const std::optional<Thing> thing = thing_at(document_->map(), *rules_, pointer_->tile());
    preview_.frame = thing ? thing->area : tile;
  } else if (tool == Tool::select) {
    preview_.frame = tile;
  }
  return preview_;
}

bool Workbench::perform(KeyAction action) {
  if (const auto tool = index_among(action, KeyAction::tool_brush, tool_count)) {
    choose(static_cast<Tool>(*tool));
  } else if (const auto terrain = index_among(action, KeyAction::paint_grass, sim::terrain_kinds)) {
    tools.terrain = static_cast<sim::Terrain>(*terrain);
    if (!paints(tools.tool)) choose(Tool::brush);
  } else if (action == KeyAction::undo || action == KeyAction::redo) {
    action == KeyAction::undo ? document_->undo() : document_->redo();
  } else {
    return adjust_brush(action) || edit_selection(action);
  }
  return true;
}

bool Workbench::back_out() {
  if (pressed_at_) {
    pressed_at_.reset();
    document_->end_stroke();
  } else if (tools.tool == Tool::paste) {
    tools.tool = Tool::select;
  } else {
    return std::exchange(selection_, std::nullopt).has_value();
  }
  return true;
}

void Workbench::pick() {
  const std::optional<Tile> tile = pointed_tile();
  if (!tile) return;
  const sim::Map& map = document_->map();
  const std::optional<Thing> thing = thing_at(map, *rules_, *tile);
  if (thing && thing->kind == Thing::Kind::start) return choose(Tool::start);
  const sim::MapObject* object = thing && thing->kind == Thing::Kind::object ? &map.objects[thing->index] : nullptr;
  const std::optional<sim::TypeId> type = object != nullptr ? rules_->find_type(object->type) : std::nullopt;
  if (!type) {
    perform(action_of(map.at(*tile)));
  } else if (rules_->types[*type].category == sim::Category::deposit) {
    tools.ore = object->ore;
    tools.ore_in_fields = false;
    choose(Tool::ore);
  } else {
    tools.type = type;
    tools.seat = object->seat;
    choose(Tool::object);
  }
}

void Workbench::choose(Tool tool) {
  if (tool == tools.tool || (tool == Tool::paste && !tools.clipboard)) return;
  if (pressed_at_) back_out();
  if (tool == Tool::pick) tool_before_pick_ = tools.tool;
  if (tool != Tool::select) selection_.reset();
  tools.tool = tool;
}

bool Workbench::adjust_brush(KeyAction action) {
  i32& size = tools.tool == Tool::erase    ? tools.eraser_size
              : tools.tool == Tool::object ? tools.pit_size
                                           : tools.brush.size;
  switch (action) {
    case KeyAction::smaller_brush: size = std::max(size - 1 - size / 10, 1); break;
    case KeyAction::larger_brush: size = std::min(size + 1 + size / 9, max_brush_size); break;
    case KeyAction::next_shape:
      tools.brush.shape = static_cast<BrushShape>((static_cast<i32>(tools.brush.shape) + 1) % brush_shapes);
      break;
    case KeyAction::next_symmetry:
      do {
        tools.symmetry = sim::symmetries[(static_cast<std::size_t>(tools.symmetry) + 1) % sim::symmetries.size()];
      } while (!sim::fits(tools.symmetry, document_->map().bounds()));
      break;
    default: return false;
  }
  return true;
}

bool Workbench::edit_selection(KeyAction action) {
  const sim::Map& map = document_->map();
  // The map may have shrunk.
  if (selection_ && !encloses(map.bounds(), *selection_)) selection_.reset();
  if (selection_ && (action == KeyAction::copy || action == KeyAction::cut))
    tools.clipboard = std::make_shared<const Clip>(copy_of(map, *rules_, *selection_));
  switch (action) {
    case KeyAction::select_all:
      choose(Tool::select);
      selection_ = map.bounds();
      break;
    case KeyAction::cut:
    case KeyAction::clear: {
      if (!selection_) break;
      Sketch sketch = new_sketch();
      sketch.clear(*selection_);
      selection_->for_each([&](Tile tile) { sketch.paint(tile, sim::Terrain::grass); });
      commit(sketch, action_title(action));
      break;
    }
    case KeyAction::rotate: transform(sim::turn_clockwise, action); break;
    case KeyAction::flip_across: transform(sim::flip_left_right, action); break;
    case KeyAction::flip_down: transform(sim::flip_top_bottom, action); break;
    default: return action == KeyAction::copy;
  }
  return true;
}

void Workbench::transform(sim::Isometry isometry, KeyAction action) {
  if (tools.tool == Tool::start || tools.tool == Tool::ore) {
    tools.field_turns = (tools.field_turns + (action == KeyAction::rotate ? 1 : 4)) % 8;
    return;
  }
  if (tools.tool == Tool::paste) {
    tools.clipboard = std::make_shared<const Clip>(transformed(*tools.clipboard, *rules_, isometry));
    return;
  }
  if (!selection_) return;
  const Clip clip = transformed(copy_of(document_->map(), *rules_, *selection_), *rules_, isometry);
  if (clip.width != selection_->width()) {
    // It no longer fits where it was, so the player says where it goes.
    tools.clipboard = std::make_shared<const Clip>(clip);
    return choose(Tool::paste);
  }
  Sketch sketch = new_sketch();
  sketch.stamp(clip, {selection_->left, selection_->top});
  commit(sketch, action_title(action));
}

bool Workbench::works_while_dragged() const {
  if (tools.tool == Tool::object) return tools.type && rules_->types[*tools.type].category != sim::Category::prop;
  return tools.tool == Tool::brush || tools.tool == Tool::erase;
}

Sketch Workbench::sketch_from(Pointer from, const TileRect& limit) const {
  Sketch sketch = new_sketch();
  const Tool tool = tools.tool;
  if (paints(tool)) {
    sketch_paint(sketch, from, limit);
  } else if (tool == Tool::erase) {
    const i32 size = tools.eraser_size;
    along_line(from.top_left(size), pointer_->top_left(size), size,
               [&](Tile at) { sketch.rub_out(TileRect::square(at, size)); });
  } else if (tool == Tool::move) {
    const std::optional<Thing> thing = thing_at(document_->map(), *rules_, from.tile());
    if (thing) sketch.move(*thing, pointer_->tile() - from.tile());
  } else if (tool == Tool::paste) {
    sketch.stamp(*tools.clipboard, pointer_->top_left(tools.clipboard->width, tools.clipboard->height));
  } else if (tool == Tool::start || tool == Tool::ore || tool == Tool::object) {
    const Clip clip = clip_in_hand();
    Tile to = pointer_->top_left(clip.width);
    // A field is mostly empty, so it may well overlap its image.
    if (clip.objects.size() <= 1) to = sketch.snapped(TileRect::square(to, clip.width));
    along_line(works_while_dragged() ? from.top_left(clip.width) : to, to, 1, [&](Tile at) { sketch.stamp(clip, at); });
  }
  return sketch;
}

void Workbench::sketch_paint(Sketch& sketch, Pointer from, const TileRect& limit) const {
  const sim::Map& map = document_->map();
  const bool spares = tools.spares_barriers && tools.tool != Tool::fill;
  const VisitTile paint = [&](Tile tile) {
    if (map.bounds().contains(tile) && (!spares || sim::is_open(map.at(tile)))) sketch.paint(tile, tools.terrain);
  };
  const i32 size = tools.brush.size;
  const std::optional<i32> thickness = tools.filled ? std::nullopt : std::optional{size};
  const TileRect area = render::joined(TileRect::square(from.tile(), 1), TileRect::square(pointer_->tile(), 1));
  switch (tools.tool) {
    case Tool::rectangle: return in_rectangle(area, thickness, paint);
    case Tool::ellipse: return in_ellipse(area, thickness, paint);
    case Tool::fill: return in_region(map, pointer_->tile(), limit, paint);
    default: return under_brush(tools.brush, from.top_left(size), pointer_->top_left(size), paint);
  }
}

Clip Workbench::clip_in_hand() const {
  if (tools.tool == Tool::object) {
    if (!tools.type) return quicksand_pit(tools.pit_size);
    const sim::EntityType& type = rules_->types[*tools.type];
    if (type.category == sim::Category::prop) return crate_of_ore(type.name, tools.crate_ore);
    const bool is_owned = type.category == sim::Category::unit || type.category == sim::Category::building;
    return lone_object({.type = type.name, .seat = is_owned ? tools.seat : sim::neutral_seat}, *rules_);
  }
  const sim::MapObject deposit{.type = rules_->types[first_type_of(*rules_, sim::Category::deposit).value()].name,
                               .ore = tools.ore};
  const Tile to_middle = middle_tile(document_->map().bounds()) - pointer_->tile();
  const Clip field = ore_field(deposit, *rules_, {to_middle.x, to_middle.y}, tools.field_turns);
  const i32 base = rules_->types[rules_->start_building].footprint;
  if (tools.tool == Tool::start) return with_start(tools.start_has_ore ? field : Clip{.width = base, .height = base});
  return tools.ore_in_fields ? field : lone_object(deposit, *rules_);
}

TileRect Workbench::dragged_area() const {
  return render::joined(TileRect::square(pressed_at_->tile(), 1), TileRect::square(pointer_->tile(), 1))
      .clipped_to(document_->map().bounds());
}

void Workbench::use_tool(Pointer from) { commit(sketch_from(from, document_->map().bounds()), step_label()); }

void Workbench::commit(const Sketch& sketch, std::string label) {
  refused_ |= !document_->edit(sketch.patch(), std::move(label));
}

std::string Workbench::step_label() const {
  if (tools.tool == Tool::object)
    return tools.type ? display_name(rules_->types[*tools.type].name) : tr("editor.quicksand");
  const std::string tool = action_title(action_of(tools.tool));
  return paints(tools.tool) ? tr("editor.step_with", tool, action_title(action_of(tools.terrain))) : tool;
}

}  // namespace muster::app::editor
