#include "sim/data/symmetry.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace muster::sim {
namespace {

constexpr Isometry unmoved;
constexpr Isometry turn_half{.flips_x = true, .flips_y = true};
constexpr Isometry turn_anticlockwise{.swaps = true, .flips_y = true};
constexpr Isometry flip_falling{.swaps = true};
constexpr Isometry flip_rising{.swaps = true, .flips_x = true, .flips_y = true};

template <Isometry... Moves>
constexpr std::array<Isometry, 1 + sizeof...(Moves)> group_of{unmoved, Moves...};

auto distinct_images(Symmetry symmetry, const auto& image_under) {
  std::vector<decltype(image_under(unmoved))> images;
  for (const Isometry move : isometries_of(symmetry)) {
    if (const auto image = image_under(move); std::ranges::count(images, image) == 0) images.push_back(image);
  }
  return images;
}

bool keeps_terrain(const Map& map, Isometry move) {
  for (Tile tile; tile.y < map.height; ++tile.y) {
    for (tile.x = 0; tile.x < map.width; ++tile.x) {
      if (map.at(tile) != map.at(move.tile(tile, map.bounds()))) return false;
    }
  }
  return true;
}

auto objects_under(const Map& map, const Rules& rules, Isometry move) {
  std::set<std::tuple<i32, i32, std::string_view, i32>> objects;
  for (const MapObject& object : map.objects) {
    const std::optional<TypeId> type = rules.find_type(object.type);
    const Tile at = move.footprint(object.at, type ? std::max(rules.types[*type].footprint, 1) : 1, map.bounds());
    objects.emplace(at.x, at.y, object.type, object.ore.value_or(type ? rules.types[*type].ore : 0));
  }
  return objects;
}

}  // namespace

std::span<const Isometry> isometries_of(Symmetry symmetry) {
  switch (symmetry) {
    case Symmetry::left_right: return group_of<flip_left_right>;
    case Symmetry::top_bottom: return group_of<flip_top_bottom>;
    case Symmetry::both_axes: return group_of<turn_half, flip_left_right, flip_top_bottom>;
    case Symmetry::falling_diagonal: return group_of<flip_falling>;
    case Symmetry::rising_diagonal: return group_of<flip_rising>;
    case Symmetry::half_turn: return group_of<turn_half>;
    case Symmetry::quarter_turn: return group_of<turn_half, turn_clockwise, turn_anticlockwise>;
    case Symmetry::eight_ways:
      return group_of<turn_half, turn_clockwise, turn_anticlockwise, flip_left_right, flip_top_bottom, flip_rising,
                      flip_falling>;
    case Symmetry::none: break;
  }
  return group_of<>;
}

bool needs_square(Symmetry symmetry) { return std::ranges::any_of(isometries_of(symmetry), &Isometry::swaps); }

std::vector<Tile> tile_images(Symmetry symmetry, Tile tile, const TileRect& bounds) {
  return footprint_images(symmetry, tile, 1, bounds);
}

std::vector<Tile> footprint_images(Symmetry symmetry, Tile top_left, i32 side, const TileRect& bounds) {
  return distinct_images(symmetry, [&](Isometry move) { return move.footprint(top_left, side, bounds); });
}

std::vector<TileRect> area_images(Symmetry symmetry, const TileRect& area, const TileRect& bounds) {
  return distinct_images(symmetry, [&](Isometry move) { return move.area(area, bounds); });
}

std::vector<Tile> start_images(Symmetry symmetry, Tile start, const TileRect& bounds) {
  return footprint_images(symmetry, start, 0, bounds);
}

bool has_symmetry(const Map& map, const Rules& rules, Symmetry symmetry) {
  const auto keeps_all = [&](Isometry move) {
    const auto has_image = [&](Tile start) {
      return std::ranges::count(map.starts, move.corner(start, map.bounds())) != 0;
    };
    return std::ranges::all_of(map.starts, has_image) && keeps_terrain(map, move) &&
           objects_under(map, rules, move) == objects_under(map, rules, unmoved);
  };
  return fits(symmetry, map.bounds()) && std::ranges::all_of(isometries_of(symmetry).subspan(1), keeps_all);
}

Symmetry symmetry_of(const Map& map, const Rules& rules) {
  Symmetry best = Symmetry::none;
  for (const Symmetry symmetry : symmetries) {
    if (isometries_of(symmetry).size() > isometries_of(best).size() && has_symmetry(map, rules, symmetry)) {
      best = symmetry;
    }
  }
  return best;
}

}  // namespace muster::sim
