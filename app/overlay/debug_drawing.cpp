#include "app/overlay/debug_drawing.hpp"

namespace muster::app {
namespace {

constexpr std::size_t most_drawn_paths = 300;

void draw_node(render::Sprites& marks, const render::Pen& pen, const sim::Quadtree& tree, sim::Quadtree::Node node,
               const sim::Box& area) {
  if (tree.items_in(node).empty() || !node.tiles().box().overlaps(area)) return;
  const render::Rect square = render::to_rect(node.tiles());
  pen.add_rectangle(marks, square, render::colours::info.faded(0.6F));
  if (node.level == 0 || square.size().x < pen.points(16)) return;
  for (int quarter = 0; quarter < 4; ++quarter) draw_node(marks, pen, tree, node.child(quarter), area);
}

void draw_path(render::Sprites& marks, const render::Pen& pen, const sim::World& world, sim::Row row) {
  sim::Vec2 from = world.entities.position[row];
  const auto line_to = [&](sim::Vec2 to, render::Colour colour) {
    marks.push_back(pen.line(render::to_point(from), render::to_point(to), 1.2F, colour.faded(0.6F)));
    from = to;
  };
  line_to(world.entities.via[row], render::colours::white);
  for (sim::u32 leg = world.entities.leg[row]; leg != sim::no_link;
       leg = world.waypoints.is_last(leg) ? sim::no_link : leg + 1) {
    line_to(world.waypoints.point(leg, world.entities.lane[row]), render::colours::caution);
  }
  line_to(world.entities.goal[row], render::colours::good);
}

std::optional<render::Colour> passability_colour(const sim::Passability& passability, sim::Tile tile) {
  if (!passability.open(tile)) return render::colours::bad;
  const auto opens = [&](sim::Tile offset) { return passability.open(sim::Girth::wide, tile - offset); };
  if (opens({0, 0}) || opens({1, 0}) || opens({0, 1}) || opens({1, 1})) return std::nullopt;
  return render::colours::caution;
}

}  // namespace

void draw_quadtree(render::Sprites& marks, const render::Pen& pen, const sim::World& world, const render::Rect& area) {
  draw_node(marks, pen, world.tree, world.tree.root(), render::to_box(area));
}

void draw_paths(render::Sprites& marks, const render::Pen& pen, const sim::World& world, const render::Rect& area) {
  std::vector<sim::Row> walkers;
  world.tree.for_each_in(render::to_box(area), 0, [&](const sim::Quadtree::Item& item) {
    if ((world.entities.gait[item.row] & sim::gait::walking) != 0) walkers.push_back(item.row);
  });
  const std::size_t stride = walkers.size() / most_drawn_paths + 1;
  for (const sim::Row row : walkers) {
    if (row % stride == 0) draw_path(marks, pen, world, row);
  }
}

void draw_passability(render::Sprites& marks, const render::Pen& pen, const sim::World& world,
                      const render::Rect& area) {
  const render::PixelSize first{area.min};
  const render::PixelSize end{area.max + 1.0F};
  const sim::TileRect tiles = sim::TileRect{first.x, first.y, end.x, end.y}.clipped_to(world.map().bounds());
  for (int y = tiles.top; y < tiles.bottom; ++y) {
    // One box for each run of like tiles.
    for (int left = tiles.left, right = left; left < tiles.right; left = right) {
      const std::optional<render::Colour> colour = passability_colour(*world.passability, {left, y});
      while (right < tiles.right && passability_colour(*world.passability, {right, y}) == colour) ++right;
      if (colour) marks.push_back(pen.box(render::to_rect(sim::TileRect{left, y, right, y + 1}), colour->faded(0.4F)));
    }
  }
}

}  // namespace muster::app
