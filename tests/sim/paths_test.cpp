#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <queue>

#include "sim/math/random.hpp"
#include "sim/space/pathfinder.hpp"

namespace muster::sim {
namespace {

Map grass_field(i32 width, i32 height) {
  return {.width = width,
          .height = height,
          .terrain = std::vector(static_cast<std::size_t>(width) * height, Terrain::grass)};
}

Tile any_node(Random& random, const TileRect& area) {
  return {random.between(area.left, area.right - 1), random.between(area.top, area.bottom - 1)};
}

TileRect any_block(Random& random, const TileRect& area, i32 longest_side) {
  const Tile corner = any_node(random, area);
  return TileRect{corner.x, corner.y, corner.x + random.between(1, longest_side),
                  corner.y + random.between(1, longest_side)}
      .clipped_to(area);
}

/// From nearly open to broken into islands; some are long enough to saturate the jump tables.
Map rocky_field(Random& random) {
  const i32 length = random.below(4) == 0 ? 300 : random.between(1, 70);
  const i32 breadth = random.between(1, length > 70 ? 10 : 70);
  Map map = random.below(2) == 0 ? grass_field(length, breadth) : grass_field(breadth, length);
  const i32 side = random.between(1, 6);
  for (i32 rocks = length * breadth / (side * side) >> random.between(1, 8); rocks > 0; --rocks) {
    any_block(random, map.bounds(), side).for_each([&](Tile tile) { map.at(tile) = Terrain::cliff; });
  }
  return map;
}

/// A random map on which buildings come and go.
struct BuildingSite {
  explicit BuildingSite(u64 seed)
      : random(seed), terrain(rocky_field(random)), current(terrain), paths(terrain, current) {}

  void change() {
    const bool removes = !buildings.empty() && random.below(3) == 0;
    const TileRect area = removes ? buildings.front() : any_block(random, terrain.bounds(), 4);
    if (removes) {
      buildings.pop();
    } else {
      bool free = true;
      area.for_each([&](Tile tile) { free = free && current.open(tile); });
      if (!free) return;
      buildings.push(area);
    }
    current.set_blocked(area, !removes);
    paths.repair(current, area);
  }

  Tile node() { return any_node(random, terrain.bounds()); }
  Vec2 point() { return corner_of(node()) + Vec2{{random.between(0, 0xffff)}, {random.between(0, 0xffff)}}; }

  Random random;
  Passability terrain;
  Passability current;
  Pathfinder paths;
  std::queue<TileRect> buildings;
};

void for_each_site(u64 count, auto&& check) {
  for (u64 seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    BuildingSite site(seed);
    for (u64 change = 0; change < seed % 12; ++change) site.change();
    for (const Girth girth : girths) check(site, girth);
  }
}

bool may_step(const Passability& ground, Girth girth, Tile from, Tile to) {
  return ground.open(girth, to) && ground.open(girth, {from.x, to.y}) && ground.open(girth, {to.x, from.y});
}

/// Plain Dijkstra: the cost of each node, or -1.
std::vector<i32> costs_from(const Passability& ground, Girth girth, Tile source) {
  const i32 width = ground.bounds().width();
  std::vector<i32> costs(static_cast<std::size_t>(width) * ground.bounds().height(), -1);
  std::multimap<i32, Tile> frontier;
  if (ground.open(girth, source)) frontier.emplace(0, source);
  for (; !frontier.empty(); frontier.erase(frontier.begin())) {
    const auto [cost, node] = *frontier.begin();
    if (costs[node.y * width + node.x] >= 0) continue;
    costs[node.y * width + node.x] = cost;
    for (const Tile step : compass_steps) {
      const Tile next = node + step;
      if (may_step(ground, girth, node, next) && costs[next.y * width + next.x] < 0) {
        frontier.emplace(cost + octile_cost(step), next);
      }
    }
  }
  return costs;
}

/// The cost of walking `corners` step by step, or -1 if there are none or a step is not allowed.
i32 walked_cost(const Passability& ground, Girth girth, const std::vector<Tile>& corners) {
  i32 cost = corners.empty() ? -1 : 0;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Tile leg = corners[i] - corners[i - 1];
    const Tile step{std::clamp(leg.x, -1, 1), std::clamp(leg.y, -1, 1)};
    for (Tile node = corners[i - 1]; node != corners[i]; node = node + step) {
      if (!may_step(ground, girth, node, node + step)) return -1;
      cost += octile_cost(step);
    }
  }
  return cost;
}

double straight_length(const std::vector<Tile>& corners) {
  double total = 0;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    total += std::hypot(corners[i].x - corners[i - 1].x, corners[i].y - corners[i - 1].y);
  }
  return total;
}

