#include "app/editor/ui/marks.hpp"

#include "app/editor/model/triggers.hpp"
#include "app/editor/ui/controls.hpp"
#include "app/editor/ui/side_panel.hpp"
#include "app/editor/ui/trigger_form.hpp"
#include "app/hud/plates.hpp"
#include "app/text/text.hpp"
#include "render/pen.hpp"
#include "sim/data/map_faults.hpp"

namespace muster::app::editor {
namespace {

using render::to_rect;

constexpr Colour trigger_colour = Colour::rgb(0xd99bff);
/// By `Terrain`.
constexpr std::array<u32, sim::terrain_kinds> wet_colours{0x6c9a48, 0x96744c, 0xdcc88c, 0x9a9a94,
                                                          0x2f7fc0, 0x4a3c34, 0x174a24};

class Marker {
 public:
  Marker(const Context& context, render::Sprites& sprites)
      : context_(context),
        viewport_(context.camera.viewport()),
        pen_(context.renderer.atlas(), viewport_.apparent_zoom()),
        sprites_(sprites),
        list_(*ImGui::GetBackgroundDrawList()) {}

  void add_territory(const render::Texture& picture) {
    draw_picture(list_, {picture.id(), {{0, 0}, {1, 1}}}, on_screen(context_.map().bounds()), render::colours::white);
  }

  void add_grid() {
    constexpr float least_gap = 9;
    constexpr i32 tiles_a_block = 8;
    const TileRect bounds = context_.map().bounds();
    i32 step = 1;
    while (static_cast<float>(step) * viewport_.zoom < least_gap) step *= tiles_a_block;
    const auto colour = [&](i32 at) {
      return render::colours::black.with_alpha(at % (step * tiles_a_block) == 0 ? 130 : 55);
    };
    const auto add = [&](const TileRect& line, i32 at) {
      const Rect area = on_screen(line);
      list_.AddRectFilled(im(glm::floor(area.min)), im(glm::floor(area.max) + 1.0F), im(colour(at)));
    };
    for (i32 x = 0; x <= bounds.right; x += step) add({x, 0, x, bounds.bottom}, x);
    for (i32 y = 0; y <= bounds.bottom; y += step) add({0, y, bounds.right, y}, y);
  }

  void add_axes() {
    const Rect map = on_screen(context_.map().bounds());
    const auto add = [&](Point from) {
      list_.AddLine(im(map.lerp(from)), im(map.lerp(1.0F - from)), im(theme::text.with_alpha(70)), scaled(1));
    };
    for (const sim::Isometry isometry : sim::isometries_of(context_.bench.tools.symmetry)) {
      const bool flips_one = isometry.flips_x != isometry.flips_y;
      if (flips_one) add(isometry.flips_x ? anchor::top : anchor::left);
      if (!flips_one && isometry.swaps) add(isometry.flips_x ? anchor::top_right : anchor::top_left);
      if (!flips_one && !isometry.swaps && isometry.flips_x)
        list_.AddCircle(im(map.centre()), scaled(6), im(theme::text.with_alpha(140)), 0, scaled(1));
    }
  }

  void add_triggers() {
    constexpr float least_labelled = 110;
    std::vector<TileRect> drawn;
    for (const sim::Trigger& trigger : context_.map().triggers) {
      for (const TileRect* tiles : areas_of(trigger)) {
        const Rect area = on_screen(*tiles);
        if (area.max.x < 0 || area.max.y < 0 || area.min.x > viewport_.size.x || area.min.y > viewport_.size.y ||
            std::ranges::contains(drawn, *tiles))
          continue;
        drawn.push_back(*tiles);
        add_frame(*tiles, trigger_colour.with_alpha(170), 22);
        if (area.size().x >= scaled(least_labelled) || context_.bench.preview().frame == *tiles)
          add_tag(trigger_title(trigger), area.min, anchor::bottom_left, trigger_colour);
      }
    }
  }

  void add_starts() {
    for (std::size_t index = 0; const Tile start : context_.map().starts) {
      const Point above{0, std::max(3 * viewport_.zoom - scaled(6), 0.0F)};
      draw_start_chip(list_, viewport_.to_screen({start.x, start.y}) - above, scaled(10), index++);
    }
  }

  void add_findings(std::span<const sim::Finding> findings, Colour colour) {
    constexpr std::size_t most_marked = 200;
    for (const sim::Finding& finding : findings.first(std::min(findings.size(), most_marked))) {
      if (finding.kind == sim::FindingKind::too_few_starts) continue;
      const Point at = on_screen(TileRect::square(finding.place, 1)).centre();
      list_.AddCircle(im(at), std::max(2.5F * viewport_.zoom, scaled(15)), im(colour), 0, scaled(2));
    }
  }

