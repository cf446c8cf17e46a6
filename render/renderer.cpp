#include "render/renderer.hpp"

#include "render/order_lines.hpp"

namespace muster::render {
namespace {

constexpr i32 minimap_pixels = 256;
constexpr sim::Tick minimap_interval = 8;
constexpr i32 portrait_pixels = 96;
constexpr i32 portraits_across = 12;

Viewport whole_map(const sim::Map& map) {
  const Rect area = to_rect(map.bounds());
  const float zoom = minimap_pixels / std::max(area.max.x, area.max.y);
  return {area.centre(), zoom, area.size() * zoom};
}

PixelSize pixels_of(const Viewport& viewport) { return glm::max(PixelSize{viewport.size}, 1); }

}  // namespace

Renderer::Renderer(const SpritePass& sprites, const sim::Setup& setup)
    : sprites_(&sprites),
      setup_(&setup),
      terrain_(*setup.map, cost_),
      scene_(setup, sprites.atlas(), 6.5F),
      effects_(sprites.atlas()),
      scratch_(cost_),
      minimap_viewport_(whole_map(*setup.map)),
      minimap_scene_(setup, sprites.atlas(), 5),
      minimap_(pixels_of(minimap_viewport_)),
      portraits_(PixelSize{portrait_pixels * portraits_across}) {
  for (std::size_t layer = 0; layer < layer_count; ++layer) layers_.emplace_back(cost_);
}

void Renderer::observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Viewport& viewport) {
  built_for_.reset();
  terrain_.update_fog(view);
  effects_.observe(view, events, viewport);
  if (!minimap_tick_ || view.tick() - *minimap_tick_ >= minimap_interval || view.over()) draw_minimap(view);
}

void Renderer::draw(const sim::PlayerView& view, const Framing& framing, const Sprites& marks) {
  if (built_for_ != framing.selection_revision || !scene_.suits(framing.viewport)) rebuild(view, framing);
  terrain_.prepare(framing.viewport, framing.screen.x, framing.patience);
  draw_to_screen(framing.screen);
  terrain_.draw(framing.viewport);

  sprites_->begin(framing.viewport, static_cast<float>(view.tick()) - 1 + framing.blend);
  for (std::size_t index = 0; index < layer_count; ++index) {
    const auto layer = static_cast<Layer>(index);
    const bool casts_shadows = layer == Layer::structures || layer == Layer::hulls || layer == Layer::air;
    if (casts_shadows && framing.viewport.zoom > 1.5F * Scene::icon_zoom) sprites_->draw_shadows(layers_[index]);
    layers_[index].draw();
  }
  scratch_.upload(marks);
  scratch_.draw();
  last_frame_cost_ = std::exchange(cost_, {});
}

void Renderer::rebuild(const sim::PlayerView& view, const Framing& framing) {
  scene_.build(view, framing.viewport, framing.selected);
  effects_.add_to(scene_, view, framing.viewport.zoom);
  add_order_lines(scene_[Layer::ground_marks], Pen{atlas(), framing.viewport.zoom}, view, framing.selected);
  for (std::size_t layer = 0; layer < layer_count; ++layer) layers_[layer].upload(scene_[static_cast<Layer>(layer)]);
  built_for_ = framing.selection_revision;
}

void Renderer::draw_minimap(const sim::PlayerView& view) {
  minimap_tick_ = view.tick();
  minimap_scene_.build(view, minimap_viewport_, {});
  terrain_.prepare(minimap_viewport_, pixels_of(minimap_viewport_).x, TerrainPass::Patience::all_pages);
  minimap_.draw_to({}, pixels_of(minimap_viewport_));
  terrain_.draw(minimap_viewport_);
  sprites_->begin(minimap_viewport_, static_cast<float>(view.tick()));
  for (const Layer layer : {Layer::structures, Layer::hulls}) {
    scratch_.upload(minimap_scene_[layer]);
    scratch_.draw();
  }
}

TextureArea Renderer::minimap() const { return {minimap_.texture().id(), {{0, 1}, {1, 0}}}; }

TextureArea Renderer::portrait(sim::TypeId type, sim::Seat seat) {
  if (portrayed_.size() == std::size_t{portraits_across} * portraits_across) portrayed_.clear();
  const auto index = static_cast<i32>(std::ranges::find(portrayed_, std::pair{type, seat}) - portrayed_.begin());
  const PixelSize cell{index % portraits_across, index / portraits_across};
  if (std::cmp_equal(index, portrayed_.size())) {
    portrayed_.emplace_back(type, seat);
    const bool unit = setup_->rules->types[type].category == sim::Category::unit;
    Sprites figure;
    add_figure(figure, look(type),
               {.half_size = Point{unit ? 1 : 0.88F},
                .heading = unit ? heading_of({1, -1}) : sim::Angle{},
                .team = seat_colour(*setup_, seat)});
    portraits_.draw_to(cell * portrait_pixels, PixelSize{portrait_pixels});
    clear({});
    sprites_->begin({.size = {2, 2}}, 0);
    scratch_.upload(figure);
    scratch_.draw();
  }
  constexpr float across = portraits_across;
  return {portraits_.texture().id(), {Point{cell.x, cell.y + 1} / across, Point{cell.x + 1, cell.y} / across}};
}

TextureArea Renderer::symbol(std::string_view name) const {
  return {sprites_->texture().id(), atlas().area(atlas()[name])};
}

}  // namespace muster::render
