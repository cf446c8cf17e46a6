#include "app/editor/model/patch.hpp"

#include <algorithm>
#include <utility>

#include "sim/data/map_faults.hpp"

namespace muster::app::editor {
namespace {

bool is_well_formed(const Patch& patch, const TileRect& bounds) {
  sim::i64 tiles = 0;
  for (const Run& run : patch.paint) {
    if (run.length < 1 || run.length > sim::max_map_side || static_cast<i32>(run.terrain) >= sim::terrain_kinds ||
        !TileRect::square({}, sim::max_map_side).contains(run.first))
      return false;
    tiles += std::max(run.tiles().clipped_to(bounds).width(), 0);
  }
  const auto has_known_kinds = [](const ListPatch<sim::Trigger>::Entry& entry) {
    return entry.item.when <= sim::TriggerKind::mined &&
           std::ranges::all_of(entry.item.actions, [](const auto& one) { return one.kind <= sim::ActionKind::goal; });
  };
  const auto is_short = [](const auto& list, std::size_t most) {
    return std::max(list.removed.size(), list.inserted.size()) <= most;
  };
  return tiles <= sim::i64{sim::max_map_side} * sim::max_map_side && is_short(patch.starts, sim::max_seats) &&
         is_short(patch.objects, sim::max_map_objects) && is_short(patch.triggers, sim::max_triggers) &&
         std::ranges::all_of(patch.triggers.inserted, has_known_kinds);
}

std::vector<Run> lay_paint(sim::Map& map, const std::vector<Run>& runs) {
  std::vector<Run> undo;
  for (const Run& run : runs) {
    const std::size_t earlier = undo.size();
    run.tiles().clipped_to(map.bounds()).for_each([&](Tile tile) {
      const sim::Terrain was = map.at(tile);
      if (was == run.terrain || run.only_over.value_or(was) != was) return;
      map.at(tile) = run.terrain;
      if (undo.size() > earlier && undo.back().terrain == was && undo.back().tiles().right == tile.x) {
        ++undo.back().length;
      } else {
        undo.push_back({tile, 1, was, run.terrain});
      }
    });
  }
  std::ranges::reverse(undo);
  return undo;
}

template <class Item>
ListPatch<Item> change_list(std::vector<Item>& items, const ListPatch<Item>& patch) {
  ListPatch<Item> undo;
  for (const auto& [index, item] : patch.removed) {
    const auto at =
        index < items.size() && items[index] == item ? items.begin() + index : std::ranges::find(items, item);
    if (at == items.end()) continue;
    undo.inserted.push_back({static_cast<u32>(at - items.begin()), item});
    items.erase(at);
  }
  for (const auto& [index, item] : patch.inserted) {
    undo.removed.push_back({std::min(index, static_cast<u32>(items.size())), item});
    items.insert(items.begin() + undo.removed.back().index, item);
  }
  std::ranges::reverse(undo.removed);
  std::ranges::reverse(undo.inserted);
  return undo;
}

Patch apply_unchecked(sim::Map& map, const Patch& patch) {
  Patch undo;
  if (patch.titles && *patch.titles != Titles::of(map)) {
    undo.titles = {std::exchange(map.name, patch.titles->name), std::exchange(map.author, patch.titles->author),
                   std::exchange(map.description, patch.titles->description)};
  }
  undo.paint = lay_paint(map, patch.paint);
  undo.starts = change_list(map.starts, patch.starts);
  undo.objects = change_list(map.objects, patch.objects);
  undo.triggers = change_list(map.triggers, patch.triggers);
  return undo;
}

/// Or two people who move one thing at once would make two of it.
template <class Item>
bool missed_what_it_replaces(const ListPatch<Item>& patch, const ListPatch<Item>& undo) {
  return !patch.inserted.empty() && undo.inserted.size() < patch.removed.size();
}

/// Only triggers can make a file too large, or hold something that saving would drop.
bool reads_back(const sim::Map& map) {
  try {
    return sim::parse_map(sim::write_map(map), "") == map;
  } catch (const sim::DataError&) {
    return false;
  }
}

}  // namespace

std::optional<Patch> apply_patch(sim::Map& map, const Patch& patch) {
  if (patch.whole) {
    if (sim::find_fault(*patch.whole)) return std::nullopt;
    if (*patch.whole == map) return Patch{};
    return Patch{.whole = std::make_shared<const sim::Map>(std::exchange(map, *patch.whole))};
  }
  if (!is_well_formed(patch, map.bounds())) return std::nullopt;
  Patch undo = apply_unchecked(map, patch);
  const bool refused = missed_what_it_replaces(patch.starts, undo.starts) ||
                       missed_what_it_replaces(patch.objects, undo.objects) ||
                       missed_what_it_replaces(patch.triggers, undo.triggers) ||
                       ((patch.titles || patch.changes_lists()) && sim::find_fault(map)) ||
                       (!patch.triggers.inserted.empty() && !reads_back(map));
  if (!refused) return undo;
  apply_unchecked(map, undo);
  return std::nullopt;
}

}  // namespace muster::app::editor