TEST(Pathfinder, AgreesWithDijkstraOnCostsAndRegions) {
  PathScratch scratch;
  std::vector<Tile> corners;
  for_each_site(120, [&](BuildingSite& site, Girth girth) {
    const Tile from = site.node();
    const auto costs = costs_from(site.current, girth, from);
    const Region home = site.paths.region(girth, from);
    EXPECT_EQ(site.paths.region_area(girth, home), std::ranges::count_if(costs, [](i32 cost) { return cost >= 0; }));
    for (i32 i = 0; i < 100; ++i) {
      const Tile to = i == 0 ? from : site.node();
      const i32 cost = costs[to.y * site.terrain.bounds().width() + to.x];
      ASSERT_EQ(site.paths.find(girth, from, to, scratch, corners).found, cost >= 0);
      ASSERT_EQ(walked_cost(site.current, girth, corners), cost);
      ASSERT_EQ(home != no_region && site.paths.region(girth, to) == home, cost >= 0);
      ASSERT_TRUE(cost < 0 || (corners.front() == from && corners.back() == to));
    }
  });
}

TEST(Pathfinder, RepairedEqualsRebuilt) {
  for (u64 seed = 0; seed < 40; ++seed) {
    BuildingSite site(seed);
    for (i32 change = 1; change <= 40; ++change) {
      site.change();
      ASSERT_TRUE(change % 4 != 0 || site.paths == Pathfinder(site.terrain, site.current)) << seed << ' ' << change;
    }
  }
}

TEST(Pathfinder, WorkIsRepeatableAndLimited) {
  PathScratch used;
  for_each_site(60, [&](BuildingSite& site, Girth girth) {
    const Tile from = site.node();
    const Tile to = site.node();
    PathScratch fresh;
    std::vector<Tile> first;
    std::vector<Tile> second;
    const PathResult whole = site.paths.find(girth, from, to, fresh, first);
    EXPECT_EQ(site.paths.find(girth, from, to, used, second, whole.work).found, whole.found);
    EXPECT_EQ(first, second);
    if (whole.work == 0) return;
    const PathResult cut = site.paths.find(girth, from, to, used, second, whole.work - 1);
    EXPECT_FALSE(cut.found);
    EXPECT_EQ(cut.work, whole.work - 1);
  });
}

TEST(Pathfinder, NearestInRegionAgreesWithBruteForce) {
  for_each_site(60, [](BuildingSite& site, Girth girth) {
    for (i32 i = 0; i < 6; ++i) {
      const Tile from = site.node();
      const Tile target = any_node(site.random, site.terrain.bounds().grown(i * i));
      const Region home = site.paths.region(girth, from);
      if (home == no_region) continue;
      const auto rank = [&](Tile node) {
        return std::pair{length_squared(corner_of(node - target)), length_squared(corner_of(node - from))};
      };
      Tile best = from;
      site.terrain.bounds().for_each([&](Tile node) {
        if (site.paths.region(girth, node) == home && rank(node) < rank(best)) best = node;
      });
      const Tile found = site.paths.nearest_in_region(girth, home, target, from);
      EXPECT_EQ(site.paths.region(girth, found), home);
      EXPECT_EQ(rank(found), rank(best));
    }
  });
}

TEST(PullStraight, KeepsTheEndsClearsTheLinesAndNeverLengthens) {
  PathScratch scratch;
  for_each_site(100, [&](BuildingSite& site, Girth girth) {
    for (i32 i = 0; i < 20; ++i) {
      std::vector<Tile> corners;
      if (!site.paths.find(girth, site.node(), site.node(), scratch, corners).found) continue;
      std::vector<Tile> pulled = corners;
      pull_straight(site.current, girth, pulled);
      ASSERT_TRUE(pulled.front() == corners.front() && pulled.back() == corners.back());
      ASSERT_LE(straight_length(pulled), straight_length(corners) + 0.001);
      for (std::size_t leg = 1; leg < pulled.size(); ++leg) {
        ASSERT_TRUE(
            site.current.line_is_clear(girth, middle_of(girth, pulled[leg - 1]), middle_of(girth, pulled[leg])));
      }
    }
  });
}

