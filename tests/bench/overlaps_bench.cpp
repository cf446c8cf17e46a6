// Times indexing moving circles and listing every overlapping pair, against nanoflann's k-d tree.

#include <fmt/core.h>

#include <cmath>
#include <nanoflann.hpp>
#include <numbers>
#include <stdexcept>

#include "sim/math/random.hpp"
#include "sim/space/overlaps.hpp"
#include "tests/bench/cpu_time.hpp"

namespace muster::sim {
namespace {

constexpr i32 world_side = 512;
constexpr u16 circle_radius = Quadtree::Item::coarse(Fixed::ratio(35, 100));
constexpr i32 timed_frames = 30;
using Pairs = std::vector<std::pair<u32, u32>>;

/// Dense is two touching discs, filled so that there are about 1.4 pairs a circle.
std::vector<Vec2> scatter_circles(u32 count, bool dense, Random& random) {
  const double density = 2 * 1.4 / (std::numbers::pi * 0.7 * 0.7);
  const auto disc = static_cast<i32>(std::sqrt(count / (2 * std::numbers::pi * density)) * Fixed::one);
  const i32 half = dense ? disc : (world_side / 2 - 4) * Fixed::one;
  std::vector<Vec2> points;
  while (points.size() < count) {
    const Vec2 offset{{random.between(-half, half)}, {random.between(-half, half)}};
    const Vec2 shift{{dense ? random.between(0, 1) * 2 * disc - disc : 0}, {}};
    if (!dense || within(offset, {}, {disc}))
      points.push_back(corner_of({world_side / 2, world_side / 2}) + shift + offset);
  }
  return points;
}

class QuadtreeLister {
 public:
  void list(const std::vector<Vec2>& points, Pairs& pairs) {
    builder_.resize(static_cast<u32>(points.size()));
    for (u32 index = 0; index < points.size(); ++index)
      builder_.put(index, {points[index], index, circle_radius, 0, 1});
    tree_.rebuild(builder_, executor_);
    const auto items = tree_.items();
    for (u32 chunk = 0; chunk < tree_.chunk_count(); ++chunk) {
      finder_.for_each_pair(tree_, chunk, 1, [&](u32 a, u32 b) { pairs.emplace_back(items[a].row, items[b].row); });
    }
  }

 private:
  Quadtree tree_{world_side, world_side};
  Quadtree::Builder builder_;
  OverlapFinder finder_;
  SerialExecutor executor_;
};

/// In floats, queried in the tree's own order, with unsorted results.
class NanoflannLister {
 public:
  void place(const std::vector<Vec2>& points) {
    points_.clear();
    for (const Vec2 point : points)
      points_.push_back({static_cast<float>(point.x.raw) / Fixed::one, static_cast<float>(point.y.raw) / Fixed::one});
  }

  void list(Pairs& pairs) {
    constexpr float reach = 2 * circle_radius / 1024.0F;
    const Index index(2, *this);
    for (const u32 a : index.vAcc) {
      index.radiusSearch(points_[a].data(), reach * reach, found_, nanoflann::SearchParams(0, 0, false));
      for (const auto& [b, distance] : found_) {
        if (a < b) pairs.emplace_back(a, b);
      }
    }
  }

  std::size_t kdtree_get_point_count() const { return points_.size(); }
  float kdtree_get_pt(std::size_t point, std::size_t axis) const { return points_[point][axis]; }
  bool kdtree_get_bbox(auto& /*box*/) const { return false; }

 private:
  using Index =
      nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, NanoflannLister>, NanoflannLister, 2>;

  std::vector<std::array<float, 2>> points_;
  std::vector<std::pair<u32, float>> found_;
};

void compare_listers(u32 count, bool dense) {
  Random random(count);
  std::vector<Vec2> points = scatter_circles(count, dense, random);
  QuadtreeLister ours;
  NanoflannLister theirs;
  Pairs our_pairs;
  Pairs their_pairs;
  double our_us = 0;
  double their_us = 0;
  // The frame before the first takes the memory for both.
  for (i32 frame = -1; frame < timed_frames; ++frame) {
    for (Vec2& point : points) point += Vec2{{random.between(-6000, 6000)}, {random.between(-6000, 6000)}};
    theirs.place(points);
    our_pairs.clear();
    their_pairs.clear();
    const double weight = frame < 0 ? 0 : 1.0 / timed_frames;
    our_us += weight * cpu_us_of([&] { ours.list(points, our_pairs); });
    their_us += weight * cpu_us_of([&] { theirs.list(their_pairs); });
    // Floats round a few pairs on the very edge the other way.
    if (std::abs(std::ssize(our_pairs) - std::ssize(their_pairs)) > 2 + std::ssize(our_pairs) / 2000) {
      throw std::runtime_error("the two lists of pairs differ");
    }
  }
  fmt::print("| {} {} | {:.2f} | {:.2f} | {:.3f} | {:.1f} |\n", count, dense ? "dense" : "uniform",
             static_cast<double>(our_pairs.size()) / count, their_us / 1000, our_us / 1000, their_us / our_us);
}

}  // namespace
}  // namespace muster::sim

int main() try {
  fmt::print("| Circles | Pairs a circle | nanoflann, ms | Muster, ms | Times as fast |\n|---|--:|--:|--:|--:|\n");
  for (const auto count : {10'000U, 100'000U}) {
    for (const bool dense : {false, true}) muster::sim::compare_listers(count, dense);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "overlaps_bench: %s\n", error.what());
  return 2;
}
