#include "sim/space/regions.hpp"

#include <limits>
#include <numeric>
#include <tuple>

namespace muster::sim {
namespace {

i64 squared_steps(Tile offset) { return i64{offset.x} * offset.x + i64{offset.y} * offset.y; }

Tile clamped_into(const TileRect& area, Tile node) {
  return {std::clamp(node.x, area.left, area.right - 1), std::clamp(node.y, area.top, area.bottom - 1)};
}

/// The runs of set bits in `open` that hold a bit of `seeds`.
u32 runs_touching(u32 open, u32 seeds) {
  u32 runs = seeds & open;
  u32 upward = open;
  u32 downward = open;
  for (int shift = 1; shift < 32; shift *= 2) {
    runs |= (upward & runs << shift) | (downward & runs >> shift);
    upward &= upward << shift;
    downward &= downward >> shift;
  }
  return runs;
}

/// Moves the bits that are connected to `seeds` in row `y` from `open` to `piece`.
void flood_rows(std::array<u32, 32>& open, std::array<u32, 32>& piece, std::size_t y, u32 seeds) {
  if ((open[y] & seeds) == 0) return;
  const u32 runs = runs_touching(open[y], seeds);
  open[y] &= ~runs;
  piece[y] |= runs;
  if (y > 0) flood_rows(open, piece, y - 1, runs);
  if (y + 1 < open.size()) flood_rows(open, piece, y + 1, runs);
}

}  // namespace

/// The best candidate so far for the node nearest to a target.
class Regions::Nearest {
 public:
  Nearest(Tile target, Tile from) : target_(target), from_(from), node_(target) {}

  Tile target() const { return target_; }
  Tile node() const { return node_; }
  bool nearer_than(i64 squared_distance) const { return std::get<0>(rank_) < squared_distance; }

  /// Considers the set bits of `row` on either side of the target. Bit 0 is the node `start`.
  void consider_row(Tile start, Row row) {
    const i32 column = std::clamp(target_.x - start.x, 0, chunk_side - 1);
    if (const Row right = row >> column; right != 0) consider({start.x + column + std::countr_zero(right), start.y});
    if (const Row left = row << (chunk_side - 1 - column); left != 0) {
      consider({start.x + column - std::countl_zero(left), start.y});
    }
  }

 private:
  void consider(Tile node) {
    const Tile offset = node - target_;
    const Tile approach = target_ - from_;
    // The last tie goes to one hand rather than to one point of the compass.
    const std::tuple rank{squared_steps(offset), squared_steps(node - from_),
                          i64{approach.x} * offset.y - i64{approach.y} * offset.x};
    if (rank >= rank_) return;
    rank_ = rank;
    node_ = node;
  }

