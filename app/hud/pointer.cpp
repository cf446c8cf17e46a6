#include "app/hud/panels.hpp"
#include "app/hud/words.hpp"

namespace muster::app {
namespace {

void show_hint(std::string_view text, Colour colour) {
  const Tooltip tooltip;
  label(text, colour);
}

void add_ghosts(render::Sprites& marks, const render::Pen& pen, const HudContext& hud, std::span<const Site> sites) {
  const sim::PlayerView& view = hud.view();
  for (const Site& site : sites) {
    const bool allowed = site.refusal == sim::Refusal::none;
    const Rect area = render::to_rect(site.tiles);
    marks.push_back(pen.box(area, (allowed ? render::colours::good : render::colours::bad).faded(0.4F)));
    render::add_figure(marks, hud.renderer.look(site.type),
                       {.at = area.centre(),
                        .half_size = area.size() / 2.0F,
                        .tint = (allowed ? render::colours::white : render::colours::bad).faded(0.65F),
                        .team = render::seat_colour(view.setup(), *view.seat())});
  }
  const Site& last = sites.back();
  const sim::Stats& stats = view.stats(*view.seat(), last.type);
  if (stats.range > sim::Fixed{}) {
    pen.add_circle(marks, render::to_rect(last.tiles).centre(), render::to_float(stats.range + stats.radius),
                   render::colours::white.faded(0.6F));
  }
  if (last.refusal != sim::Refusal::none) show_hint(refusal_text(last.refusal), render::colours::bad);
}

/// Dots along it stand for the units.
void add_formation(render::Sprites& marks, const render::Pen& pen, Point from, Point to, std::size_t units,
                   Colour colour) {
  marks.push_back(pen.line(from, to, 2, colour));
  const float gaps = std::clamp(std::floor(glm::distance(from, to) / pen.points(16)), 1.0F,
                                static_cast<float>(std::max<std::size_t>(units, 2) - 1));
  for (int i = 0; i <= static_cast<int>(gaps); ++i) {
    marks.push_back(pen.ring(glm::mix(from, to, static_cast<float>(i) / gaps), pen.points(5), colour));
  }
}

void add_marker(render::Sprites& marks, const render::Pen& pen, const OrderMarker& marker, std::size_t units) {
  const float left = std::max(1 - marker.age_seconds / Controller::marker_seconds, 0.0F);
  const Colour colour = render::order_colour(marker.kind).faded(std::sqrt(left));
  if (marker.line_end) {
    add_formation(marks, pen, marker.place, *marker.line_end, units, colour);
    return;
  }
  marks.push_back(pen.ring(marker.place, pen.points(6 + 16 * left * left), colour));
  marks.push_back(pen.ring(marker.place, pen.points(4), colour));
}

/// The order that a click would give, where that is more than a plain move.
std::optional<sim::OrderKind> pointed_order(const HudContext& hud, const std::optional<sim::EntityView>& hovered) {
  if (const std::optional<card::Effect> waiting = hud.controller.waiting()) {
    const auto* give = std::get_if<card::Give>(&*waiting);
    return give != nullptr ? give->kind : sim::OrderKind::move;
  }
  const Selection& selection = hud.controller.selection();
  if (!selection.is_commandable()) return std::nullopt;
  const std::optional<sim::OrderKind> kind = order_by_context(hud.view(), selection.members().front(), hovered);
  return kind == sim::OrderKind::move ? std::nullopt : kind;
}

void add_hover(render::Sprites& marks, const render::Pen& pen, const HudContext& hud) {
  const std::optional<sim::EntityView> hovered = hud.controller.hovered();
  if (hovered) {
    const Colour colour = hud.view().is_enemy(hovered->seat()) ? render::colours::bad : render::colours::white;
    marks.push_back(pen.outline(hud.view(), *hovered, colour.faded(0.6F)));
  }
  const std::optional<sim::OrderKind> kind = pointed_order(hud, hovered);
  if (!kind || !ImGui::IsMousePosValid()) return;
  const Rect badge = Rect::at(from_im(ImGui::GetMousePos()) + scaled(14, 14), scaled(22, 22));
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddCircleFilled(im(badge.centre()), scaled(16), im(theme::panel));
  draw_picture(list, hud.renderer.symbol(caption_of(*kind).symbol), badge, render::order_colour(*kind));
}

}  // namespace

void show_pointer(const HudContext& hud) {
  const Controller& controller = hud.controller;
  const render::Pen pen{hud.renderer.atlas(), hud.camera.viewport().zoom};
  const std::size_t units = controller.selection().ids().size();
  render::Sprites& marks = hud.marks;
  for (const OrderMarker& marker : controller.markers()) add_marker(marks, pen, marker, units);

  if (const std::optional<Rect> box = controller.selection_box()) {
    marks.push_back(pen.box(*box, render::colours::good.faded(0.12F)));
    pen.add_rectangle(marks, *box, render::colours::good);
  } else if (const auto line = controller.formation_line()) {
    const Colour colour = render::order_colour(pointed_order(hud, std::nullopt).value_or(sim::OrderKind::move));
    add_formation(marks, pen, line->first, line->second, units, colour);
  } else if (!ImGui::GetIO().WantCaptureMouse) {
    const std::vector<Site> sites = controller.sites();
    sites.empty() ? add_hover(marks, pen, hud) : add_ghosts(marks, pen, hud, sites);
  }
}

}  // namespace muster::app
