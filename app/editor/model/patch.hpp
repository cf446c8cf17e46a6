#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/data/map.hpp"

namespace muster::app::editor {

using sim::i32;
using sim::Tile;
using sim::TileRect;
using sim::u32;
using sim::u64;
using sim::u8;

/// Tiles side by side that get one kind of terrain.
struct Run {
  Tile first;
  i32 length = 0;
  sim::Terrain terrain{};
  /// Leaves tiles of any other kind alone, so that an undo spares what someone else has painted since.
  std::optional<sim::Terrain> only_over;

  TileRect tiles() const { return {first.x, first.y, first.x + length, first.y + 1}; }
};

template <class Item>
struct ListPatch {
  struct Entry {
    /// Where it is expected. An item that has moved is found by its value.
    u32 index = 0;
    Item item;
  };

  /// One after another, and then those that are `inserted`.
  std::vector<Entry> removed;
  std::vector<Entry> inserted;

  bool empty() const { return removed.empty() && inserted.empty(); }
};

struct Titles {
  std::string name;
  std::string author;
  std::string description;

  static Titles of(const sim::Map& map) { return {map.name, map.author, map.description}; }
  friend bool operator==(const Titles&, const Titles&) = default;
};

/// A change to a map, which still makes sense after other changes. Undo, redo and edits from the LAN are all patches.
struct Patch {
  /// Takes the map's place. The other members then count for nothing.
  std::shared_ptr<const sim::Map> whole;
  std::optional<Titles> titles;
  std::vector<Run> paint;
  ListPatch<Tile> starts;
  ListPatch<sim::MapObject> objects;
  ListPatch<sim::Trigger> triggers;

  bool changes_lists() const { return !starts.empty() || !objects.empty() || !triggers.empty(); }
  bool empty() const { return !whole && !titles && paint.empty() && !changes_lists(); }
};

/// Takes any patch, a stranger's too, and gives the one that undoes it exactly. It is refused, and nothing changes, if
/// the map could then not be saved and read again, or if it replaces something that is no longer there.
std::optional<Patch> apply_patch(sim::Map& map, const Patch& patch);

}  // namespace muster::app::editor