  void add_preview() {
    const Preview& preview = context_.bench.preview();
    for (const Run& run : preview.patch.paint)
      sprites_.push_back(
          pen_.box(to_rect(run.tiles()), Colour::rgb(wet_colours[static_cast<u8>(run.terrain)]).faded(0.6F)));
    for (const TileRect& edge : preview.edges)
      sprites_.push_back(pen_.line(to_rect(edge).min, to_rect(edge).max, 1, theme::text.faded(0.8F)));
    add_ghosts(preview.patch);
    for (const TileRect& area : preview.refused) add_frame(area, render::colours::bad, 110);
    if (!preview.frame) return;
    add_frame(*preview.frame, theme::text, 25);
    if (context_.bench.is_pressed() && context_.bench.tools.tool != Tool::erase) {
      add_tag(tr("editor.size", preview.frame->width(), preview.frame->height()),
              on_screen(*preview.frame).max + scaled(14, 14), anchor::top_left, theme::text);
    }
  }

  void add_cursor(const Coauthor& author) {
    if (!author.cursor || !context_.map().bounds().contains(*author.cursor)) return;
    const Point tip = on_screen(TileRect::square(*author.cursor, 1)).centre();
    const Colour colour = coauthor_colour(author);
    list_.AddTriangleFilled(im(tip), im(tip + scaled(14, 9)), im(tip + scaled(5, 16)), im(colour));
    add_tag(coauthor_name(author), tip + scaled(11, 14), anchor::top_left, colour);
  }

  void add_frame(const TileRect& tiles, Colour colour, u8 fill) {
    const Rect area = on_screen(tiles);
    list_.AddRectFilled(im(area.min), im(area.max), im(colour.with_alpha(fill)));
    list_.AddRect(im(area.min), im(area.max), im(colour), 0, 0, scaled(1));
  }

 private:
  Rect on_screen(const TileRect& tiles) const {
    return {viewport_.to_screen(to_rect(tiles).min), viewport_.to_screen(to_rect(tiles).max)};
  }

  void add_tag(std::string_view text, Point at, Point pivot, Colour colour) {
    const Point size = text_size(text, Font::small) + scaled(10, 4);
    const Rect tag = Rect::at(glm::round(at - size * pivot), size);
    draw_plate(list_, tag, colour, scaled(3));
    draw_text(list_, text, tag.centre(), anchor::middle, theme::well, Font::small);
  }

  void add_ghosts(const Patch& patch) {
    const Colour ghost = render::colours::white.faded(0.75F);
    for (const auto& [index, object] : patch.objects.inserted) {
      context_.renderer.add_object(sprites_, object, viewport_, ghost);
      add_frame(footprint_of(object, context_.rules), theme::text.with_alpha(150), 0);
    }
    for (const auto& [index, start] : patch.starts.inserted)
      context_.renderer.add_base(sprites_, start, static_cast<sim::Seat>(index), viewport_, ghost);
    for (const auto& [index, trigger] : patch.triggers.inserted) {
      for (const TileRect* area : areas_of(trigger)) add_frame(*area, trigger_colour, 30);
    }
    if (context_.bench.tools.tool == Tool::move) return;
    for (const auto& [index, object] : patch.objects.removed)
      add_frame(footprint_of(object, context_.rules), render::colours::bad, 70);
    for (const auto& [index, start] : patch.starts.removed)
      add_frame(sim::base_tiles(context_.rules, start), render::colours::bad, 70);
    for (const auto& [index, trigger] : patch.triggers.removed) {
      for (const TileRect* area : areas_of(trigger)) add_frame(*area, render::colours::bad, 30);
    }
  }

  const Context& context_;
  const render::Viewport& viewport_;
  render::Pen pen_;
  render::Sprites& sprites_;
  ImDrawList& list_;
};

}  // namespace

void add_marks(const Context& context, const render::Texture* territory, render::Sprites& sprites) {
  Marker marker{context, sprites};
  if (context.switches.territory && territory != nullptr) marker.add_territory(*territory);
  if (context.switches.grid) marker.add_grid();
  if (context.switches.panels) {
    marker.add_axes();
    marker.add_triggers();
    marker.add_findings(context.report.survey.warnings, render::colours::caution);
    marker.add_findings(context.report.survey.problems, render::colours::bad);
    marker.add_starts();
  }
  if (const std::optional<TileRect>& selection = context.bench.selection())
    marker.add_frame(*selection, theme::accent, 30);
  marker.add_preview();
  if (!context.together) return;
  for (const Coauthor& author : context.together->authors) {
    if (author.id != context.together->self) marker.add_cursor(author);
  }
}

}  // namespace muster::app::editor
