#include "app/hud/panels.hpp"

namespace muster::app {
namespace {

void explain_sites(const sim::PlayerView& view, std::span<const Site> sites) {
  const auto allowed = std::ranges::count(sites, sim::Refusal::none, &Site::refusal);
  if (sites.size() == 1 && allowed == 1) return;
  const Tooltip tooltip;
  const sim::EntityType& type = view.rules().types[sites.back().type];
  if (allowed > 0) label(tr("hud.row_price", allowed, display_name(type.name), count_text(allowed * type.cost)));
  if (sites.back().refusal != sim::Refusal::none) label(refusal_text(sites.back().refusal), render::colours::bad);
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
  explain_sites(view, sites);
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
  for (const Selection::TypeCount& stack : selection.census()) {
    const std::optional<sim::OrderKind> kind = order_by_context(hud.view(), selection.members()[stack.first], hovered);
    if (kind && kind != sim::OrderKind::move) return kind;
  }
  return std::nullopt;
}

Cursor cursor_for(sim::OrderKind kind) {
  switch (kind) {
    case sim::OrderKind::attack:
    case sim::OrderKind::attack_move: return Cursor::attack;
    case sim::OrderKind::gather: return Cursor::gather;
    case sim::OrderKind::repair: return Cursor::repair;
    default: return Cursor::move;
  }
}

void add_hover(render::Sprites& marks, const render::Pen& pen, const HudContext& hud) {
  const std::optional<sim::EntityView> hovered = hud.controller.hovered();
  if (hovered) {
    const Colour colour = hud.view().is_enemy(hovered->seat()) ? render::colours::bad : render::colours::white;
    marks.push_back(pen.outline(hud.view(), *hovered, colour.faded(0.6F)));
  }
  if (const std::optional<sim::OrderKind> kind = pointed_order(hud, hovered)) {
    const bool fits = !hud.controller.waiting() || order_as_aimed(hud.view(), *kind, hovered);
    hud.shell.show_cursor(fits ? cursor_for(*kind) : Cursor::refused);
  }
}

}  // namespace

void show_pointer(const HudContext& hud) {
  const Controller& controller = hud.controller;
  const render::Pen pen = hud.pen();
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
