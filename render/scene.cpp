#include "render/scene.hpp"

#include <utility>

#include "render/hazards.hpp"

namespace muster::render {
namespace {

// Apparent zooms.
constexpr float least_zoom_for_buildings = 6;
constexpr float least_zoom_for_units = 14;
/// Closer than this, every damaged unit shows its health.
constexpr float health_bar_zoom = 24;

constexpr float icons_built_each_tick = 1500;
/// Times the zoom. A tank covers about two points of the screen in that time, so it cannot stray far.
constexpr float longest_glide = 24;

/// From the top of the screen down, so that a roof covers what stands behind it.
auto drawing_order(const sim::EntityView& entity) { return std::pair{entity.position.y, entity.position.x}; }

bool is_standing(const sim::EntityView& entity) { return !entity.has(sim::trait::unfinished | sim::trait::planned); }

}  // namespace

Detail detail_at(const Viewport& viewport) {
  if (viewport.apparent_zoom() < least_zoom_for_buildings) return Detail::icons;
  return viewport.apparent_zoom() < least_zoom_for_units ? Detail::buildings : Detail::full;
}

void Scene::observe(const sim::PlayerView& view, std::span<const sim::Event> events) {
  outdated_ |= view.tick() <= tick_ || view.tick() >= tick_ + lasts_ || view.seat() != seat_;
  if (detail_ != Detail::full) return;
  for (const sim::Event& event : events) {
    if (event.kind == sim::EventKind::fired) traces_.note_firing(event.entity, std::min(event.tick, view.tick()));
  }
}

void Scene::build(const sim::PlayerView& view, const Viewport& viewport, Detail detail,
                  std::span<const sim::EntityId> selected) {
  const std::size_t crowd = detail == Detail::full ? 0 : layers_[Layer::hulls].size();
  zoom_ = viewport.apparent_zoom();
  lasts_ = 1 + static_cast<sim::Tick>(
                   std::min(static_cast<float>(crowd) / icons_built_each_tick, longest_glide / std::max(zoom_, 2.5F)));
  const Pen pen{*kit_->atlas, zoom_};
  area_ = viewport.area().grown(pen.points(48));
  detail_ = detail;
  seat_ = view.seat();
  tick_ = view.tick();
  outdated_ = false;
  ++builds_;
  for (const sim::EntityId id : selected) selected_in_[id] = builds_;

  layers_.clear();
  structures_.clear();
  if (detail != Detail::icons) {
    for (const sim::TileRect& hazard : hazards_of(view.map())) {
      if (hazard.box().overlaps(to_box(area_))) Figures{*kit_, view, layers_}.add_hazard(hazard);
    }
  }
  detail == Detail::full ? gather_figures(view, pen) : gather_icons(view, viewport);
  add_structures(view, pen);
  add_start_flags(view, pen);
}

bool Scene::suits(const Viewport& viewport) const {
  return !outdated_ && area_.contains(viewport.area()) && std::abs(viewport.apparent_zoom() / zoom_ - 1) < 0.05F &&
         detail_at(viewport) == detail_;
}

void Scene::add_start_flags(const sim::PlayerView& view, const Pen& pen) {
  const sim::Setup& setup = view.setup();
  if (setup.mode == sim::Mode::scenario) return;
  for (std::size_t seat = 0; seat < setup.seats.size(); ++seat) {
    const sim::Tile start = view.map().starts[setup.seats[seat].start];
    const Point at = to_point(sim::corner_of(start));
    if (!area_.contains(at) || view.visibility(start) != sim::Visibility::unexplored) continue;
    layers_[Layer::structures].push_back(pen.flag(at, kit_->seat_colours[seat]));
  }
}

void Scene::gather_icons(const sim::PlayerView& view, const Viewport& viewport) {
  // Icons shrink more slowly than the map does.
  const float icon_size = (4.6F + 0.42F * viewport.apparent_zoom()) / viewport.apparent_zoom();
  icons_.for_each_shown(view, area_, icon_size, [&](const sim::EntityView& entity) {
    const bool unit = entity.has(sim::trait::unit);
    if (!unit && detail_ == Detail::buildings) {
      structures_.push_back(entity);
      return;
    }
    Sprite icon = icons_.icon_of(view, entity, icon_size, lasts_);
    icon.frame = is_selected(entity.id) ? 1 : 0;
    const bool large = icon.half_size.x > icon_size * 0.6F;
    layers_[!unit ? Layer::structures : large ? Layer::turrets : Layer::hulls].push_back(icon);
  });
}

void Scene::gather_figures(const sim::PlayerView& view, const Pen& pen) {
  Figures figures{*kit_, view, layers_};
  const auto add_unit = [&](const sim::EntityView& unit) {
    figures.add_unit(unit, traces_.follow(unit, tick_));
    add_marks(view, pen, unit);
  };
  fliers_.clear();
  // Barrels, shadows and smoke reach in from beyond the area.
  view.for_each_in(to_box(area_.grown(2)), [&](const sim::EntityView& entity) {
    if (!entity.has(sim::trait::unit)) {
      structures_.push_back(entity);
    } else {
      entity.has(sim::trait::flies) ? fliers_.push_back(entity) : add_unit(entity);
    }
  });
  // Fliers overlap, so they need an order that does not change as they move.
  std::ranges::sort(fliers_, {}, &sim::EntityView::id);
  std::ranges::for_each(fliers_, add_unit);
}

void Scene::add_structures(const sim::PlayerView& view, const Pen& pen) {
  Figures figures{*kit_, view, layers_};
  std::ranges::sort(structures_, {}, drawing_order);
  for (const sim::EntityView& structure : structures_) {
    if (!kit_->looks[structure.type].link || !is_standing(structure)) continue;
    const auto neighbour = [&](i32 right, i32 down) -> const sim::EntityView* {
      const sim::Vec2 at =
          structure.position + sim::corner_of({right, down}) * view.rules().types[structure.type].footprint;
      const auto found = std::ranges::lower_bound(structures_, std::pair{at.y, at.x}, {}, drawing_order);
      const bool joins = found != structures_.end() && found->position == at && found->type == structure.type;
      return joins && is_standing(*found) ? &*found : nullptr;
    };
    for (const sim::Tile step : {sim::Tile{1, 0}, sim::Tile{0, 1}, sim::Tile{1, 1}, sim::Tile{-1, 1}}) {
      const bool joined_round_the_corner =
          step.x != 0 && step.y != 0 && (neighbour(step.x, 0) != nullptr || neighbour(0, 1) != nullptr);
      const sim::EntityView* other = neighbour(step.x, step.y);
      if (other != nullptr && !joined_round_the_corner) figures.add_link(structure, *other);
    }
  }
  for (const sim::EntityView& structure : structures_) {
    figures.add_structure(structure, traces_.follow(structure, tick_));
    add_marks(view, pen, structure);
  }
}

void Scene::add_marks(const sim::PlayerView& view, const Pen& pen, const sim::EntityView& entity) {
  const bool selected = is_selected(entity.id);
  const bool unit = entity.has(sim::trait::unit);
  if (selected) {
    const Colour colour = view.is_enemy(entity.seat()) ? colours::bad : colours::good;
    layers_[unit ? Layer::ground_marks : Layer::bars].push_back(pen.outline(view, entity, colour.faded(0.8F)));
  }
  if (!entity.has(sim::trait::harmable) || entity.has(sim::trait::planned) || entity.remembered) return;

  const sim::EntityType& type = view.rules().types[entity.type];
  const float radius = to_float(type.radius);
  const float thickness = pen.points(unit ? 1.4F + zoom_ / 64 : 2 + zoom_ / 32);
  const float half_width = radius * (unit ? 0.9F : 0.7F);
  Rect bar =
      Rect::at(to_point(entity.position) - Point{half_width, radius * 1.1F + 0.18F}, {2 * half_width, thickness});
  const auto add_bar = [&](float share, Colour colour) {
    Sprites& bars = layers_[Layer::bars];
    bars.push_back(following(view, entity, pen.box(bar.grown(pen.points(0.8F)), colours::black.faded(0.6F))));
    bars.push_back(following(view, entity, pen.box({bar.min, bar.lerp({share, 1})}, colour)));
    bar = Rect::at(bar.min + Point{0, thickness + pen.points(1.6F)}, bar.size());
  };
  const float health = std::min(static_cast<float>(entity.health) / static_cast<float>(type.health), 1.0F);
  if (health < 1 ? selected || !unit || zoom_ >= health_bar_zoom : selected && !unit)
    add_bar(health, health_colour(health));
  if (!unit && entity.progress > sim::Fixed{}) add_bar(to_float(entity.progress), colours::info);
}

}  // namespace muster::render
