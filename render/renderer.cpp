#include "render/renderer.hpp"

#include "render/order_lines.hpp"

namespace muster::render {
namespace {

constexpr i32 minimap_pixels = 256;
constexpr sim::Tick minimap_interval = 10;
constexpr i32 portrait_pixels = 192;
constexpr i32 portraits_across = 8;

Viewport whole_map(const sim::Map& map) {
  const Rect area = to_rect(map.bounds());
  const float zoom = minimap_pixels / std::max(area.max.x, area.max.y);
  return {area.centre(), zoom, area.size() * zoom};
}

PixelSize pixels_of(const Viewport& viewport) { return glm::max(PixelSize{viewport.size}, 1); }

}  // namespace

Renderer::Land::Land(std::shared_ptr<const sim::Map> shown, DrawCost& cost)
    : map(std::move(shown)), terrain(*map, cost), whole(whole_map(*map)), minimap(pixels_of(whole)) {}

Renderer::Renderer(const SpritePass& sprites, const sim::Setup& setup)
    : sprites_(&sprites),
      kit_(setup, sprites.atlas()),
      land_(std::make_unique<Land>(setup.map, cost_)),
      portraits_(PixelSize{portrait_pixels * portraits_across}) {}

void Renderer::observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Viewport& viewport) {
  if (view.setup().map != land_->map) land_ = std::make_unique<Land>(view.setup().map, cost_);
  land_->terrain.update_fog(view);
  scene_.observe(view, events);
  effects_.observe(view, events, viewport);
  effects_outdated_ = true;
  const std::optional<sim::Tick> drawn = land_->minimap_tick;
  if (!drawn || view.tick() - *drawn >= minimap_interval || view.seat() != land_->minimap_seat) draw_minimap(view);
}

void Renderer::draw(const sim::PlayerView& view, const Framing& framing, const Sprites& marks) {
  if (selection_revision_ != framing.selection_revision || !scene_.suits(framing.viewport)) upload_scene(view, framing);
  if (effects_outdated_) upload_effects(view, framing.viewport);
  scratch_batch_.upload(marks);

  const float now = static_cast<float>(view.tick()) - 1 + framing.blend;
  land_->terrain.prepare(framing.viewport, framing.screen.x, framing.patience);
  draw_to_screen(framing.screen);
  land_->terrain.draw(framing.viewport, now);
  sprites_->begin(framing.viewport, now);
  for (const SpriteBatch* batch : {&debris_batch_, &scene_batch_, &effects_batch_, &scratch_batch_}) batch->draw();
  last_frame_cost_ = std::exchange(cost_, {});
}

void Renderer::upload_scene(const sim::PlayerView& view, const Framing& framing) {
  scene_.build(view, framing.viewport, detail_at(framing.viewport), framing.selected);
  const Pen pen{atlas(), framing.viewport.apparent_zoom()};
  add_order_lines(scene_.layers()[Layer::ground_marks], pen, view, framing.selected);
  scene_batch_.upload(scene_.layers().up_to(Layer::air));
  staged_.clear();
  effects_.debris().append_to(staged_, view, scene_.area());
  debris_batch_.upload(staged_);
  selection_revision_ = framing.selection_revision;
  effects_outdated_ = true;
}

void Renderer::upload_effects(const sim::PlayerView& view, const Viewport& viewport) {
  staged_.clear();
  effects_.append_to(staged_, view, viewport, scene_.area());
  std::ranges::copy(scene_.layers()[Layer::bars], std::back_inserter(staged_));
  effects_batch_.upload(staged_);
  effects_outdated_ = false;
}

void Renderer::draw_minimap(const sim::PlayerView& view) {
  land_->minimap_tick = view.tick();
  land_->minimap_seat = view.seat();
  const Viewport& whole = land_->whole;
  minimap_scene_.build(view, whole, Detail::icons, {});
  scratch_batch_.upload(minimap_scene_.layers().up_to(Layer::air));

  land_->terrain.prepare(whole, pixels_of(whole).x, TerrainPass::Patience::all_pages);
  land_->minimap.draw_to({}, pixels_of(whole));
  land_->terrain.draw(whole, 0);
  sprites_->begin(whole, static_cast<float>(view.tick()));
  scratch_batch_.draw();
}

TextureArea Renderer::minimap() const { return {land_->minimap.texture().id(), {{0, 1}, {1, 0}}}; }

TextureArea Renderer::portrait(sim::TypeId type, sim::Seat seat) {
  if (portrayed_.size() == std::size_t{portraits_across} * portraits_across) portrayed_.clear();
  const auto index = static_cast<i32>(std::ranges::find(portrayed_, std::pair{type, seat}) - portrayed_.begin());
  const PixelSize cell{index % portraits_across, index / portraits_across};
  if (std::cmp_equal(index, portrayed_.size())) {
    portrayed_.emplace_back(type, seat);
    const bool unit = look(type).turns;
    Sprites figure;
    add_figure(figure, look(type),
               {.half_size = Point{unit ? 0.82F : 0.88F},
                .heading = unit ? heading_of({1, -1}) : sim::Angle{},
                .team = kit_.seat_colours[seat]});
    portraits_.draw_to(cell * portrait_pixels, PixelSize{portrait_pixels});
    clear({});
    sprites_->begin({.size = {2, 2}}, 0);
    scratch_batch_.upload(figure);
    scratch_batch_.draw();
  }
  constexpr float across = portraits_across;
  return {portraits_.texture().id(), {Point{cell.x, cell.y + 1} / across, Point{cell.x + 1, cell.y} / across}};
}

TextureArea Renderer::symbol(std::string_view name) const {
  return {sprites_->texture().id(), atlas().area(atlas()[name])};
}

}  // namespace muster::render
