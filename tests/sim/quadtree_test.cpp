#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "sim/math/random.hpp"
#include "sim/space/overlaps.hpp"

namespace muster::sim {
namespace {

using TreeItem = Quadtree::Item;

/// Circles of mixed sizes and teams on a map of any shape, from sparse to tightly packed.
struct Scatter {
  explicit Scatter(u64 seed, i32 most = 300)
      : random(seed), width(random.between(1, 70)), height(random.between(1, 70)), tree(width, height) {
    const i32 count = std::min(random.between(0, most), 3 * width * height);
    Quadtree::Builder builder;
    builder.resize(count);
    for (Row row = 0; row < static_cast<Row>(count); ++row) {
      if (random.below(8) == 0) {
        builder.leave_out(row);
        continue;
      }
      items.push_back(
          {any_point(), row, static_cast<u16>(random.between(256, 1024)), static_cast<u8>(random.below(33)), 1});
      builder.put(row, items.back());
    }
    SerialExecutor executor;
    tree.rebuild(builder, executor);
  }

  Vec2 any_point() {
    return {{random.between(0, width * Fixed::one - 1)}, {random.between(0, height * Fixed::one - 1)}};
  }

  Random random;
  i32 width;
  i32 height;
  Quadtree tree;
  std::vector<TreeItem> items;
};

void expect_all_overlaps(const Scatter& scatter) {
  std::multiset<std::pair<Row, Row>> expected;
  for (const TreeItem& a : scatter.items) {
    for (const TreeItem* b = scatter.items.data(); b != &a; ++b) {
      if (distance_squared(a.position, b->position) < (a.radius() + b->radius()).squared())
        expected.emplace(b->row, a.row);
    }
  }
  std::multiset<std::pair<Row, Row>> found;
  OverlapFinder finder;
  const auto items = scatter.tree.items();
  for (u32 chunk = 0; chunk < scatter.tree.chunk_count(); ++chunk) {
    finder.for_each_pair(scatter.tree, chunk, 1,
                         [&](u32 a, u32 b) { found.insert(std::minmax(items[a].row, items[b].row)); });
  }
  EXPECT_EQ(found, expected);
}

TEST(Quadtree, OverlapsAreThoseOfBruteForce) {
  for (u64 seed = 0; seed < 60; ++seed) expect_all_overlaps(Scatter(seed));
}

TEST(Quadtree, OverlapsAcrossChunksAreFoundOnce) {
  u64 seed = 0;
  while (Scatter(seed, 3000).tree.chunk_count() < 2) ++seed;
  expect_all_overlaps(Scatter(seed, 3000));
}

RC_GTEST_PROP(Quadtree, BoxQueryIsThatOfBruteForce, (u64 seed)) {
  Scatter scatter(seed);
  const Vec2 corner = scatter.any_point() - Vec2{5_tiles, 5_tiles};
  const Box box{corner, corner + scatter.any_point()};
  const auto wanted = static_cast<TargetMask>(seed % 2 == 0 ? 0 : scatter.random.next());
  std::multiset<Row> expected;
  for (const TreeItem& item : scatter.items) {
    if (box.contains(item.position) && (wanted == 0 || (item.target() & wanted) != 0)) expected.insert(item.row);
  }
  std::multiset<Row> found;
  scatter.tree.for_each_in(box, wanted, [&](const TreeItem& item) { found.insert(item.row); });
  RC_ASSERT(found == expected);
}

RC_GTEST_PROP(Quadtree, NearestTargetIsThatOfBruteForce, (u64 seed)) {
  Scatter scatter(seed);
  const Vec2 from = scatter.any_point();
  const Fixed reach{scatter.random.between(0, 36 * Fixed::one)};
  const auto wanted = static_cast<TargetMask>(scatter.random.next());
  i64 expected = reach.squared() + 1;
  for (const TreeItem& item : scatter.items) {
    if ((item.target() & wanted) != 0) expected = std::min(expected, distance_squared(item.position, from));
  }
  i64 found = reach.squared() + 1;
  scatter.tree.search(from, reach, wanted, [&](const TreeItem& item) {
    return found = std::min(found, distance_squared(item.position, from));
  });
  RC_ASSERT(found == expected);
}

}  // namespace
}  // namespace muster::sim
