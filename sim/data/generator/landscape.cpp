#include "sim/data/generator/landscape.hpp"

#include <algorithm>

#include "sim/data/generator/fields.hpp"
#include "sim/data/walking_distances.hpp"

namespace muster::sim::generator {
namespace {

/// Round the middle of a clearing: a field of ore, and room to walk behind it.
constexpr Fixed field_radius = 12_tiles;

constexpr Fixed level(i32 percent) { return Fixed::ratio(percent, 100); }

/// Draws the layout as distances to its lines, roughens them with noise, and then chooses what grows where. What
/// decides a walk is alike for every seat; what is only seen has no more symmetry than the grid's.
class Landscaper {
 public:
  Landscaper(const Kaleidoscope& images, const Style& style, const Layout& layout, Random& random)
      : images_(images),
        grid_(images.exact_part()),
        style_(style),
        layout_(layout),
        random_(random),
        map_{.width = images.size(), .height = images.size()},
        grain_(grid_, random.next(), 9, 2) {}

  Map draw() && {
    map_.terrain.assign(static_cast<std::size_t>(map_.width) * map_.height, Terrain::grass);
    for (const Clearing& clearing : layout_.clearings) draw_clearing(clearing);
    for (const Border& border : layout_.borders) {
      if (border.has_way()) draw_way(border);
      if (border.has_wall()) draw_wall(border);
    }
    for (DiscDistances* distances : {&kept_open_, &land_, &walls_, &rivers_, &tracks_}) distances->measure();
    raise_obstacles();
    close_crannies();
    fringe_with_trees();
    cover_ground();
    return std::move(map_);
  }

 private:
  Fixed of_spacing(i32 percent) const { return layout_.spacing * percent / 100; }

  void add_disc(DiscDistances& distances, Vec2 middle, Fixed radius) const {
    for (std::size_t seat = 0; seat < images_.seats(); ++seat) {
      distances.add(images_.tile_under(images_.image(middle, seat)), radius);
    }
  }

  /// Adds points at most a tile apart after the last of `line`, as far as `to`. Each stretch bends at its middle by up
  /// to `bend` percent of its length.
  void wind_to(std::vector<Vec2>& line, Vec2 to, i32 bend) {
    const Vec2 from = line.back();
    if (within(from, to, 1_tiles)) return line.push_back(to);
    wind_to(line, (from + to) / 2 + right_of(to - from) * level(random_.between(-bend, bend)), bend * 2 / 3);
    wind_to(line, to, bend * 2 / 3);
  }

  void draw_clearing(const Clearing& clearing) {
    const bool is_start = &clearing == layout_.clearings.data();
    const Fixed usual = std::min(clearing.nearest, of_spacing(200)) * (is_start ? 48 : random_.between(30, 42)) / 100;
    const Fixed radius = clearing.middle == Vec2{} ? std::max(usual, clearing.nearest * 3 / 4 - of_spacing(60)) : usual;
    add_disc(land_, clearing.middle, std::max(radius, field_radius + 1_tiles));
    add_disc(kept_open_, clearing.middle, is_start ? std::clamp(radius * 3 / 4, field_radius, 18_tiles) : field_radius);
    add_disc(tracks_, clearing.middle, is_start ? 7_tiles : Fixed{});
    for (i32 lobe = 0; lobe < 3; ++lobe) {
      const Vec2 middle = clearing.middle + direction_at(random_.between(0, 63), 64) * (radius * 2 / 3);
      add_disc(land_, middle, radius * random_.between(50, 75) / 100);
    }
  }

  void draw_way(const Border& border) {
    std::vector<Vec2> line{border.from};
    wind_to(line, border.gate() - border.across() * 3, 20);
    wind_to(line, border.gate() + border.across() * 3, 0);
    wind_to(line, border.to, 20);
    const Fixed gap = border.crossing == Crossing::door ? 3_tiles : Fixed::ratio(random_.between(7, 10), 2);
    const Fixed breadth = border.has_wall() ? gap + 1_tiles : of_spacing(style_.breadth) * random_.between(8, 13) / 10;
    const bool is_trodden = border.crossing == Crossing::pass || (!border.has_wall() && random_.below(5) < 2);
    for (const Vec2 point : line) {
      add_disc(kept_open_, point, gap);
      add_disc(land_, point, breadth);
      if (is_trodden) add_disc(tracks_, point, {});
    }
  }

