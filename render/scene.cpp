#include "render/scene.hpp"

#include <utility>

namespace muster::render {
namespace {

constexpr Colour remembered_tint = Colour::rgb(0x848a99);
/// Closer than this, every damaged unit shows its health.
constexpr float health_bar_zoom = 20;

}  // namespace

Scene::Scene(const sim::Setup& setup, const Atlas& atlas, float least_icon_size)
    : atlas_(&atlas),
      looks_(looks_of(*setup.rules, atlas)),
      site_(atlas["site"]),
      cargo_(atlas["cargo"]),
      least_icon_size_(least_icon_size),
      pen_(atlas, zoom_) {
  for (sim::Seat seat = 0; seat <= sim::neutral_seat; ++seat) seat_colours_[seat] = seat_colour(setup, seat);
}

void Scene::build(const sim::PlayerView& view, const Viewport& viewport, std::span<const sim::EntityId> selected) {
  zoom_ = viewport.zoom;
  pen_ = Pen{*atlas_, zoom_};
  area_ = viewport.area().grown(pen_.points(48));
  ++builds_;
  for (Sprites& layer : layers_) layer.clear();
  for (const sim::EntityId id : selected) trace_of(id).selected_in = builds_;
  add_start_flags(view);
  if (zoom_ < icon_zoom) {
    add_icons(view);
    return;
  }

  fliers_.clear();
  // Barrels and shadows reach in from beyond the area.
  view.for_each_in(to_box(area_.grown(1.5F)), [&](const sim::EntityView& entity) {
    entity.has(sim::trait::flies) ? fliers_.push_back(entity) : add_entity(view, entity);
  });
  // Fliers overlap, so they need an order that does not change as they move.
  std::ranges::sort(fliers_, {}, &sim::EntityView::id);
  for (const sim::EntityView& flier : fliers_) add_entity(view, flier);
}

bool Scene::suits(const Viewport& viewport) const {
  return area_.contains(viewport.area()) && std::abs(viewport.zoom / zoom_ - 1) < 0.05F &&
         (viewport.zoom < icon_zoom) == (zoom_ < icon_zoom);
}

Scene::Trace& Scene::trace_of(sim::EntityId id) {
  std::vector<Trace>& traces = traces_[id.seat()];
  if (id.slot() >= traces.size()) traces.resize(id.slot() + 1);
  return traces[id.slot()];
}

const Scene::Trace& Scene::follow_turning(const sim::EntityView& entity, sim::Tick tick) {
  Trace& trace = trace_of(entity.id);
  if (trace.id == entity.id && trace.tick == tick) return trace;
  const bool seen_last_tick = trace.id == entity.id && trace.tick + 1 == tick;
  const auto turn = [&](sim::Angle from, sim::Angle to) {
    return static_cast<i16>(seen_last_tick ? to.raw - from.raw : 0);
  };
  trace = {.id = entity.id,
           .tick = tick,
           .selected_in = trace.selected_in,
           .facing = entity.facing,
           .aim = entity.aim,
           .facing_turn = turn(trace.facing, entity.facing),
           .aim_turn = turn(trace.aim, entity.aim)};
  return trace;
}

void Scene::add_start_flags(const sim::PlayerView& view) {
  const sim::Setup& setup = view.setup();
  if (setup.mode == sim::Mode::scenario) return;
  for (std::size_t seat = 0; seat < setup.seats.size(); ++seat) {
    const sim::Tile start = view.map().starts[setup.seats[seat].start];
    const Point at = to_point(sim::corner_of(start));
    if (!area_.contains(at) || view.visibility(start) != sim::Visibility::unexplored) continue;
    (*this)[Layer::structures].push_back(pen_.flag(at, seat_colours_[seat]));
  }
}

void Scene::add_icons(const sim::PlayerView& view) {
  // One unit stands for all in its cell, so the screen bounds the number of icons however large the armies are.
  const float cell_side = pen_.points(least_icon_size_ * 0.6F);
  const Point origin = glm::floor(area_.min / cell_side);
  const PixelSize cells{area_.size() / cell_side + 3.0F};
  icon_cells_.assign(static_cast<std::size_t>(cells.x) * cells.y, 0);

  view.for_each([&](const sim::EntityView& entity) {
    const Point at = to_point(entity.position);
    if (!area_.contains(at)) return;
    const bool unit = entity.has(sim::trait::unit);
    if (unit) {
      const PixelSize cell{at / cell_side - origin};
      if (std::exchange(icon_cells_[cell.y * cells.x + cell.x], 1) != 0) return;
    }
    const Look& look = looks_[entity.type];
    Sprite icon{.at = at,
                .half_size = Point{std::max(look.half_size * (unit ? 1 : 1.15F), pen_.points(least_icon_size_ / 2))},
                .picture = look.icon,
                .team = entity.ore > 0 && !unit ? colours::caution : seat_colours_[entity.seat()]};
    if (entity.remembered) icon.tint = remembered_tint;
    if (entity.has(sim::trait::planned)) icon.tint = colours::white.faded(0.4F);
    icon = following(view, entity, icon);
    (*this)[unit ? Layer::hulls : Layer::structures].push_back(icon);
    if (trace_of(entity.id).selected_in != builds_) return;
    icon.half_size += pen_.points(2.2F);
    icon.team = colours::white;
    (*this)[Layer::ground_marks].push_back(icon);
  });
}

void Scene::add_entity(const sim::PlayerView& view, const sim::EntityView& entity) {
  const Look& look = looks_[entity.type];
  const Trace& trace = follow_turning(entity, view.tick());
  const bool selected = trace.selected_in == builds_;
  const bool unit = entity.has(sim::trait::unit);
  if (selected) {
    const Colour colour = view.is_enemy(entity.seat()) ? colours::bad : colours::good;
    (*this)[Layer::ground_marks].push_back(pen_.outline(view, entity, colour.faded(0.85F)));
  }
  add_bars(view, entity, selected);

  Sprite body = following(view, entity,
                          {.at = to_point(entity.position),
                           .half_size = Point{look.half_size},
                           .heading = unit ? entity.facing : sim::Angle{},
                           .turn = unit ? trace.facing_turn : i16{0},
                           .picture = look.body,
                           .height = look.height,
                           .tint = entity.remembered ? remembered_tint : colours::white,
                           .team = seat_colours_[entity.seat()]});
  if (entity.has(sim::trait::unfinished | sim::trait::planned)) {
    add_unfinished(entity, body);
    return;
  }
  const sim::EntityType& type = view.rules().types[entity.type];
  if (type.ore > 0)
    body.half_size *= 0.65F + 0.45F * std::min(static_cast<float>(entity.ore) / static_cast<float>(type.ore), 1.0F);

  const bool flies = entity.has(sim::trait::flies);
  (*this)[flies ? Layer::air : unit ? Layer::hulls : Layer::structures].push_back(body);
  Sprite child = body;
  child.height = 0;
  Sprites& children = (*this)[flies ? Layer::air : Layer::turrets];
  if (unit && entity.ore > 0) {
    child.picture = cargo_;
    children.push_back(child);
  }
  if (look.turret) {
    child.picture = *look.turret;
    child.heading = entity.aim;
    child.turn = trace.aim_turn;
    children.push_back(child);
  }
}

void Scene::add_unfinished(const sim::EntityView& entity, Sprite body) {
  body.height = 0;
  if (entity.has(sim::trait::planned)) {
    body.tint = colours::info.faded(0.45F);
    add_figure((*this)[Layer::ground_marks], looks_[entity.type], body);
    return;
  }
  Sprite site = body;
  site.picture = site_;
  (*this)[Layer::structures].push_back(site);
  const float progress = to_float(entity.progress);
  body.half_size *= 0.7F + 0.25F * progress;
  body.tint = body.tint.faded(0.25F + 0.7F * progress);
  (*this)[Layer::structures].push_back(body);
}

void Scene::add_bars(const sim::PlayerView& view, const sim::EntityView& entity, bool selected) {
  if (!entity.has(sim::trait::harmable) || entity.has(sim::trait::planned) || entity.remembered) return;
  const sim::EntityType& type = view.rules().types[entity.type];
  const float radius = to_float(type.radius);
  const bool unit = entity.has(sim::trait::unit);
  const float thickness = pen_.points(unit ? 2 + zoom_ / 64 : 4);
  Rect bar =
      Rect::at(to_point(entity.position) - Point{radius, radius + (unit ? 0.25F : 0.1F)}, {2 * radius, thickness});

  const auto add_bar = [&](float share, Colour colour) {
    Sprites& above = (*this)[Layer::above];
    above.push_back(following(view, entity, pen_.box(bar.grown(pen_.points(1)), colours::black.faded(0.6F))));
    above.push_back(following(view, entity, pen_.box({bar.min, bar.lerp({share, 1})}, colour)));
    bar = Rect::at(bar.min + Point{0, thickness + pen_.points(1)}, bar.size());
  };
  const float health = std::min(static_cast<float>(entity.health) / static_cast<float>(type.health), 1.0F);
  if (health < 1 ? selected || !unit || zoom_ >= health_bar_zoom : selected && !unit)
    add_bar(health, health_colour(health));
  if (!unit && entity.progress > sim::Fixed{}) add_bar(to_float(entity.progress), colours::info);
}

}  // namespace muster::render
