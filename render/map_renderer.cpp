#include "render/map_renderer.hpp"

#include "render/pen.hpp"
#include "sim/data/map_faults.hpp"

namespace muster::render {
namespace {

constexpr i32 frames_between_minimaps = 10;
constexpr i32 swatch_pixels = 96;
constexpr i32 swatch_tiles = 5;
/// From one swatch to the next on the map that they are painted from.
constexpr i32 swatch_pitch = 12;
/// However far off, a thing is drawn with at least this radius, in points.
constexpr float least_radius = 3;

sim::Setup setup_with_every_seat(std::shared_ptr<const sim::Rules> rules) {
  sim::Setup setup{.rules = std::move(rules)};
  for (u8 seat = 0; seat < sim::max_seats; ++seat) setup.seats.push_back({.colour = seat});
  return setup;
}

}  // namespace

MapRenderer::MapRenderer(const SpritePass& sprites, std::shared_ptr<const sim::Rules> rules, const sim::Map& map)
    : sprites_(&sprites),
      rules_(std::move(rules)),
      map_(&map),
      kit_(setup_with_every_seat(rules_), sprites.atlas()),
      swatches_(PixelSize{swatch_pixels * sim::terrain_kinds, swatch_pixels}) {
  paint_swatches();
  refresh(map.bounds());
}

void MapRenderer::refresh(const sim::TileRect& area) {
  minimap_outdated_ = true;
  if (std::exchange(bounds_, map_->bounds()) == map_->bounds()) {
    land_->terrain.refresh(area.clipped_to(bounds_));
  } else {
    land_.emplace(*map_, cost_);
    frames_to_minimap_ = 0;
  }
}

void MapRenderer::draw(const Viewport& viewport, PixelSize screen, TerrainPass::Patience patience, float now,
                       const Sprites& marks) {
  staged_.clear();
  const Rect seen = viewport.area().grown(sim::max_footprint + 2);
  for (const sim::MapObject& object : map_->objects) {
    if (seen.contains(to_point(sim::corner_of(object.at)))) add_object(staged_, object, viewport);
  }
  for (sim::Seat seat = 0; const sim::Tile start : map_->starts) add_base(staged_, start, seat++, viewport);
  staged_.append_range(marks);
  batch_.upload(staged_);

  land_->terrain.prepare(viewport, screen.x, patience);
  draw_to_screen(screen);
  land_->terrain.draw(viewport, now);
  sprites_->begin(viewport, now);
  batch_.draw();
}

void MapRenderer::add_object(Sprites& sprites, const sim::MapObject& object, const Viewport& viewport,
                             Colour tint) const {
  const float least = least_radius / viewport.apparent_zoom();
  const std::optional<sim::TypeId> id = rules_->find_type(object.type);
  if (!id) {
    sprites.push_back({.at = to_point(sim::middle_of(object.at)),
                       .half_size = Point{std::max(0.6F, least)},
                       .picture = kit_.warning,
                       .tint = tint});
    return;
  }
  const sim::EntityType& type = rules_->types[*id];
  const Look& look = kit_.looks[*id];
  const Point at = to_rect(sim::tiles_under(object, type)).centre();
  const float richness = object.ore ? std::cbrt(static_cast<float>(*object.ore) / static_cast<float>(type.ore)) : 1;
  add_figure(sprites, look,
             {.at = at,
              .half_size = Point{std::max(to_float(type.radius) * std::clamp(richness, 0.65F, 1.2F), least)},
              .heading = look.turns ? heading_of(to_rect(bounds_).centre() - at) : sim::Angle{},
              .tint = tint,
              .team = kit_.seat_colours[object.seat]});
}

void MapRenderer::add_base(Sprites& sprites, sim::Tile start, sim::Seat seat, const Viewport& viewport,
                           Colour tint) const {
  const sim::TileRect tiles = sim::base_tiles(*rules_, start);
  add_object(sprites, {rules_->types[rules_->start_building].name, {tiles.left, tiles.top}, seat}, viewport, tint);
}

TextureArea MapRenderer::minimap() {
  if (frames_to_minimap_ > 0) {
    --frames_to_minimap_;
  } else if (std::exchange(minimap_outdated_, false)) {
    land_->begin_minimap();
    frames_to_minimap_ = frames_between_minimaps;
  }
  return land_->minimap_area();
}

TextureArea MapRenderer::swatch(sim::Terrain kind) const {
  const float width = 1.0F / sim::terrain_kinds;
  const float left = static_cast<float>(kind) * width;
  return {swatches_.texture().id(), {{left, 1}, {left + width, 0}}};
}

void MapRenderer::paint_swatches() {
  sim::Map samples{.width = swatch_pitch * sim::terrain_kinds, .height = swatch_pitch};
  samples.bounds().for_each([&](sim::Tile tile) {
    const auto kind = static_cast<sim::Terrain>(tile.x / swatch_pitch);
    // A cliff is known by its wall.
    samples.terrain.push_back(kind == sim::Terrain::cliff && tile.y > swatch_pitch / 2 + 1 ? sim::Terrain::dirt : kind);
  });
  TerrainPass terrain{samples, cost_};
  const PixelSize pixels{swatch_pixels};
  for (i32 kind = 0; kind < sim::terrain_kinds; ++kind) {
    const Viewport viewport{Point{kind * 2 + 1, 1} * (swatch_pitch / 2.0F), float{swatch_pixels} / swatch_tiles,
                            pixels};
    terrain.prepare(viewport, pixels.x, TerrainPass::Patience::all_pages);
    swatches_.draw_to({kind * swatch_pixels, 0}, pixels);
    terrain.draw(viewport, 0);
  }
}

}  // namespace muster::render
