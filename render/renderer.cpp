#include "render/renderer.hpp"

#include "render/order_lines.hpp"

namespace muster::render {
namespace {

constexpr sim::Tick minimap_interval = 10;

}  // namespace

Renderer::Renderer(const SpritePass& sprites, const sim::Setup& setup)
    : sprites_(&sprites), kit_(setup, sprites.atlas()), map_(setup.map), land_(std::in_place, *map_, cost_) {}

void Renderer::observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Viewport& viewport) {
  if (std::exchange(map_, view.setup().map) != view.setup().map) {
    land_.emplace(*map_, cost_);
    minimap_tick_.reset();
  }
  land_->terrain.update_fog(view);
  scene_.observe(view, events);
  effects_.observe(view, events, viewport);
  effects_outdated_ = true;
  const std::optional<sim::Tick> drawn = minimap_tick_;
  if (!drawn || view.tick() - *drawn >= minimap_interval || view.seat() != minimap_seat_) draw_minimap(view);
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
  minimap_tick_ = view.tick();
  minimap_seat_ = view.seat();
  const Viewport& whole = land_->whole;
  minimap_scene_.build(view, whole, Detail::icons, {});
  scratch_batch_.upload(minimap_scene_.layers().up_to(Layer::air));

  land_->begin_minimap();
  sprites_->begin(whole, static_cast<float>(view.tick()));
  scratch_batch_.draw();
}

}  // namespace muster::render
