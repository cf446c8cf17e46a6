#pragma once

#include <functional>
#include <map>
#include <set>

#include "app/editor/model/clips.hpp"
#include "app/editor/model/list_sketch.hpp"
#include "app/editor/model/wet_paint.hpp"

namespace muster::app::editor {

/// Something on a map that can be pointed at.
struct Thing {
  enum class Kind : u8 { start, object, trigger };

  Kind kind{};
  std::size_t index = 0;
  /// Its footprint, or that one of a trigger's areas.
  TileRect area;
};

/// An object before a start, and of triggers the one with the least area.
std::optional<Thing> thing_at(const sim::Map& map, const sim::Rules& rules, Tile tile);

/// Works out a patch, and does all that it is told to each image under a symmetry.
class Sketch {
 public:
  /// `map` and `rules` must outlive it, and not change. A symmetry that does not fit the map counts as none.
  Sketch(const sim::Map& map, const sim::Rules& rules, sim::Symmetry symmetry);

  /// `tile` may be off the map.
  void paint(Tile tile, sim::Terrain terrain);
  /// A clip with terrain replaces what lies under it. What finds no room is left out, and names are made unique.
  void stamp(const Clip& clip, Tile top_left);
  /// Removes the starts, objects and triggers that lie within `area`, and any trigger that names such an object.
  void clear(const TileRect& area);
  /// The same for what `area` touches. It must touch the middle of a trigger's area.
  void rub_out(const TileRect& area);
  /// Nothing moves unless all its images have room. An object takes the areas round it that name it along.
  void move(const Thing& thing, Tile by);
  /// Its images get the new owner and ore too. Triggers follow the new name.
  void change_object(std::size_t index, const sim::MapObject& object);
  /// Only this one, without its images. With nothing, it is removed.
  void change_trigger(std::size_t index, const std::optional<sim::Trigger>& trigger);

  /// The top left tile of the nearest place for `area` at which it is its own image or clear of it, as on an axis.
  Tile snapped(const TileRect& area) const;

  Patch patch() const;
  const WetPaint& wet_paint() const { return paint_; }
  /// The footprints that had no room.
  const std::vector<TileRect>& refused() const { return refused_; }

 private:
  /// From a name in a clip to that of its copy, which is empty if it was left out.
  using Renaming = std::map<std::string, std::string>;
  using Caught = std::function<bool(const TileRect& eraser, const TileRect& footprint)>;
  using TriggerCaught = std::function<bool(const TileRect& eraser, const sim::Trigger& trigger)>;

  void erase(const TileRect& area, const Caught& caught, const TriggerCaught& trigger_caught);
  void stamp_start(Tile start);
  void stamp_object(const sim::MapObject& object, std::span<Renaming> renamings);
  void stamp_trigger(const sim::Trigger& trigger, std::span<const Renaming> objects, std::span<Renaming> triggers);
  void move_trigger_areas(const Thing& thing, Tile by);

  bool meets_own_image(const TileRect& area) const;
  /// For each isometry, its image of `area` if that is new and has room, which it then takes.
  std::vector<std::optional<TileRect>> claim_images(const TileRect& area);
  bool claim(const TileRect& area);
  std::vector<bool>& taken();
  /// The seat whose start is the image of this one's, or else the same.
  sim::Seat image_of(sim::Seat seat, sim::Isometry isometry);
  std::optional<sim::MapObject>* object_at(const TileRect& footprint, const std::string& type);

  const sim::Map* map_;
  const sim::Rules* rules_;
  TileRect bounds_;
  std::span<const sim::Isometry> isometries_;

  WetPaint paint_;
  ListSketch<Tile> starts_;
  ListSketch<sim::MapObject> objects_;
  ListSketch<sim::Trigger> triggers_;
  /// For each tile. Empty until it is needed, and again when something has been removed.
  std::vector<bool> taken_;
  std::set<std::string> object_names_;
  std::set<std::string> trigger_names_;
  std::vector<TileRect> refused_;
};

}  // namespace muster::app::editor
