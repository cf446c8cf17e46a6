#include "app/editor/model/clips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "app/editor/model/triggers.hpp"
#include "sim/data/map_faults.hpp"

namespace muster::app::editor {
namespace {

sim::Map crop(const sim::Map& map, const sim::Rules& rules, const TileRect& area, bool only_inner_triggers) {
  sim::Map part{map.name, map.author, map.description, area.width(), area.height()};
  const Tile shift{-area.left, -area.top};
  area.for_each(
      [&](Tile tile) { part.terrain.push_back(map.bounds().contains(tile) ? map.at(tile) : sim::Terrain::grass); });
  for (const Tile start : map.starts) {
    if (encloses(area, sim::base_tiles(rules, start))) part.starts.push_back(start + shift);
  }
  std::set<std::string> names;
  for (sim::MapObject object : map.objects) {
    if (!encloses(area, footprint_of(object, rules))) continue;
    object.at = object.at + shift;
    names.insert(object.name);
    part.objects.push_back(std::move(object));
  }
  std::vector<std::optional<sim::Trigger>> triggers(map.triggers.begin(), map.triggers.end());
  drop_triggers(triggers, [&](const sim::Trigger& trigger) {
    return (only_inner_triggers && !lies_within(trigger, area)) ||
           !std::ranges::all_of(areas_of(trigger), [&](const TileRect* own) { return own->overlaps(area); }) ||
           !std::ranges::all_of(objects_of(trigger), [&](const std::string* name) { return names.contains(*name); });
  });
  for (std::optional<sim::Trigger>& trigger : triggers) {
    if (!trigger) continue;
    for (TileRect* own : areas_of(*trigger)) *own = shifted(own->clipped_to(area), shift);
    part.triggers.push_back(std::move(*trigger));
  }
  return part;
}

}  // namespace

sim::Map blank_map(i32 width, i32 height, sim::Terrain ground) {
  return {.width = width, .height = height, .terrain = std::vector(static_cast<std::size_t>(width) * height, ground)};
}

TileRect footprint_of(const sim::MapObject& object, const sim::Rules& rules) {
  const std::optional<sim::TypeId> id = rules.find_type(object.type);
  return id ? sim::tiles_under(object, rules.types[*id]) : TileRect::square(object.at, 1);
}

bool lies_within(const sim::Trigger& trigger, const TileRect& area) {
  const std::vector<const TileRect*> areas = areas_of(trigger);
  return !areas.empty() && std::ranges::all_of(areas, [&](const TileRect* own) { return encloses(area, *own); });
}

sim::Map cropped(const sim::Map& map, const sim::Rules& rules, const TileRect& area) {
  return crop(map, rules, area, false);
}

Clip copy_of(const sim::Map& map, const sim::Rules& rules, const TileRect& area) {
  return crop(map, rules, area, true);
}

Clip transformed(const Clip& clip, const sim::Rules& rules, sim::Isometry isometry) {
  const TileRect bounds = clip.bounds();
  Clip image = clip;
  if (isometry.swaps) std::swap(image.width, image.height);
  if (!clip.terrain.empty()) bounds.for_each([&](Tile tile) { image.at(isometry.tile(tile, bounds)) = clip.at(tile); });
  for (Tile& start : image.starts) start = isometry.corner(start, bounds);
  for (sim::MapObject& object : image.objects)
    object.at = isometry.footprint(object.at, footprint_of(object, rules).width(), bounds);
  for (sim::Trigger& trigger : image.triggers) {
    for (TileRect* area : areas_of(trigger)) *area = isometry.area(*area, bounds);
  }
  return image;
}

Clip lone_object(sim::MapObject object, const sim::Rules& rules) {
  const i32 side = footprint_of(object, rules).width();
  object.at = {};
  return {.width = side, .height = side, .objects = {std::move(object)}};
}

Clip ore_field(const sim::MapObject& deposit, const sim::Rules& rules, render::Point facing, i32 eighths) {
  constexpr i32 half_side = 12;
  constexpr float radius = 7.6F;
  constexpr float radians_apart = 0.42F;
  constexpr float eighth_turn = std::numbers::pi_v<float> / 4;
  // In eighths of a turn, so that a field on an axis or a diagonal is its own mirror image.
  const float back =
      (std::round(std::atan2(-facing.y, -facing.x) / eighth_turn) + static_cast<float>(eighths)) * eighth_turn;
  const i32 corner = half_side - footprint_of(deposit, rules).width() / 2;
  Clip clip{.width = 2 * half_side, .height = 2 * half_side};
  for (i32 place = -3; place <= 3; ++place) {
    const float angle = back + static_cast<float>(place) * radians_apart;
    const glm::ivec2 offset{glm::round(render::Point{std::cos(angle), std::sin(angle)} * radius)};
    clip.objects.push_back(deposit);
    clip.objects.back().at = {corner + offset.x, corner + offset.y};
  }
  return clip;
}

Clip with_start(Clip clip) {
  clip.starts.push_back(middle_tile(clip.bounds()));
  return clip;
}

// The messages are worded as in the maps that ship, so that they are translated.

Clip crate_of_ore(const std::string& prop, i32 ore) {
  using enum sim::ActionKind;
  return {.width = 3,
          .height = 3,
          .objects = {{.type = prop, .at = {1, 1}, .name = "crate_1"}},
          .triggers = {{.when = sim::TriggerKind::entered,
                        .area = {0, 0, 3, 3},
                        .actions = {{.kind = remove, .object = "crate_1"},
                                    {.kind = grant, .amount = ore},
                                    {.kind = message, .text = fmt::format("Found a crate with {} ore.", ore)}}}}};
}

Clip quicksand_pit(i32 side) {
  const TileRect pit = TileRect::square({}, side);
  const auto every = [&](sim::Tick seconds, sim::TriggerAction action) {
    return sim::Trigger{.when = sim::TriggerKind::entered,
                        .area = pit,
                        .repeat = seconds * sim::ticks_per_second,
                        .actions = {std::move(action)}};
  };
  return {.width = side,
          .height = side,
          .triggers = {every(1, {.kind = sim::ActionKind::damage, .area = pit, .amount = 6}),
                       every(20, {.text = "Quicksand! It grinds down whatever stands in it."})}};
}

}  // namespace muster::app::editor
