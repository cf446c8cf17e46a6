#include "sim/data/walking_distances.hpp"

#include <algorithm>
#include <array>

namespace muster::sim {

WalkingDistances::WalkingDistances(const Passability& ground, Girth girth)
    : ground_(&ground), girth_(girth), distances_(index({0, ground.bounds().bottom}), unreachable) {}

std::size_t WalkingDistances::add_sources(const TileRect& nodes) {
  constexpr u32 per_diagonal = 7;
  constexpr std::array<Tile, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  // Dijkstra's search with a ring of buckets, one for each distance that a step can add.
  std::array<std::vector<Tile>, per_diagonal + 1> buckets;
  std::size_t waiting = 0;
  const auto open = [&](Tile node) { return ground_->clearance(girth_, node) != 0; };
  const auto offer = [&](Tile node, u32 distance) {
    if (!open(node) || distances_[index(node)] <= distance) return;
    distances_[index(node)] = distance;
    buckets[distance % buckets.size()].push_back(node);
    ++waiting;
  };
  nodes.clipped_to(ground_->bounds()).for_each([&](Tile node) { offer(node, 0); });

  std::size_t nearer = 0;
  for (u32 distance = 0; waiting != 0; ++distance) {
    std::vector<Tile>& bucket = buckets[distance % buckets.size()];
    for (const Tile node : bucket) {
      if (distances_[index(node)] != distance) continue;
      ++nearer;
      for (const Tile side : sides) {
        const Tile turned{-side.y, side.x};
        offer(node + side, distance + per_tile);
        if (open(node + side) && open(node + turned)) offer(node + side + turned, distance + per_diagonal);
      }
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

}  // namespace muster::sim
