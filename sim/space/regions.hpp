#pragma once

#include <vector>

#include "sim/space/passability.hpp"

namespace muster::sim {

/// Equal for nodes that can reach each other. A change anywhere on the map may renumber every region.
using Region = u32;
/// The region of a blocked node.
inline constexpr Region no_region = 0xffff'ffff;

/// The connected parts of one girth's grid. Each square chunk is split into connected pieces, and the pieces are joined
/// across the chunks' edges, so a change floods only the chunks that it touches. A region takes the number of its
/// first piece.
class Regions {
 public:
  Regions(const Passability& passability, Girth girth);

  void repair(const Passability& passability, const TileRect& changed);

  Region at(Tile node) const {
    if (!bounds_.contains(node)) return no_region;
    const u16 piece = piece_at(node);
    return piece == no_piece ? no_region : region_of_piece_[first_piece_[chunk_index(chunk_of(node))] + piece];
  }
  u32 area(Region region) const { return region == no_region ? 0 : extents_[region].area; }
  Tile nearest(Region region, Tile node, Tile from) const;

  friend bool operator==(const Regions&, const Regions&) = default;

 private:
  static constexpr i32 chunk_bits = 5;
  static constexpr i32 chunk_side = 1 << chunk_bits;
  static constexpr u16 no_piece = 0xffff;
  /// A bit for each column of a chunk.
  using Row = u32;

  struct Extent {
    TileRect bounds;
    u32 area = 0;

    void include(const Extent& other);
    friend bool operator==(const Extent&, const Extent&) = default;
  };
  struct Piece {
    Extent extent;
    /// Where its rows begin in `Chunk::rows`.
    u32 first_row = 0;

    friend bool operator==(const Piece&, const Piece&) = default;
  };
  /// A piece that touches one in the chunk to the right or below.
  struct Link {
    u16 piece;
    u16 other_chunk;
    u16 other_piece;

    friend bool operator==(Link, Link) = default;
  };
  struct Chunk {
    std::vector<Piece> pieces;
    std::vector<Row> rows;
    std::vector<Link> links;

    friend bool operator==(const Chunk&, const Chunk&) = default;
  };
  class Nearest;

  static Tile chunk_of(Tile node) { return {node.x >> chunk_bits, node.y >> chunk_bits}; }
  static TileRect chunks_under(const TileRect& nodes);
  TileRect nodes_of(Tile chunk) const;
  i32 chunk_index(Tile chunk) const { return chunk.y * chunks_across_ + chunk.x; }
  u16 piece_at(Tile node) const { return pieces_[node.y * bounds_.right + node.x]; }

  void split_into_pieces(const Passability& passability, Tile chunk);
  void add_piece(Tile chunk, const std::array<Row, chunk_side>& rows);
  void link_to_neighbours(Tile chunk);
  void join_pieces();
  void search_chunk(Tile chunk, Region region, Nearest& best) const;

  Girth girth_;
  TileRect bounds_;
  i32 chunks_across_;
  /// For each node, its piece's number within its chunk.
  std::vector<u16> pieces_;
  std::vector<Chunk> chunks_;
  /// For each chunk, how many pieces the chunks before it have.
  std::vector<u32> first_piece_;
  std::vector<Region> region_of_piece_;
  /// By region.
  std::vector<Extent> extents_;
};

}  // namespace muster::sim