TEST(PullStraight, BringsACornerUpAgainstItsObstacle) {
  Passability ground(grass_field(100, 40));
  ground.set_blocked({50, 0, 52, 30}, true);
  std::vector<Tile> corners{{0, 0}, {30, 30}, {69, 30}, {99, 0}};
  pull_straight(ground, Girth::narrow, corners);
  EXPECT_LT(straight_length(corners), straight_length({{0, 0}, {49, 30}, {52, 30}, {99, 0}}) + 0.5);
}

TEST(Passability, ClearanceIsTheDistanceToTheNearestBlockedNode) {
  for_each_site(24, [](BuildingSite& site, Girth girth) {
    const i32 side = girth == Girth::wide ? 2 : 1;
    site.terrain.bounds().for_each([&](Tile node) {
      bool open = true;
      TileRect::square(node, side).for_each([&](Tile tile) { open = open && site.current.open(tile); });
      i32 room = open ? Passability::max_clearance : 0;
      for (const Tile step : compass_steps) room = std::min(room, site.current.clearance(girth, node + step) + 1);
      ASSERT_EQ(site.current.clearance(girth, node), room);
    });
  });
}

/// Whether the line from `from` to `to` meets `box`, which includes its edges.
bool line_meets(Vec2 from, Vec2 to, const Box& box) {
  const Box span{{std::min(from.x, to.x), std::min(from.y, to.y)}, {std::max(from.x, to.x), std::max(from.y, to.y)}};
  if (!span.overlaps(box)) return false;
  const auto side = [&](Fixed x, Fixed y) { return cross(to - from, Vec2{x, y} - from); };
  const auto [least, most] = std::minmax(
      {side(box.min.x, box.min.y), side(box.min.x, box.max.y), side(box.max.x, box.min.y), side(box.max.x, box.max.y)});
  return least <= 0 && most >= 0;
}

TEST(Passability, LineIsClearExactlyWhenItMeetsNoBlockedNode) {
  for_each_site(50, [](BuildingSite& site, Girth girth) {
    std::vector<Box> blocked;
    site.terrain.bounds().grown(1).for_each([&](Tile node) {
      if (!site.current.open(girth, node)) blocked.push_back(Box::around(middle_of(girth, node), half_tile));
    });
    for (i32 i = 0; i < 30; ++i) {
      // Lines between middles pass exactly through corners.
      const Vec2 from = i % 2 == 0 ? site.point() : middle_of(girth, site.node());
      const Vec2 to = i % 2 == 0 ? site.point() : middle_of(girth, site.node());
      const bool clear = std::ranges::none_of(blocked, [&](const Box& box) { return line_meets(from, to, box); });
      ASSERT_EQ(site.current.line_is_clear(girth, from, to), clear);
      const Vec2 reached = site.current.furthest_along(girth, from, to);
      ASSERT_TRUE(!clear || reached == to);
      const Region home = site.paths.region(girth, node_at(girth, from));
      ASSERT_EQ(site.paths.region(girth, node_at(girth, reached)), home);
    }
  });
}

TEST(Passability, SlidingCircleStaysOutOfWallsAndInItsRegion) {
  for_each_site(100, [](BuildingSite& site, Girth girth) {
    const Fixed radius =
        Fixed::ratio(girth == Girth::wide ? site.random.between(55, 95) : site.random.between(20, 50), 100);
    Vec2 at = middle_of(girth, site.node());
    const Region home = site.paths.region(girth, node_at(girth, at));
    // A wide circle can be pressed some way into a gap that it cannot pass.
    const Fixed least_gap = girth == Girth::wide ? half_tile : radius * 9 / 10;
    Vec2 step;
    for (i32 i = 0; i < 400 && home != no_region; ++i) {
      const auto part = [&] { return Fixed{site.random.between(-radius.raw, radius.raw) * 2 / 3}; };
      if (i % 20 == 0) step = {part(), part()};
      at = site.current.slide(at, step, radius);
      ASSERT_EQ(site.paths.region(girth, node_at(girth, at)), home);
      TileRect::square(tile_at(at), 1).grown(1).for_each([&](Tile tile) {
        if (site.current.open(tile)) return;
        ASSERT_GE(distance(at, TileRect::square(tile, 1).box().nearest_to(at)).raw, least_gap.raw);
      });
    }
  });
}

}  // namespace
}  // namespace muster::sim