  void draw_wall(const Border& border) {
    const auto on_line = [&](Fixed offset) { return border.gate() + border.along() * offset; };
    const bool is_river = style_.has_rivers && border.is_frontier;
    std::vector<Vec2> line{on_line(border.ends[0])};
    if (border.has_way()) {
      wind_to(line, on_line(std::max(border.ends[0], -7_tiles)), 18);
      wind_to(line, on_line(std::min(border.ends[1], 7_tiles)), 0);
    }
    wind_to(line, on_line(border.ends[1]), 18);
    for (const Vec2 point : line)
      add_disc(is_river ? rivers_ : walls_, point, of_spacing(is_river ? 11 : style_.wall_thickness));
  }

  /// Sets each tile and its images to what `choose` makes of the first of them.
  void paint(const auto& choose) {
    const TileRect bounds = map_.bounds();
    const std::span<const Isometry> moves = isometries_of(images_.symmetry());
    std::vector<u8> done(map_.terrain.size());
    bounds.for_each([&](Tile tile) {
      if (done[tile.y * map_.width + tile.x] != 0) return;
      const Terrain terrain = choose(tile);
      for (const Isometry move : moves) {
        const Tile image = move.tile(tile, bounds);
        map_.at(image) = terrain;
        done[image.y * map_.width + image.x] = 1;
      }
    });
  }

  void raise_obstacles() {
    const Noise shape(images_, random_.next(), layout_.spacing.floor() * 3 / 4, 3);
    const Noise clumps(images_, random_.next(), layout_.spacing.floor() / 2, 2);
    const Noise height(grid_, random_.next(), layout_.spacing.floor() * 5 / 2, 4);
    // A map of many clearings has open country and wild country.
    const Noise wildness(images_, random_.next(), layout_.spacing.floor() * 5, 2);
    const Fixed contrast = of_spacing(std::clamp(map_.width / layout_.spacing.floor() - 5, 0, 7) * 3);
    const Fixed roughness = of_spacing(14);
    paint([&](Tile tile) {
      const Fixed fray = grain_.at(tile);
      const Fixed spare = kept_open_.at(tile) - std::max(fray, {});
      if (spare <= Fixed{}) return Terrain::grass;
      const Fixed bulge = shape.at(tile);
      const Fixed swell = std::min(bulge * 2 + fray, 1_tiles);
      if (rivers_.at(tile) + swell < Fixed{}) return Terrain::water;
      Fixed beyond =
          land_.at(tile) - of_spacing(style_.margin) + wildness.at(tile) * contrast - bulge * roughness - fray;
      if (!images_.is_exact()) {
        beyond = std::max(beyond, abs(bulge + fray / 2) * roughness * 2 - images_.inset(images_.point_at(tile)));
      }
      if (beyond > Fixed{}) {
        // A forest stands between water and cliffs, since the height passes through its levels.
        const Fixed altitude = height.at(tile);
        if (altitude < level(style_.water_below)) return Terrain::water;
        return altitude > level(style_.cliff_above) ? Terrain::cliff : Terrain::forest;
      }
      if (walls_.at(tile) + swell < Fixed{}) return style_.wall;
      return clumps.at(tile) + std::min(spare / 4 - half_tile, {}) > level(style_.clumps_above) ? style_.clump
                                                                                                : Terrain::grass;
    });
  }

  Terrain blocked_near(Tile tile) const {
    Terrain found = style_.clump;
    TileRect::square(tile, 1).grown(1).clipped_to(map_.bounds()).for_each([&](Tile other) {
      if (!is_open(map_.at(other))) found = map_.at(other);
    });
    return found;
  }

