#include "render/terrain_pass.hpp"

namespace muster::render {
namespace {

constexpr i32 page_pixels = 256;
/// A page has one more pixel on each side, so that filtering leaves no seams.
constexpr i32 slot_pixels = page_pixels + 2;
constexpr sim::TileRect whole_slot{0, 0, slot_pixels, slot_pixels};
constexpr i32 slots_across = 15;
constexpr i32 slot_count = slots_across * slots_across;
constexpr i32 cache_pixels = slots_across * slot_pixels;
constexpr i32 frames_to_paint_a_screen = 10;
/// From further off, waves are too small to see.
constexpr i32 last_level_with_waves = 4;

constexpr float page_tiles(i32 level) { return static_cast<float>(2 << level); }
PixelSize slot_corner(i32 slot) { return PixelSize{slot % slots_across, slot / slots_across} * slot_pixels; }

}  // namespace

Rect TerrainPass::Page::area() const {
  return Rect::at(Point{at.x, at.y} * page_tiles(level), Point{page_tiles(level)});
}

TerrainPass::TerrainPass(const sim::Map& map, DrawCost& cost)
    : map_(&map),
      extent_(to_rect(map.bounds())),
      painter_(map, cost),
      pages_(PixelSize{cache_pixels}),
      slots_(slot_count),
      fog_(map),
      fog_texture_(Texel::grey, fog_.size(), fog_.light().data()),
      still_{Program{"terrain"}, Quads{two_rects, sizeof(Patch), cost}},
      waving_{Program{"terrain", "#define WAVES"}, Quads{two_rects, sizeof(Patch), cost}} {
  while (page_tiles(top_level_) < std::max(extent_.max.x, extent_.max.y)) ++top_level_;
  commission({top_level_, {}});
}

void TerrainPass::update_fog(const sim::PlayerView& view) {
  fog_texture_.update(fog_.update(view), fog_.light().data());
}

void TerrainPass::refresh(const sim::TileRect& area) {
  if (area.empty()) return;
  const Rect changed = to_rect(painter_.update(*map_, area));
  for (Slot& slot : slots_) {
    if (slot.page.level < 0) continue;
    const auto in_slot = [&](Point place) { return slot.page.area().fraction_of(place) * float{page_pixels} + 1.0F; };
    const PixelSize first{glm::floor(in_slot(changed.min)) - 1.0F};
    const PixelSize end{glm::ceil(in_slot(changed.max)) + 1.0F};
    slot.stale = joined(slot.stale, sim::TileRect{first.x, first.y, end.x, end.y}.clipped_to(whole_slot));
  }
}

void TerrainPass::prepare(const Viewport& viewport, i32 pixels, Patience patience) {
  ++uses_;

  const i32 level = level_for(viewport, pixels);
  const sim::TileRect wanted = pages_over(viewport.area(), level);

  std::vector<Page> missing;
  wanted.for_each([&](sim::Tile at) {
    if (!use_slot_of({level, at})) missing.push_back({level, at});
  });
  std::ranges::sort(missing, {},
                    [&](const Page& page) { return glm::distance(page.area().centre(), viewport.centre); });
  if (patience == Patience::few_pages) {
    commission_a_few(missing, std::max(wanted.width() * wanted.height() / frames_to_paint_a_screen, 1));
  } else {
    for (const Page& page : missing) commission(page);
  }

  wanted.for_each([&](sim::Tile at) { add_patch({level, at}); });
  if (!jobs_.empty()) {
    pages_.draw_to({}, PixelSize{cache_pixels});
    painter_.paint(jobs_, cache_pixels);
    jobs_.clear();
  }

  for (Surface* surface : {&still_, &waving_}) {
    surface->quads.upload(std::as_bytes(std::span{surface->patches}));
    surface->patches.clear();
  }
}

void TerrainPass::draw(const Viewport& viewport, float now) const {
  clear(Colour::rgb(0x090c11));
  set_blending(Blending::replace);
  for (const Surface* surface : {&still_, &waving_}) {
    if (surface->quads.empty()) continue;
    const Program& program = surface->program;
    program.use();
    program.set("view", viewport);
    program.set("fog_size", Point{fog_.size() * sim::Fog::cell_side});
    program.set("seconds", now / sim::ticks_per_second);
    program.set("pixel", 1 / viewport.zoom);
    program.set("pages", pages_.texture(), 0);
    program.set("fog", fog_texture_, 1);
    program.set("swell", painter_.swell(), 2);
    surface->quads.draw();
  }
}

sim::TileRect TerrainPass::pages_over(const Rect& area, i32 level) const {
  const PixelSize first{extent_.clamp(area.min) / page_tiles(level)};
  const PixelSize end{glm::ceil(extent_.clamp(area.max) / page_tiles(level))};
  return {first.x, first.y, end.x, end.y};
}

i32 TerrainPass::level_for(const Viewport& viewport, i32 pixels) const {
  // A page may be stretched by a third, and more on a screen so large that its pages would crowd the cache.
  const float longest_page = page_pixels * 1.34F * viewport.area().size().x / static_cast<float>(pixels);
  const auto crowds_cache = [&](i32 level) {
    const Point pages = glm::min(viewport.area().size(), extent_.size()) / page_tiles(level) + 2.0F;
    return pages.x * pages.y > slot_count * 0.9F;
  };
  i32 level = 0;
  while (level < top_level_ && (page_tiles(level + 1) <= longest_page || crowds_cache(level))) ++level;
  return level;
}

std::optional<i32> TerrainPass::slot_of(const Page& page) const {
  const auto slot = std::ranges::find(slots_, page, &Slot::page);
  return slot == slots_.end() ? std::nullopt : std::optional{static_cast<i32>(slot - slots_.begin())};
}

std::optional<i32> TerrainPass::use_slot_of(const Page& page) {
  const std::optional<i32> slot = slot_of(page);
  if (slot) slots_[*slot].last_use = uses_;
  return slot;
}

void TerrainPass::commission(const Page& page) {
  const auto oldest = page.level == top_level_
                          ? slots_.begin()
                          : std::ranges::min_element(slots_.begin() + 1, slots_.end(), {}, &Slot::last_use);
  *oldest = {.page = page, .last_use = uses_, .stale = whole_slot};
  paint_stale(static_cast<i32>(oldest - slots_.begin()));
}

void TerrainPass::paint_stale(i32 index) {
  Slot& slot = slots_[index];
  if (slot.stale.empty()) return;
  const Page& page = slot.page;
  slot.has_waves = false;
  if (page.level <= last_level_with_waves) {
    const i32 side = 2 << page.level;
    const sim::TileRect tiles = sim::TileRect::square({page.at.x * side, page.at.y * side}, side);
    tiles.grown(1).clipped_to(map_->bounds()).for_each([&](sim::Tile tile) {
      slot.has_waves |= map_->at(tile) == sim::Terrain::water;
    });
  }
  const Rect pixels = to_rect(std::exchange(slot.stale, {}));
  const auto place_of = [&](Point pixel) { return page.area().lerp((pixel - 1.0F) / float{page_pixels}); };
  jobs_.push_back(
      {{place_of(pixels.min), place_of(pixels.max)}, Rect::at(Point{slot_corner(index)} + pixels.min, pixels.size())});
}

void TerrainPass::commission_a_few(std::span<const Page> missing, i32 budget) {
  const auto commission_if_lacking = [&](const Page& page) {
    if (page.level <= top_level_ && !slot_of(page) && budget-- > 0) commission(page);
  };
  // After a jump, each grandparent makes sixteen pages passable at once.
  for (const Page& page : missing) {
    if (!slot_of(page.parent())) commission_if_lacking(page.parent().parent());
  }
  for (const Page& page : missing) commission_if_lacking(page);
}

void TerrainPass::add_patch(const Page& page) {
  Page painted = page;
  while (!slot_of(painted)) painted = painted.parent();
  const i32 index = *use_slot_of(painted);
  paint_stale(index);
  const Rect slot = Rect::at(Point{slot_corner(index) + 1}, Point{page_pixels});
  const auto source_of = [&](Point place) {
    return slot.lerp(painted.area().fraction_of(place)) / float{cache_pixels};
  };
  const Rect area{page.area().min, extent_.clamp(page.area().max)};
  (slots_[index].has_waves ? waving_ : still_).patches.push_back({area, {source_of(area.min), source_of(area.max)}});
}

}  // namespace muster::render
