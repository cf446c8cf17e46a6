#include "sim/space/pull_straight.hpp"

#include <cstdlib>

namespace muster::sim {
namespace {

class PathPuller {
 public:
  PathPuller(const Passability& passability, Girth girth) : passability_(passability), girth_(girth) {}

  void drop_needless(std::vector<Tile>& corners) const {
    std::size_t kept = 0;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
      if (!sees(corners[kept], corners[i + 1])) corners[++kept] = corners[i];
    }
    corners[++kept] = corners.back();
    corners.resize(kept + 1);
  }

  /// The best place found for `corner` by sliding it along one leg and then the other, in either order.
  Tile tightened(Tile before, Tile corner, Tile after) const {
    const Tile forward = slide(corner, after, before);
    const Tile backward = slide(corner, before, after);
    const auto length_by = [&](Tile node) {
      return length(corner_of(node - before)) + length(corner_of(after - node));
    };
    return std::ranges::min({corner, forward == corner ? corner : slide(forward, before, after),
                             backward == corner ? corner : slide(backward, after, before)},
                            {}, length_by);
  }

 private:
  /// Moves `corner` toward one of its neighbours, as far as it still sees the other.
  Tile slide(Tile corner, Tile toward, Tile other) const {
    const Tile leg = toward - corner;
    const i32 steps = std::max(std::abs(leg.x), std::abs(leg.y));
    Tile best = corner;
    // Most corners already touch their obstacle, so the first try is a single step.
    for (i32 clear = 0, blocked = steps, step = 1; clear + 1 < blocked; step = (clear + blocked) / 2) {
      const Tile node = corner + Tile{leg.x * step / steps, leg.y * step / steps};
      if (sees(other, node) && sees(node, toward)) {
        clear = step;
        best = node;
      } else {
        blocked = step;
      }
    }
    return best;
  }

  bool sees(Tile a, Tile b) const {
    return passability_.line_is_clear(girth_, middle_of(girth_, a), middle_of(girth_, b));
  }

  const Passability& passability_;
  Girth girth_;
};

}  // namespace

// A grid path also turns on open ground, where diagonal steps give way to straight ones. If an obstacle keeps such a
// corner from being dropped, sliding it along each leg in turn brings it up against that obstacle.
void pull_straight(const Passability& passability, Girth girth, std::vector<Tile>& corners) {
  if (corners.size() < 3) return;
  const PathPuller puller(passability, girth);
  puller.drop_needless(corners);
  bool moved = false;
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
    const Tile tight = puller.tightened(corners[i - 1], corners[i], corners[i + 1]);
    moved = moved || tight != corners[i];
    corners[i] = tight;
  }
  if (moved) puller.drop_needless(corners);
}

}  // namespace muster::sim