  /// Clears specks, and fills what is under three tiles wide or cannot be reached.
  void close_crannies() {
    const auto count_round = [&](Tile tile, const auto& counts) {
      i32 count = 0;
      TileRect::square(tile, 1).grown(1).clipped_to(map_.bounds()).for_each([&](Tile other) {
        count += counts(other) ? 1 : 0;
      });
      return count;
    };
    const Map rough = map_;
    paint([&](Tile tile) {
      const auto is_blocked = [&](Tile other) { return !is_open(rough.at(other)); };
      return is_blocked(tile) && count_round(tile, is_blocked) < 4 ? Terrain::grass : rough.at(tile);
    });
    const Passability ground(map_);
    paint([&](Tile tile) {
      const auto is_roomy = [&](Tile other) { return ground.clearance(Girth::narrow, other) >= 2; };
      const bool stays = !ground.open(tile) || is_roomy(tile) || count_round(tile, is_roomy) != 0;
      return stays ? map_.at(tile) : blocked_near(tile);
    });
    WalkingDistances walk(Passability(map_), Girth::wide);
    walk.add_sources(TileRect::square(images_.tile_under(layout_.clearings[0].middle), 1));
    paint([&](Tile tile) {
      const bool is_cut_off = is_open(map_.at(tile)) &&
                              walk.nearest_in(TileRect::square(tile - Tile{1, 1}, 2)) == WalkingDistances::unreachable;
      return is_cut_off ? style_.clump : map_.at(tile);
    });
  }

  DiscDistances distances_to(const auto& is_wanted) const {
    DiscDistances distances(map_.width);
    map_.bounds().for_each([&](Tile tile) {
      if (is_wanted(map_.at(tile))) distances.add(tile, {});
    });
    distances.measure();
    return distances;
  }

  /// On stretches of the shores and of the feet of cliffs, and on islets far out.
  void fringe_with_trees() {
    const DiscDistances depth = distances_to(is_open);
    const Noise woods(grid_, random_.next(), 26, 3);
    const Fixed sparseness = level(style_.bare_above < 0 ? 75 : 40);
    paint([&](Tile tile) {
      const Terrain terrain = map_.at(tile);
      if (is_open(terrain) || rivers_.at(tile) < 2_tiles) return terrain;
      const Fixed growth = woods.at(tile);
      const bool is_fringe = depth.at(tile) < (growth - sparseness) * 8 && walls_.at(tile) > 2_tiles;
      const bool is_islet = -growth + std::min(depth.at(tile) / 8 - level(150), {}) > level(75);
      return is_fringe || is_islet ? Terrain::forest : terrain;
    });
  }

  void cover_ground() {
    const DiscDistances shore = distances_to([](Terrain terrain) { return terrain == Terrain::water; });
    const DiscDistances scree = distances_to([](Terrain terrain) { return terrain == Terrain::cliff; });
    const Noise dryness(grid_, random_.next(), 40, 4);
    paint([&](Tile tile) {
      if (!is_open(map_.at(tile))) return map_.at(tile);
      const Fixed fray = grain_.at(tile);
      const Fixed dry = dryness.at(tile);
      const bool is_ford = rivers_.at(tile) < fray || (style_.wall == Terrain::water && walls_.at(tile) < fray);
      if (is_ford || shore.at(tile) < 2_tiles + dry * 2 + fray) return Terrain::sand;
      if (scree.at(tile) < level(160) - dry * 2 + fray * 2) return Terrain::rock;
      const bool is_bare = dry > level(style_.bare_above);
      if (tracks_.at(tile) < level(110) + fray + dry) return is_bare ? Terrain::sand : Terrain::dirt;
      if (dry > level(style_.bare_above + 100)) return Terrain::sand;
      return is_bare ? Terrain::dirt : Terrain::grass;
    });
  }

  const Kaleidoscope& images_;
  Kaleidoscope grid_;
  const Style& style_;
  const Layout& layout_;
  Random& random_;
  Map map_;
  /// Frays every edge.
  Noise grain_;
  /// Nothing blocks the first; noise decides how much of the second is open.
  DiscDistances kept_open_{map_.width};
  DiscDistances land_{map_.width};
  DiscDistances walls_{map_.width};
  DiscDistances rivers_{map_.width};
  DiscDistances tracks_{map_.width};
};

}  // namespace

Map draw_landscape(const Kaleidoscope& images, const Style& style, const Layout& layout, Random& random) {
  return Landscaper(images, style, layout, random).draw();
}

}  // namespace muster::sim::generator
