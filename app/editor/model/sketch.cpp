#include "app/editor/model/sketch.hpp"

#include <algorithm>

#include "app/editor/model/triggers.hpp"
#include "sim/data/map_faults.hpp"
#include "sim/data/toml_value.hpp"

namespace muster::app::editor {
namespace {

Tile top_left_of(const TileRect& area) { return {area.left, area.top}; }

template <class Item>
std::set<std::string> names_in(const std::vector<std::optional<Item>>& items) {
  std::set<std::string> names;
  for (const std::optional<Item>& item : items) {
    if (item && !item->name.empty()) names.insert(item->name);
  }
  return names;
}

/// `wanted`, or that with another number, which it adds to `used`.
std::string unused_name(const std::string& wanted, std::set<std::string>& used) {
  constexpr std::size_t room_for_number = 6;
  std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789_") + 1);
  if (stem.size() > sim::max_name_length - room_for_number) stem = "copy";
  std::string name = wanted;
  for (i32 number = 2; !name.empty() && !used.insert(name).second; ++number) name = stem + '_' + std::to_string(number);
  return name;
}

}  // namespace

std::optional<Thing> thing_at(const sim::Map& map, const sim::Rules& rules, Tile tile) {
  for (std::size_t index = map.objects.size(); index-- > 0;) {
    if (!TileRect::square(map.objects[index].at, sim::max_footprint).contains(tile)) continue;
    const TileRect area = footprint_of(map.objects[index], rules);
    if (area.contains(tile)) return Thing{Thing::Kind::object, index, area};
  }
  for (std::size_t index = 0; index < map.starts.size(); ++index) {
    const TileRect area = sim::base_tiles(rules, map.starts[index]);
    if (area.contains(tile)) return Thing{Thing::Kind::start, index, area};
  }
  std::optional<Thing> least;
  for (std::size_t index = 0; index < map.triggers.size(); ++index) {
    for (const TileRect* area : areas_of(map.triggers[index])) {
      if (area->contains(tile) &&
          (!least || area->width() * area->height() < least->area.width() * least->area.height()))
        least = {Thing::Kind::trigger, index, *area};
    }
  }
  return least;
}

Sketch::Sketch(const sim::Map& map, const sim::Rules& rules, sim::Symmetry symmetry)
    : map_(&map),
      rules_(&rules),
      bounds_(map.bounds()),
      isometries_(sim::isometries_of(sim::fits(symmetry, bounds_) ? symmetry : sim::Symmetry::none)),
      paint_(bounds_),
      starts_(map.starts),
      objects_(map.objects),
      triggers_(map.triggers) {}

void Sketch::paint(Tile tile, sim::Terrain terrain) {
  if (!bounds_.contains(tile)) return;
  for (const sim::Isometry isometry : isometries_) paint_.set(isometry.tile(tile, bounds_), terrain);
}

void Sketch::stamp(const Clip& clip, Tile top_left) {
  if (!clip.terrain.empty()) {
    clip.bounds().for_each([&](Tile tile) { paint(tile + top_left, clip.at(tile)); });
    erase(shifted(clip.bounds(), top_left), &TileRect::overlaps,
          [](const TileRect& area, const sim::Trigger& trigger) { return lies_within(trigger, area); });
  }
  object_names_ = names_in(objects_.items());
  trigger_names_ = names_in(triggers_.items());
  std::vector<Renaming> objects(isometries_.size());
  std::vector<Renaming> triggers(isometries_.size());
  for (const Tile start : clip.starts) stamp_start(start + top_left);
  for (sim::MapObject object : clip.objects) {
    object.at = object.at + top_left;
    stamp_object(object, objects);
  }
  for (sim::Trigger trigger : clip.triggers) {
    for (TileRect* area : areas_of(trigger)) *area = shifted(*area, top_left);
    stamp_trigger(trigger, objects, triggers);
  }
}

void Sketch::clear(const TileRect& area) {
  erase(area, encloses, [](const TileRect& image, const sim::Trigger& trigger) { return lies_within(trigger, image); });
}

void Sketch::rub_out(const TileRect& area) {
  erase(area, &TileRect::overlaps, [](const TileRect& image, const sim::Trigger& trigger) {
    return std::ranges::any_of(areas_of(trigger), [&](const TileRect* own) {
      const TileRect middle{(own->left + own->right - 1) / 2, (own->top + own->bottom - 1) / 2, middle_tile(*own).x + 1,
                            middle_tile(*own).y + 1};
      return image.overlaps(middle);
    });
  });
}

void Sketch::move(const Thing& thing, Tile by) {
  if (thing.kind == Thing::Kind::trigger) return move_trigger_areas(thing, by);
  struct Move {
    std::optional<Tile>* start = nullptr;
    std::optional<sim::MapObject>* object = nullptr;
    TileRect to;
    Tile by;
  };
  std::vector<Move> moves;
  std::vector<TileRect> left;
  for (const sim::Isometry isometry : isometries_) {
    const TileRect from = isometry.area(thing.area, bounds_);
    if (std::ranges::contains(left, from)) continue;
    Move move{.to = isometry.area(shifted(thing.area, by), bounds_)};
    move.by = top_left_of(move.to) - top_left_of(from);
    if (thing.kind == Thing::Kind::object) move.object = object_at(from, map_->objects[thing.index].type);
    for (std::optional<Tile>& start : starts_.items()) {
      if (thing.kind == Thing::Kind::start && start && sim::base_tiles(*rules_, *start) == from) move.start = &start;
    }
    if (move.start == nullptr && move.object == nullptr) continue;
    left.push_back(from);
    from.clipped_to(bounds_).for_each([&](Tile tile) { taken()[tile.y * map_->width + tile.x] = false; });
    moves.push_back(move);
  }
  for (const Move& move : moves) {
    if (!claim(move.to)) refused_.push_back(move.to);
  }
  if (!refused_.empty()) return;
  for (const Move& move : moves) {
    if (move.start != nullptr) *move.start = **move.start + move.by;
    if (move.object == nullptr) continue;
    sim::MapObject& object = **move.object;
    for (std::optional<sim::Trigger>& trigger : triggers_.items()) {
      if (trigger && trigger->area.contains(object.at) &&
          std::ranges::any_of(objects_of(*trigger), [&](const std::string* name) { return *name == object.name; }))
        trigger->area = shifted(trigger->area, move.by).clipped_to(bounds_);
    }
    object.at = object.at + move.by;
  }
}

void Sketch::change_object(std::size_t index, const sim::MapObject& object) {
  const sim::MapObject& old = map_->objects[index];
  std::set<const void*> changed;
  for (const sim::Isometry isometry : isometries_) {
    std::optional<sim::MapObject>* image = object_at(isometry.area(footprint_of(old, *rules_), bounds_), old.type);
    if (image == nullptr || !changed.insert(image).second) continue;
    (*image)->seat = image_of(object.seat, isometry);
    (*image)->ore = object.ore;
  }
  objects_.items()[index] = object;
  // A trigger that names it keeps it from losing its name: the patch is then refused.
  for (std::optional<sim::Trigger>& trigger : triggers_.items()) {
    if (!trigger || object.name.empty()) continue;
    for (std::string* name : objects_of(*trigger)) {
      if (*name == old.name) *name = object.name;
    }
  }
}

void Sketch::change_trigger(std::size_t index, const std::optional<sim::Trigger>& trigger) {
  std::vector<std::optional<sim::Trigger>>& triggers = triggers_.items();
  if (!trigger) return drop_triggers(triggers, [&](const sim::Trigger& one) { return &one == &*triggers[index]; });
  const std::string& old_name = map_->triggers[index].name;
  triggers[index] = trigger;
  for (std::optional<sim::Trigger>& later : triggers) {
    if (later && !old_name.empty() && later->after == old_name) later->after = trigger->name;
  }
}

Tile Sketch::snapped(const TileRect& area) const {
  std::optional<Tile> nearest;
  const auto length = [](Tile way) { return way.x * way.x + way.y * way.y; };
  TileRect::square({}, 1).grown(area.width()).for_each([&](Tile way) {
    if ((!nearest || length(way) < length(*nearest)) && !meets_own_image(shifted(area, way))) nearest = way;
  });
  return top_left_of(area) + nearest.value_or(Tile{});
}

Patch Sketch::patch() const {
  return {
      .paint = paint_.runs(), .starts = starts_.patch(), .objects = objects_.patch(), .triggers = triggers_.patch()};
}

void Sketch::erase(const TileRect& area, const Caught& caught, const TriggerCaught& trigger_caught) {
  taken_.clear();
  std::vector<TileRect> images;
  for (const sim::Isometry isometry : isometries_) images.push_back(isometry.area(area, bounds_));
  const auto is_caught = [&](const auto& test, const auto& what) {
    return std::ranges::any_of(images, [&](const TileRect& image) { return test(image, what); });
  };
  for (std::optional<Tile>& start : starts_.items()) {
    if (start && is_caught(caught, sim::base_tiles(*rules_, *start).clipped_to(bounds_))) start.reset();
  }
  std::set<std::string> gone;
  for (std::optional<sim::MapObject>& object : objects_.items()) {
    if (!object || !is_caught(caught, footprint_of(*object, *rules_))) continue;
    gone.insert(object->name);
    object.reset();
  }
  drop_triggers(triggers_.items(), [&](const sim::Trigger& trigger) {
    return is_caught(trigger_caught, trigger) ||
           std::ranges::any_of(objects_of(trigger), [&](const std::string* name) { return gone.contains(*name); });
  });
}

void Sketch::stamp_start(Tile start) {
  const TileRect base = sim::base_tiles(*rules_, start);
  for (const std::optional<TileRect>& image : claim_images(base)) {
    if (!image) continue;
    if (std::ranges::count_if(starts_.items(), &std::optional<Tile>::has_value) < sim::max_seats) {
      starts_.items().emplace_back(top_left_of(*image) + start - top_left_of(base));
    } else {
      refused_.push_back(*image);
    }
  }
}

void Sketch::stamp_object(const sim::MapObject& object, std::span<Renaming> renamings) {
  const std::vector<std::optional<TileRect>> images = claim_images(footprint_of(object, *rules_));
  for (std::size_t index = 0; index < images.size(); ++index) {
    const std::string name = images[index] ? unused_name(object.name, object_names_) : "";
    if (!object.name.empty()) renamings[index][object.name] = name;
    if (!images[index]) continue;
    const sim::Seat seat = image_of(object.seat, isometries_[index]);
    objects_.items().emplace_back(sim::MapObject{object.type, top_left_of(*images[index]), seat, object.ore, name});
  }
}

void Sketch::stamp_trigger(const sim::Trigger& trigger, std::span<const Renaming> objects,
                           std::span<Renaming> triggers) {
  std::vector<sim::Trigger> placed;
  for (std::size_t index = 0; index < isometries_.size(); ++index) {
    const sim::Isometry isometry = isometries_[index];
    sim::Trigger image = trigger;
    bool whole = true;
    for (TileRect* area : areas_of(image)) {
      *area = isometry.area(*area, bounds_).clipped_to(bounds_);
      whole = whole && !area->empty();
    }
    for (std::string* name : objects_of(image)) {
      if (objects[index].contains(*name)) *name = objects[index].at(*name);
      whole = whole && object_names_.contains(*name);
    }
    if (triggers[index].contains(image.after)) image.after = triggers[index].at(image.after);
    if (image.by) image.by = image_of(*image.by, isometry);
    for (sim::TriggerAction& action : image.actions) {
      if (action.seat) action.seat = image_of(*action.seat, isometry);
    }
    whole = whole && !std::ranges::contains(placed, image);
    placed.push_back(image);
    image.name = whole ? unused_name(trigger.name, trigger_names_) : "";
    if (!trigger.name.empty()) triggers[index][trigger.name] = image.name;
    if (whole) triggers_.items().emplace_back(std::move(image));
  }
}

void Sketch::move_trigger_areas(const Thing& thing, Tile by) {
  const TileRect to = shifted(thing.area, by);
  if (!encloses(bounds_, to)) return refused_.push_back(to);
  for (std::optional<sim::Trigger>& trigger : triggers_.items()) {
    if (!trigger) continue;
    for (TileRect* area : areas_of(*trigger)) {
      const auto isometry =
          std::ranges::find(isometries_, *area, [&](sim::Isometry one) { return one.area(thing.area, bounds_); });
      if (isometry != isometries_.end()) *area = isometry->area(to, bounds_);
    }
  }
}

bool Sketch::meets_own_image(const TileRect& area) const {
  return std::ranges::any_of(isometries_, [&](sim::Isometry isometry) {
    const TileRect image = isometry.area(area, bounds_);
    return image != area && image.overlaps(area);
  });
}

std::vector<std::optional<TileRect>> Sketch::claim_images(const TileRect& area) {
  const bool meets_itself = meets_own_image(area);
  std::vector<TileRect> tried;
  std::vector<std::optional<TileRect>> images;
  for (const sim::Isometry isometry : isometries_) {
    const TileRect image = isometry.area(area, bounds_);
    images.emplace_back();
    if (std::ranges::contains(tried, image)) continue;
    tried.push_back(image);
    if (!meets_itself && claim(image)) {
      images.back() = image;
    } else {
      refused_.push_back(image);
    }
  }
  return images;
}

bool Sketch::claim(const TileRect& area) {
  if (!encloses(bounds_, area)) return false;
  std::vector<bool>& tiles = taken();
  bool free = true;
  area.for_each([&](Tile tile) {
    free = free && !tiles[tile.y * map_->width + tile.x] && sim::is_open(paint_.at(tile).value_or(map_->at(tile)));
  });
  if (free) area.for_each([&](Tile tile) { tiles[tile.y * map_->width + tile.x] = true; });
  return free;
}

std::vector<bool>& Sketch::taken() {
  if (!taken_.empty()) return taken_;
  taken_.resize(map_->terrain.size());
  const auto take = [&](const TileRect& area) {
    area.clipped_to(bounds_).for_each([&](Tile tile) { taken_[tile.y * map_->width + tile.x] = true; });
  };
  for (const std::optional<Tile>& start : starts_.items()) {
    if (start) take(sim::base_tiles(*rules_, *start));
  }
  for (const std::optional<sim::MapObject>& object : objects_.items()) {
    if (object) take(footprint_of(*object, *rules_));
  }
  return taken_;
}

sim::Seat Sketch::image_of(sim::Seat seat, sim::Isometry isometry) {
  if (seat == sim::neutral_seat) return seat;
  std::vector<std::optional<Tile>> starts = starts_.items();
  std::erase(starts, std::nullopt);
  if (seat >= starts.size()) return seat;
  const auto image = std::ranges::find(starts, std::optional{isometry.corner(*starts[seat], bounds_)});
  return image == starts.end() ? seat : static_cast<sim::Seat>(image - starts.begin());
}

std::optional<sim::MapObject>* Sketch::object_at(const TileRect& footprint, const std::string& type) {
  for (std::optional<sim::MapObject>& object : objects_.items()) {
    if (object && object->at == top_left_of(footprint) && object->type == type) return &object;
  }
  return nullptr;
}

}  // namespace muster::app::editor
