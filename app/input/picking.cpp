#include "app/input/picking.hpp"

namespace muster::app {
namespace {

std::vector<sim::EntityId> own_entities_that(const sim::PlayerView& view, auto&& wanted) {
  std::vector<sim::EntityId> found;
  if (!view.seat()) return found;
  view.for_each_own([&](const sim::EntityView& entity) {
    if (wanted(entity)) found.push_back(entity.id);
  });
  return found;
}

Point drawn_place(const sim::EntityView& entity, float blend) {
  return render::to_point(entity.position) - render::to_point(entity.moved) * (1 - blend);
}

void for_each_drawn_in(const sim::PlayerView& view, const Rect& area, float blend, auto&& visit) {
  constexpr float longest_move = 0.5F;
  view.for_each_in(render::to_box(area.grown(longest_move)), [&](const sim::EntityView& entity) {
    const Point place = drawn_place(entity, blend);
    const Point gap = glm::abs(area.clamp(place) - place);
    const float distance = entity.has(sim::trait::unit) ? glm::length(gap) : std::max(gap.x, gap.y);
    if (distance <= render::to_float(view.rules().types[entity.type].radius)) visit(entity);
  });
}

}  // namespace

std::optional<sim::EntityView> entity_at(const sim::PlayerView& view, Point place, float slack, float blend) {
  std::optional<sim::EntityView> best;
  const auto rank = [&](const sim::EntityView& entity) {
    return std::pair{!entity.has(sim::trait::unit), glm::distance(drawn_place(entity, blend), place)};
  };
  for_each_drawn_in(view, Rect::around(place, Point{slack}), blend, [&](const sim::EntityView& entity) {
    if (!best || rank(entity) < rank(*best)) best = entity;
  });
  return best;
}

std::vector<sim::EntityId> entities_in(const sim::PlayerView& view, const Rect& area, float blend) {
  std::vector<sim::EntityId> units;
  std::vector<sim::EntityId> buildings;
  std::vector<sim::EntityId> other;
  for_each_drawn_in(view, area, blend, [&](const sim::EntityView& entity) {
    if (is_own(view, entity)) {
      (entity.has(sim::trait::unit) ? units : buildings).push_back(entity.id);
    } else {
      other = {entity.id};
    }
  });
  if (!units.empty()) return units;
  return buildings.empty() ? other : buildings;
}

std::vector<sim::EntityId> entities_like(const sim::PlayerView& view, const sim::EntityView& model, const Rect& area) {
  std::vector<sim::EntityId> found;
  view.for_each_in(render::to_box(area), [&](const sim::EntityView& entity) {
    if (entity.seat() == model.seat() && entity.type == model.type) found.push_back(entity.id);
  });
  return found;
}

std::vector<sim::EntityId> whole_army(const sim::PlayerView& view) {
  return own_entities_that(view, [](const sim::EntityView& entity) {
    return entity.has(sim::trait::unit) && entity.has(sim::trait::armed) && !entity.has(sim::trait::worker);
  });
}

std::vector<sim::EntityId> idle_workers(const sim::PlayerView& view) {
  std::vector<sim::EntityId> idle = own_entities_that(view, [](const sim::EntityView& entity) {
    return entity.has(sim::trait::worker) && entity.order == sim::OrderKind::stop;
  });
  std::ranges::sort(idle);
  return idle;
}

std::vector<sim::EntityId> factories(const sim::PlayerView& view) {
  const std::vector<sim::EntityType>& types = view.rules().types;
  return own_entities_that(view, [&](const sim::EntityView& entity) {
    return entity.has(sim::trait::building) && !entity.has(sim::trait::unfinished) &&
           std::ranges::any_of(types[entity.type].makes,
                               [&](sim::TypeId made) { return types[made].weapon.has_value(); });
  });
}

Point base_place(const sim::PlayerView& view, std::size_t index) {
  const std::vector<sim::EntityId> depots =
      own_entities_that(view, [&](const sim::EntityView& entity) { return view.rules().types[entity.type].depot; });
  if (depots.empty()) return home_area(view).centre();
  return render::to_point(view.find(depots[index % depots.size()])->position);
}

Rect home_area(const sim::PlayerView& view) {
  std::optional<Rect> depot;
  std::optional<Rect> all;
  if (view.seat()) {
    view.for_each_own([&](const sim::EntityView& entity) {
      const Point at = render::to_point(entity.position);
      if (!depot && view.rules().types[entity.type].depot) depot = Rect{at, at};
      all = all ? Rect{glm::min(all->min, at), glm::max(all->max, at)} : Rect{at, at};
    });
  }
  return depot.value_or(all.value_or(render::to_rect(view.map().bounds())));
}

}  // namespace muster::app