  Tile target_;
  Tile from_;
  Tile node_;
  std::tuple<i64, i64, i64> rank_{std::numeric_limits<i64>::max(), 0, 0};
};

void Regions::Extent::include(const Extent& other) {
  bounds = area == 0
               ? other.bounds
               : TileRect{std::min(bounds.left, other.bounds.left), std::min(bounds.top, other.bounds.top),
                          std::max(bounds.right, other.bounds.right), std::max(bounds.bottom, other.bounds.bottom)};
  area += other.area;
}

Regions::Regions(const Passability& passability, Girth girth)
    : girth_(girth),
      bounds_(passability.bounds()),
      chunks_across_(chunks_under(bounds_).width()),
      pieces_(static_cast<std::size_t>(bounds_.width()) * bounds_.height()),
      chunks_(static_cast<std::size_t>(chunks_across_) * chunks_under(bounds_).height()) {
  repair(passability, bounds_);
}

void Regions::repair(const Passability& passability, const TileRect& changed) {
  const TileRect touched = chunks_under(changed.grown(1).clipped_to(bounds_));
  touched.for_each([&](Tile chunk) { split_into_pieces(passability, chunk); });
  const TileRect linked{std::max(touched.left - 1, 0), std::max(touched.top - 1, 0), touched.right, touched.bottom};
  linked.for_each([&](Tile chunk) { link_to_neighbours(chunk); });
  join_pieces();
}

TileRect Regions::chunks_under(const TileRect& nodes) {
  return {nodes.left >> chunk_bits, nodes.top >> chunk_bits, divide_rounding_up(nodes.right, chunk_side),
          divide_rounding_up(nodes.bottom, chunk_side)};
}

TileRect Regions::nodes_of(Tile chunk) const {
  return TileRect::square({chunk.x * chunk_side, chunk.y * chunk_side}, chunk_side).clipped_to(bounds_);
}

// A diagonal step needs both nodes beside it open, so steps along rows and columns alone decide what is connected.
void Regions::split_into_pieces(const Passability& passability, Tile chunk) {
  const TileRect nodes = nodes_of(chunk);
  std::array<Row, chunk_side> open{};
  nodes.for_each([&](Tile node) {
    pieces_[node.y * bounds_.right + node.x] = no_piece;
    open[node.y - nodes.top] |= Row{passability.clearance(girth_, node) != 0} << (node.x - nodes.left);
  });
  chunks_[chunk_index(chunk)].pieces.clear();
  chunks_[chunk_index(chunk)].rows.clear();
  for (std::size_t y = 0; y < open.size(); ++y) {
    while (open[y] != 0) {
      std::array<Row, chunk_side> piece{};
      flood_rows(open, piece, y, std::bit_floor(open[y]));
      add_piece(chunk, piece);
    }
  }
}

void Regions::add_piece(Tile chunk, const std::array<Row, chunk_side>& rows) {
  const TileRect nodes = nodes_of(chunk);
  Chunk& owner = chunks_[chunk_index(chunk)];
  const auto number = static_cast<u16>(owner.pieces.size());
  Piece piece{.first_row = static_cast<u32>(owner.rows.size())};
  for (i32 y = nodes.top; y < nodes.bottom; ++y) {
    const Row row = rows[y - nodes.top];
    if (row == 0) continue;
    owner.rows.push_back(row);
    const TileRect span{nodes.left + std::countr_zero(row), y, nodes.left + chunk_side - std::countl_zero(row), y + 1};
    piece.extent.include({span, static_cast<u32>(std::popcount(row))});
    for (Row rest = row; rest != 0; rest &= rest - 1) {
      pieces_[y * bounds_.right + nodes.left + std::countr_zero(rest)] = number;
    }
  }
  owner.pieces.push_back(piece);
}

void Regions::link_to_neighbours(Tile chunk) {
  const TileRect nodes = nodes_of(chunk);
  std::vector<Link>& links = chunks_[chunk_index(chunk)].links;
  links.clear();
  const auto link_across = [&](const TileRect& edge, Tile step) {
    if (!bounds_.contains(Tile{edge.left, edge.top} + step)) return;
    edge.for_each([&](Tile node) {
      const Link link{piece_at(node), static_cast<u16>(chunk_index(chunk + step)), piece_at(node + step)};
      if (link.piece == no_piece || link.other_piece == no_piece) return;
      if (links.empty() || links.back() != link) links.push_back(link);
    });
  };
  link_across({nodes.right - 1, nodes.top, nodes.right, nodes.bottom}, {1, 0});
  link_across({nodes.left, nodes.bottom - 1, nodes.right, nodes.bottom}, {0, 1});
}

// Union-find in which the lower number is always the root, so the result does not depend on the order of the links.
void Regions::join_pieces() {
  first_piece_.clear();
  extents_.clear();
  for (const Chunk& chunk : chunks_) {
    first_piece_.push_back(static_cast<u32>(extents_.size()));
    for (const Piece& piece : chunk.pieces) extents_.push_back(piece.extent);
  }
  std::vector<Region>& parent = region_of_piece_;
  parent.resize(extents_.size());
  for (Region piece = 0; Region& own : parent) own = piece++;
  const auto root = [&](u32 piece) {
    while (parent[piece] != piece) piece = parent[piece] = parent[parent[piece]];
    return piece;
  };
  for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
    for (const Link link : chunks_[chunk].links) {
      const u32 a = root(first_piece_[chunk] + link.piece);
      const u32 b = root(first_piece_[link.other_chunk] + link.other_piece);
      parent[std::max(a, b)] = std::min(a, b);
    }
  }
  for (u32 piece = 0; piece < parent.size(); ++piece) {
    parent[piece] = parent[parent[piece]];
    if (parent[piece] != piece) extents_[parent[piece]].include(extents_[piece]);
  }
}

// Looks at rings of chunks round the nearest point of the region's bounds, until they lie beyond the best node.
Tile Regions::nearest(Region region, Tile node, Tile from) const {
  if (region == no_region || at(node) == region) return node;
  const TileRect chunks = chunks_under(extents_[region].bounds);
  const Tile entry = clamped_into(extents_[region].bounds, node);
  Nearest best(node, from);
  const auto search = [&](const TileRect& side) {
    side.clipped_to(chunks).for_each([&](Tile chunk) { search_chunk(chunk, region, best); });
  };
  TileRect inner = TileRect::square(chunk_of(entry), 1);
  search(inner);
  for (i32 beyond = 1; inner.clipped_to(chunks) != chunks; beyond += chunk_side) {
    if (best.nearer_than(squared_steps(entry - node) + i64{beyond} * beyond)) break;
    const TileRect outer = inner.grown(1);
    search({outer.left, outer.top, outer.right, inner.top});
    search({outer.left, inner.bottom, outer.right, outer.bottom});
    search({outer.left, inner.top, inner.left, inner.bottom});
    search({inner.right, inner.top, outer.right, inner.bottom});
    inner = outer;
  }
  return best.node();
}

void Regions::search_chunk(Tile chunk, Region region, Nearest& best) const {
  const Chunk& owner = chunks_[chunk_index(chunk)];
  u32 number = first_piece_[chunk_index(chunk)];
  for (const Piece& piece : owner.pieces) {
    if (region_of_piece_[number++] != region) continue;
    const TileRect& bounds = piece.extent.bounds;
    if (best.nearer_than(squared_steps(clamped_into(bounds, best.target()) - best.target()))) continue;
    for (i32 y = bounds.top; y < bounds.bottom; ++y) {
      best.consider_row({chunk.x * chunk_side, y}, owner.rows[piece.first_row + y - bounds.top]);
    }
  }
}

}  // namespace muster::sim
