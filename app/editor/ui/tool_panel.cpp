#include "app/editor/ui/controls.hpp"
#include "app/editor/ui/panels.hpp"
#include "app/hud/words.hpp"
#include "app/lan/room_widgets.hpp"

namespace muster::app::editor {
namespace {

constexpr i32 icons_across = 5;

/// By `Tool`.
constexpr std::array<std::string_view, tool_count> tool_symbols{
    "symbol_brush", "symbol_line",  "symbol_rectangle", "symbol_ellipse", "symbol_fill",
    "symbol_pick",  "symbol_rally", "symbol_gather",    "symbol_build",   "symbol_trigger",
    "symbol_drag",  "symbol_erase", "symbol_select",    "symbol_paste"};

void show_tools(const Context& context) {
  const Toolbox& tools = context.bench.tools;
  const float side = share_of_line(icons_across);
  for (i32 index = 0; index < tool_count; ++index) {
    const auto tool = static_cast<Tool>(index);
    const std::string key = context.key_label(action_of(tool));
    const bool lit = tool == tools.tool;
    if (index % icons_across != 0) ImGui::SameLine();
    const EnabledIf enabled{tool != Tool::paste || tools.clipboard};
    if (icon_button(static_cast<int>(action_of(tool)), side,
                    {.picture = context.renderer.symbol(tool_symbols[index]),
                     .tint = lit ? theme::accent : theme::text,
                     .inset = 0.2F,
                     .lit = lit,
                     .figure = key.size() <= 2 ? key : "",
                     .figure_colour = theme::quiet}))
      context.bench.perform(action_of(tool));
    action_hint(context, action_of(tool), tool_help(context, tool));
  }
}

void show_terrains(const Context& context) {
  const float side = share_of_line(4);
  for (i32 index = 0; index < sim::terrain_kinds; ++index) {
    const auto kind = static_cast<sim::Terrain>(index);
    if (index % 4 != 0) ImGui::SameLine();
    if (icon_button(static_cast<int>(action_of(kind)), side,
                    {.picture = context.renderer.swatch(kind),
                     .inset = 0.08F,
                     .lit = kind == context.bench.tools.terrain,
                     .key = context.key_label(action_of(kind))}))
      context.bench.perform(action_of(kind));
    action_hint(context, action_of(kind), sim::is_open(kind) ? tr("editor.open_ground") : tr("editor.blocked_ground"));
  }
}

void draw_brush_shape(BrushShape shape, Point centre, float radius, Colour colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (shape == BrushShape::square) {
    list.AddRectFilled(im(centre - radius * 0.85F), im(centre + radius * 0.85F), im(colour));
  } else if (shape == BrushShape::ragged) {
    for (const Point lobe : {Point{-0.6F, 0.1F}, {-0.1F, -0.5F}, {0.65F, -0.3F}, {0.3F, 0.5F}, {0, 0}})
      list.AddCircleFilled(im(centre + lobe * radius), radius * 0.5F, im(colour));
  } else {
    list.AddNgonFilled(im(centre), radius, im(colour), shape == BrushShape::round ? 24 : 4);
  }
}

void show_brush_shapes(const Context& context) {
  constexpr std::array<std::string_view, brush_shapes> names{"editor.round", "editor.ragged", "editor.square",
                                                             "editor.diamond"};
  BrushShape& chosen = context.bench.tools.brush.shape;
  const Point size{share_of_line(brush_shapes), ImGui::GetFrameHeight()};
  for (i32 index = 0; index < brush_shapes; ++index) {
    const auto shape = static_cast<BrushShape>(index);
    const IdScope scope{index};
    if (index > 0) ImGui::SameLine();
    if (button("", shape == chosen ? Tone::chosen : Tone::plain, size)) chosen = shape;
    draw_brush_shape(shape, item_area().centre(), size.y * 0.32F, shape == chosen ? theme::accent : theme::text);
    action_hint(context, KeyAction::next_shape, tr(names[index]));
  }
}

void show_size(const Context& context, i32& size) {
  slider("size", size, 1, max_brush_size, tr("editor.tiles_wide"), Spacing::logarithmic);
  hint(tr("editor.size_keys", context.key_label(KeyAction::smaller_brush), context.key_label(KeyAction::larger_brush)));
}

void show_paint_options(const Context& context) {
  Toolbox& tools = context.bench.tools;
  show_terrains(context);
  if (tools.tool == Tool::fill) return;
  const bool is_shape = tools.tool == Tool::rectangle || tools.tool == Tool::ellipse;
  if (is_shape) {
    int outlined = tools.filled ? 0 : 1;
    choice(std::array{tr("editor.filled"), tr("editor.outline")}, outlined);
    tools.filled = outlined == 0;
  } else {
    show_brush_shapes(context);
  }
  if (!is_shape || !tools.filled) show_size(context, tools.brush.size);
  checkbox(tr("editor.spare_barriers"), tools.spares_barriers);
  hint(tr("editor.spare_barriers_help"));
}

void show_object_options(const Context& context) {
  Toolbox& tools = context.bench.tools;
  const float side = share_of_line(icons_across);
  for (const sim::Category category :
       {sim::Category::obstacle, sim::Category::prop, sim::Category::building, sim::Category::unit}) {
    if (category == sim::Category::building) {
      if (icon_button(-1, side,
                      {.picture = context.renderer.swatch(sim::Terrain::sand), .inset = 0.1F, .lit = !tools.type}))
        tools.type.reset();
      draw_picture(*ImGui::GetWindowDrawList(), context.renderer.symbol("quicksand"), item_area().grown(-side / 10),
                   render::colours::white);
      hint(tr("editor.quicksand"));
      same_line_if_fits(side);
    }
    for (sim::TypeId id = 0; id < static_cast<sim::TypeId>(context.rules.types.size()); ++id) {
      if (context.rules.types[id].category != category) continue;
      const IdScope scope{-1};
      if (icon_button(id, side, {.picture = context.renderer.portrait(id, tools.seat), .lit = tools.type == id}))
        tools.type = id;
      hint(display_name(context.rules.types[id].name));
      same_line_if_fits(side);
    }
  }
  if (ImGui::GetCursorScreenPos().x > item_area().max.x) ImGui::NewLine();
  if (!tools.type) return show_size(context, tools.pit_size);
  const sim::Category category = context.rules.types[*tools.type].category;
  if (category == sim::Category::prop) {
    number_combo("crate", {100, 150, 250, 500, 1000}, tools.crate_ore,
                 [](int count) { return tr("editor.ore_each", count_text(count)); });
  } else if (category != sim::Category::obstacle) {
    owner_combo(tools.seat);
  }
}

void show_selection_options(const Context& context) {
  const std::optional<TileRect>& selection = context.bench.selection();
  const bool pastes = context.bench.tools.tool == Tool::paste;
  if (!pastes)
    action_button(context, KeyAction::select_all, action_title(KeyAction::select_all), Tone::plain, rest_of_line());
  const EnabledIf enabled{pastes || selection};
  for (KeyAction action = pastes ? KeyAction::rotate : KeyAction::copy; action <= KeyAction::flip_down;
       action = action + 1) {
    const bool shares = action <= KeyAction::rotate && !pastes;
    const bool first = shares && (action == KeyAction::copy || action == KeyAction::clear);
    action_button(context, action, action_title(action), Tone::plain, share_of_line(first ? 2 : 1));
    if (first) ImGui::SameLine();
  }
  if (selection) caption(tr("editor.size", selection->width(), selection->height()));
}

void show_options(const Context& context) {
  Toolbox& tools = context.bench.tools;
  heading(tools.tool == Tool::object ? tr("editor.objects") : action_title(action_of(tools.tool)));
  if (paints(tools.tool)) return show_paint_options(context);
  if (tools.tool == Tool::object) return show_object_options(context);
  if (tools.tool == Tool::select || tools.tool == Tool::paste) return show_selection_options(context);
  if (tools.tool == Tool::start) {
    checkbox(tr("editor.with_ore"), tools.start_has_ore);
    const EnabledIf enabled{tools.start_has_ore};
    ore_combo(tools.ore, context.rules);
  } else if (tools.tool == Tool::ore) {
    int lone = tools.ore_in_fields ? 0 : 1;
    choice(std::array{tr("editor.field"), tr("editor.deposit")}, lone);
    tools.ore_in_fields = lone == 0;
    ore_combo(tools.ore, context.rules);
  } else if (tools.tool == Tool::erase) {
    show_size(context, tools.eraser_size);
  }
  paragraph(tool_help(context, tools.tool), theme::quiet);
}

/// A little flag and its images.
void draw_symmetry(sim::Symmetry symmetry, const Rect& area, Colour colour) {
  constexpr TileRect bounds{0, 0, 20, 20};
  constexpr std::array<Tile, 3> flag{{{3, 1}, {9, 1}, {9, 7}}};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(area.min), im(area.max), ImGui::GetColorU32(im(theme::well)));
  for (const sim::Isometry isometry : sim::isometries_of(symmetry)) {
    std::array<ImVec2, 3> corners;
    std::ranges::transform(flag, corners.begin(), [&](Tile corner) {
      const Tile image = isometry.corner(corner, bounds);
      return im(area.lerp(Point{image.x, image.y} / float{bounds.right}));
    });
    // Its edges are only smoothed if it runs clockwise.
    if (isometry.swaps != (isometry.flips_x != isometry.flips_y)) std::ranges::reverse(corners);
    list.AddConvexPolyFilled(corners.data(), corners.size(), ImGui::GetColorU32(im(colour)));
  }
}

void show_symmetries(const Context& context) {
  constexpr std::array<std::string_view, sim::symmetries.size()> names{
      "editor.no_symmetry", "editor.left_right",       "editor.top_bottom",
      "editor.both_axes",   "editor.falling_diagonal", "editor.rising_diagonal",
      "editor.half_turn",   "editor.quarter_turn",     "editor.eight_ways"};
  sim::Symmetry& chosen = context.bench.tools.symmetry;
  heading(tr("editor.symmetry"));
  const float side = share_of_line(icons_across);
  for (i32 index = 0; const sim::Symmetry symmetry : sim::symmetries) {
    const bool fits = sim::fits(symmetry, context.map().bounds());
    if (index % icons_across != 0) ImGui::SameLine();
    const EnabledIf enabled{fits};
    const IdScope scope{index};
    if (button("", symmetry == chosen ? Tone::chosen : Tone::plain, Point{side})) chosen = symmetry;
    draw_symmetry(symmetry, item_area().grown(-scaled(7)), symmetry == chosen ? theme::accent : theme::text);
    action_hint(context, KeyAction::next_symmetry,
                fits ? tr(names[index]) : tr("editor.needs_square", tr(names[index])));
    ++index;
  }
  caption(tr(names[static_cast<u8>(chosen)]));
}

}  // namespace

void show_tool_panel(const Context& context) {
  const Panel panel{"editor tools", anchor::bottom_left, {scaled(tool_panel_width), column_height()}};
  show_tools(context);
  const float symmetries_height = 2 * share_of_line(icons_across) + scaled(68);
  ImGui::BeginChild("options", {0, -symmetries_height});
  show_options(context);
  ImGui::EndChild();
  show_symmetries(context);
}

}  // namespace muster::app::editor
