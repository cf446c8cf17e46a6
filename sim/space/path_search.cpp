#include "sim/space/path_search.hpp"

#include <functional>

namespace muster::sim {
namespace {

/// A diagonal scan looks to both sides at this many stops before it waits its turn in the frontier. Fewer would
/// cost more heap work; more would scan ground that leads away from the goal.
constexpr i32 stops_per_scan = 6;
constexpr std::size_t fewest_cells = 1024;
constexpr u64 no_key = ~u64{0};

u32 node_key(Tile node) { return static_cast<u32>(node.y << 16 | node.x); }

Tile unit_step(Tile offset) { return {std::clamp(offset.x, -1, 1), std::clamp(offset.y, -1, 1)}; }

/// Adds `node` to a path, in place of the last corner if that is no turn.
void extend_path(std::vector<Tile>& corners, Tile node) {
  const std::size_t size = corners.size();
  if (node == corners.back()) return;
  if (size >= 2 && unit_step(node - corners.back()) == unit_step(corners.back() - corners[size - 2]))
    corners.pop_back();
  corners.push_back(node);
}

}  // namespace

PathResult PathSearch::run(Tile start, u32 work_limit, std::vector<Tile>& corners) {
  ++scratch_.search_;
  scratch_.visits_.clear();
  scratch_.frontier_.clear();
  // The first scans go round from the goal's side, so that ties favour no point of the compass.
  const auto toward_goal = std::ranges::find(compass_steps, unit_step(goal_ - start)) - compass_steps.begin();
  arrive(start, 0, static_cast<Compass>(toward_goal % 8));

  u32 work = 0;
  for (u32 known = 0;;) {
    const u64 key = choose_next(known);
    if (key == no_key) break;
    known = static_cast<u32>(scratch_.visits_.size());
    current_ = ~static_cast<u32>(key);
    const Visit visit = scratch_.visits_[current_];
    if (visit.beaten) continue;
    if (visit.node == goal_) {
      trace(corners);
      return {true, work};
    }
    if (work == work_limit) break;
    ++work;
    expand(visit);
  }
  return {false, work};
}

void PathSearch::expand(const Visit& visit) {
  const auto& [node, cost, parent, way, beaten] = visit;
  if (current_ == 0) {
    for (i32 eighths = 1; eighths <= 8; ++eighths) {
      const Compass outward = turned(way, eighths);
      is_diagonal(outward) ? scan_diagonal(node, cost, outward) : scan_straight(node, cost, outward);
    }
  } else if (is_diagonal(way)) {
    scan_straight(node, cost, turned(way, -1));
    scan_straight(node, cost, turned(way, 1));
    scan_diagonal(node, cost, way);
  } else {
    scan_straight(node, cost, way);
    for (const i32 hand : {-1, 1}) {
      const bool passed_corner = jumps_.can_step(node, turned(way, 2 * hand)) &&  //
                                 !jumps_.can_step(node, turned(way, 3 * hand));
      if (!passed_corner) continue;
      scan_straight(node, cost, turned(way, 2 * hand));
      scan_diagonal(node, cost, turned(way, hand));
    }
  }
}

inline void PathSearch::scan_straight(Tile node, i32 cost, Compass way) {
  const Tile step = step_of(way);
  const Tile to_goal = goal_ - node;
  if (to_goal.x * step.y == to_goal.y * step.x) {
    const i32 ahead = to_goal.x * step.x + to_goal.y * step.y;
    if (ahead > 0 && ahead <= jumps_.straight_run(node, way)) return arrive(goal_, cost + ahead * straight_cost, way);
  }
  if (!jumps_.meets_jump_point(node, way)) return;
  const i32 steps = jumps_.straight_run(node, way);
  arrive(node + step_of(way, steps), cost + steps * straight_cost, way);
}

void PathSearch::scan_diagonal(Tile node, i32 cost, Compass way) {
  const Tile step = step_of(way);
  for (i32 stop = 1; jumps_.can_step(node, way); ++stop) {
    i32 steps = jumps_.diagonal_run(node, way);
    const i32 to_goal_line = std::min((goal_.x - node.x) * step.x, (goal_.y - node.y) * step.y);
    if (to_goal_line > 0) steps = std::min(steps, to_goal_line);
    node = node + step_of(way, steps);
    cost += steps * diagonal_cost;
    if (node == goal_ || stop == stops_per_scan) return arrive(node, cost, way);
    scan_straight(node, cost, turned(way, -1));
    scan_straight(node, cost, turned(way, 1));
  }
}

void PathSearch::arrive(Tile node, i32 cost, Compass way) {
  auto& visits = scratch_.visits_;
  if (visits.size() * 4 >= scratch_.cells_.size()) grow_cells();
  PathScratch::Cell& cell = cell_of(node);
  if (cell.search == scratch_.search_) {
    if (visits[cell.visit].cost <= cost) return;
    visits[cell.visit].beaten = true;
  }
  cell = {scratch_.search_, node_key(node), static_cast<u32>(visits.size())};
  visits.push_back({node, cost, current_, way, false});
  // A search spends most of its time waiting for these two large tables.
  landmarks_.prefetch(node);
  jumps_.prefetch(node);
}

// Keys never tie, so every library's heap gives the same order. Of equal estimates the latest goes first.
inline u64 PathSearch::choose_next(u32 first_new) {
  auto& frontier = scratch_.frontier_;
  const auto push = [&](u64 key) {
    frontier.push_back(key);
    std::ranges::push_heap(frontier, std::greater{});
  };
  // The best new visit is often the best of all, and then never enters the heap.
  u64 best = no_key;
  for (u32 index = first_new; index < scratch_.visits_.size(); ++index) {
    const Visit& visit = scratch_.visits_[index];
    const u64 estimate = static_cast<u64>(visit.cost) + static_cast<u64>(landmarks_.least_cost(visit.node, goal_));
    const u64 key = estimate << 32 | ~index;
    if (best != no_key) push(std::max(best, key));
    best = std::min(best, key);
  }
  if (frontier.empty() || best < frontier.front()) return best;
  if (best != no_key) push(best);
  std::ranges::pop_heap(frontier, std::greater{});
  best = frontier.back();
  frontier.pop_back();
  return best;
}

inline PathScratch::Cell& PathSearch::cell_of(Tile node) {
  auto& cells = scratch_.cells_;
  const u32 key = node_key(node);
  for (u64 place = key * u64{0x9e37'79b9'7f4a'7c15} >> 32;; ++place) {
    PathScratch::Cell& cell = cells[static_cast<std::size_t>(place) & (cells.size() - 1)];
    if (cell.search != scratch_.search_ || cell.node == key) return cell;
  }
}

void PathSearch::grow_cells() {
  scratch_.cells_.assign(std::max(fewest_cells, scratch_.cells_.size() * 2), {});
  for (u32 visit = 0; visit < scratch_.visits_.size(); ++visit) {
    const Tile node = scratch_.visits_[visit].node;
    cell_of(node) = {scratch_.search_, node_key(node), visit};
  }
}

// Each visit was reached from its parent by diagonal steps and then straight ones.
void PathSearch::trace(std::vector<Tile>& corners) const {
  const auto& visits = scratch_.visits_;
  corners.push_back(goal_);
  for (u32 visit = current_; visit != 0; visit = visits[visit].parent) {
    const Tile before = visits[visits[visit].parent].node;
    const Tile offset = visits[visit].node - before;
    const i32 diagonal = std::min(std::abs(offset.x), std::abs(offset.y));
    extend_path(corners,
                before + Tile{std::clamp(offset.x, -diagonal, diagonal), std::clamp(offset.y, -diagonal, diagonal)});
    extend_path(corners, before);
  }
  std::ranges::reverse(corners);
}

}  // namespace muster::sim
