#include "sim/space/slots.hpp"

#include <limits>

#include "sim/hot_loop.hpp"

namespace muster::sim {
namespace {

constexpr u32 straight_flood_cost = 5;
constexpr u32 diagonal_flood_cost = 7;
/// Steps near a wall count this many times, so that a formation does not spill back through a gap.
constexpr u32 wall_reluctance = 3;
constexpr u32 longest_flood = wall_reluctance * diagonal_flood_cost * max_map_side * max_map_side;

}  // namespace

SlotFinder::SlotFinder(const TileRect& bounds)
    : bounds_(bounds), taken_(index({0, bounds.bottom})), flood_(taken_.size()) {}

void SlotFinder::clear() {
  if (++generation_ != 0) return;
  std::ranges::fill(taken_, 0);
  generation_ = 1;
}

TileRect SlotFinder::nodes(Girth girth) const {
  return {0, 0, bounds_.right + 1 - side_of(girth), bounds_.bottom + 1 - side_of(girth)};
}

bool SlotFinder::is_free(Girth girth, Tile node) const {
  bool free = true;
  TileRect::square(node, side_of(girth)).for_each([&](Tile tile) {
    free = free && taken_[index(tile)] != generation_;
  });
  return free;
}

void SlotFinder::take(Girth girth, Tile node) {
  TileRect::square(node, side_of(girth)).for_each([&](Tile tile) { taken_[index(tile)] = generation_; });
}

MUSTER_HOT_LOOP void SlotFinder::around(const Passability& passability, Domain domain, Tile origin, Vec2 forward,
                                        std::size_t count, std::vector<Vec2>& slots) {
  const TileRect grid = nodes(domain.girth);
  if (!grid.contains(origin)) return;
  if (flood_start_ > std::numeric_limits<u32>::max() - 2 * longest_flood) {
    std::ranges::fill(flood_, 0);
    flood_start_ = 0;
  }
  flood_start_ += longest_flood;
  for (auto& bucket : buckets_) bucket.clear();

  std::size_t waiting = 0;
  const auto reach = [&](Tile node, u32 cost) {
    u32& best = flood_[index(node)];
    if (best >= flood_start_ - cost) return;
    best = flood_start_ - cost;
    buckets_[cost % buckets_.size()].push_back(node);
    ++waiting;
  };
  const auto open = [&](Tile node) {
    return domain.flies ? grid.contains(node) : passability.clearance(domain.girth, node) != 0;
  };
  const Tile ahead =
      abs(forward.x) >= abs(forward.y) ? Tile{forward.x.raw < 0 ? -1 : 1, 0} : Tile{0, forward.y.raw < 0 ? -1 : 1};
  const std::array<Tile, 4> ways{ahead, {-ahead.y, ahead.x}, {-ahead.x, -ahead.y}, {ahead.y, -ahead.x}};
  reach(origin, 0);
  for (u32 cost = 0; waiting > 0; ++cost) {
    auto& bucket = buckets_[cost % buckets_.size()];
    for (const Tile node : bucket) {
      if (slots.size() >= count) return;
      if (flood_[index(node)] != flood_start_ - cost) continue;
      if (is_free(domain.girth, node)) {
        take(domain.girth, node);
        slots.push_back(middle_of(domain.girth, node));
      }
      const bool roomy = passability.clearance(domain.girth, node) > 2;
      const u32 effort = roomy || domain.flies ? 1 : wall_reluctance;
#pragma GCC unroll 4
      for (const Tile way : ways) {
        if (!roomy && !open(node + way)) continue;
        reach(node + way, cost + effort * straight_flood_cost);
        const Tile beside{-way.y, way.x};
        if (roomy || (open(node + beside) && open(node + way + beside)))
          reach(node + way + beside, cost + effort * diagonal_flood_cost);
      }
    }
    waiting -= bucket.size();
    bucket.clear();
  }
}

i32 SlotFinder::on_line(const Pathfinder& pathfinder, Domain domain, Vec2 from, Vec2 to, Vec2 backward,
                        std::size_t count, std::vector<Vec2>& slots) {
  const i32 spacing = side_of(domain.girth);
  const i32 files = std::min(static_cast<i32>(count), distance(from, to).floor() / spacing + 1);
  const std::size_t first_new = slots.size();
  // Twice the ranks that open ground would need leaves room to step over what is blocked.
  const i32 ranks = std::min(2 * divide_rounding_up(static_cast<i32>(count), files) + 4, max_map_side);
  for (i32 rank = 0; rank < ranks && slots.size() < count; ++rank) {
    const i32 in_rank = std::min(files, static_cast<i32>(count - slots.size()));
    for (i32 file = 0; file < in_rank; ++file) {
      const Fixed part = in_rank == 1 ? half_tile : Fixed::ratio(file, in_rank - 1);
      const Vec2 place = from + (to - from) * part + backward * (rank * spacing);
      const Tile node = node_at(domain.girth, place);
      if (nodes(domain.girth).contains(node) && is_free(domain.girth, node) &&
          (domain.flies || pathfinder.region(domain.girth, node) == domain.region)) {
        slots.push_back(place);
      }
    }
  }
  // Only now, since two places on a slanting line may share a tile.
  for (std::size_t slot = first_new; slot < slots.size(); ++slot)
    take(domain.girth, node_at(domain.girth, slots[slot]));
  return files;
}

}  // namespace muster::sim
