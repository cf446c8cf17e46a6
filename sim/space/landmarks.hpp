#pragma once

#include <vector>

#include "sim/space/compass.hpp"
#include "sim/space/passability.hpp"

namespace muster::sim {

/// The cost of walking from every tile to a few far-flung tiles of its land mass. By the triangle inequality these
/// bound any path from below. They are taken on bare terrain for narrow units, so neither buildings nor girth can make
/// a path cheaper than the bound.
class Landmarks {
 public:
  static constexpr std::size_t count = 8;

  explicit Landmarks(const Passability& terrain);

  void prefetch(Tile tile) const { __builtin_prefetch(&costs_[tile.y * width_ + tile.x]); }

  /// `a` and `b` lie on the same land mass.
  i32 least_cost(Tile a, Tile b) const {
    const Costs& from_a = costs_[a.y * width_ + a.x];
    const Costs& from_b = costs_[b.y * width_ + b.x];
    i32 least = 0;
    for (std::size_t i = 0; i < count; ++i) least = std::max(least, std::abs(from_a.to[i] - from_b.to[i]));
    return std::max(least, octile_cost(a - b));
  }

  friend bool operator==(const Landmarks&, const Landmarks&) = default;

 private:
  /// Aligned so that one tile's costs never span two cache lines.
  struct alignas(32) Costs {
    std::array<i32, count> to{};

    friend bool operator==(const Costs&, const Costs&) = default;
  };

  i32 width_;
  std::vector<Costs> costs_;
};

}  // namespace muster::sim
