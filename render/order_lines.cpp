#include "render/order_lines.hpp"

namespace muster::render {
namespace {

/// More lines than this would hide the units.
constexpr std::size_t most_order_lines = 14;
constexpr std::size_t most_range_rings = 4;

bool has_goal(sim::OrderKind kind) {
  return kind != sim::OrderKind::stop && kind != sim::OrderKind::hold && kind <= sim::last_player_order;
}

void add_route(Sprites& sprites, const Pen& pen, const sim::PlayerView& view, const sim::EntityView& entity) {
  Point from = to_point(entity.position);
  const auto add_leg = [&](const sim::Task& task) {
    const Point to = to_point(task.goal);
    sprites.push_back(pen.line(from, to, 1.4F, order_colour(task.kind).faded(0.4F)));
    from = to;
  };
  if (entity.has(sim::trait::unit)) {
    for (const sim::Task& task : view.tasks(entity.id)) {
      if (!has_goal(task.kind)) continue;
      add_leg(task);
      sprites.push_back(pen.ring(from, pen.points(4), order_colour(task.kind)));
    }
  } else if (const std::optional<sim::Task> rally = view.rally(entity.id)) {
    add_leg(*rally);
    sprites.push_back(pen.flag(from, order_colour(rally->kind)));
  }
}

void add_range(Sprites& sprites, const Pen& pen, const sim::PlayerView& view, const sim::EntityView& entity) {
  const sim::Stats& stats = view.stats(entity.seat(), entity.type);
  if (stats.range < sim::Fixed::whole(1)) return;
  const std::size_t first = sprites.size();
  pen.add_circle(sprites, to_point(entity.position), to_float(stats.range + stats.radius), colours::bad.faded(0.45F));
  for (Sprite& segment : std::span{sprites}.subspan(first)) segment = following(view, entity, segment);
}

}  // namespace

void add_order_lines(Sprites& sprites, const Pen& pen, const sim::PlayerView& view,
                     std::span<const sim::EntityId> selected) {
  const std::size_t stride = selected.size() / most_order_lines + 1;
  for (std::size_t i = 0; i < selected.size(); i += stride) {
    const std::optional<sim::EntityView> entity = view.find(selected[i]);
    if (!entity) continue;
    add_route(sprites, pen, view, *entity);
    if (selected.size() <= most_range_rings) add_range(sprites, pen, view, *entity);
  }
}

}  // namespace muster::render
