#include "sim/data/walking_distances.hpp"

#include <algorithm>
#include <array>

namespace muster::sim {
namespace {

constexpr u32 per_diagonal = 7;

}  // namespace

WalkingDistances::WalkingDistances(const Passability& ground, Girth girth)
    : bounds_(ground.bounds()), distances_(index({bounds_.right + 1, bounds_.bottom}), blocked_node) {
  bounds_.for_each([&](Tile node) {
    if (ground.clearance(girth, node) != 0) distances_[index(node)] = unreached_node;
  });
}

std::size_t WalkingDistances::add_sources(const TileRect& nodes, u32 limit) {
  // Dijkstra's search with a ring of buckets, one for each distance that a step can add.
  std::array<std::vector<i32>, per_diagonal + 1> buckets;
  std::size_t waiting = 0;
  i32* const distances = distances_.data();
  const auto offer = [&](i32 node, u32 distance) {
    if (distances[node] <= static_cast<i32>(distance) || distance > limit) return;
    distances[node] = static_cast<i32>(distance);
    buckets[distance % buckets.size()].push_back(node);
    ++waiting;
  };
  nodes.clipped_to(bounds_).for_each([&](Tile node) { offer(static_cast<i32>(index(node)), 0); });

  const i32 row = bounds_.right + 2;
  std::size_t nearer = 0;
  for (u32 distance = 0; waiting != 0; ++distance) {
    std::vector<i32>& bucket = buckets[distance % buckets.size()];
    for (const i32 node : bucket) {
      if (distances[node] != static_cast<i32>(distance)) continue;
      ++nearer;
      const auto step = [&](i32 side, i32 turned) {
        if (distances[node + side] == blocked_node) return;
        offer(node + side, distance + per_tile);
        if (distances[node + turned] != blocked_node) offer(node + side + turned, distance + per_diagonal);
      };
      step(1, row);
      step(row, -1);
      step(-1, -row);
      step(-row, 1);
    }
    waiting -= bucket.size();
    bucket.clear();
  }
  return nearer;
}

u32 WalkingDistances::nearest_in(const TileRect& nodes) const {
  u32 nearest = unreachable;
  nodes.for_each([&](Tile node) { nearest = std::min(nearest, at(node)); });
  return nearest;
}

std::vector<Tile> WalkingDistances::way_from(const TileRect& nodes) const {
  std::vector<Tile> way;
  const u32 nearest = nearest_in(nodes);
  nodes.for_each([&](Tile node) {
    if (way.empty() && nearest != unreachable && at(node) == nearest) way.push_back(node);
  });
  while (!way.empty() && at(way.back()) != 0) {
    const Tile from = way.back();
    Tile next = from;
    TileRect::square(from, 1).grown(1).for_each([&](Tile to) {
      const bool passable = std::max({at(to), at({from.x, to.y}), at({to.x, from.y})}) != unreachable;
      const u32 step = to.x != from.x && to.y != from.y ? per_diagonal : per_tile;
      if (passable && at(to) + step == at(from)) next = to;
    });
    way.push_back(next);
  }
  return way;
}

}  // namespace muster::sim
