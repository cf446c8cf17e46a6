#include "render/debris.hpp"

#include "render/fog.hpp"

namespace muster::render {
namespace {

constexpr sim::Tick ticks_between_tracks = 8;

bool is_dry_land(const sim::Map& map, Point at) {
  const sim::Tile tile = sim::tile_at(to_vec2(at));
  return map.bounds().contains(tile) && sim::is_open(map.at(tile));
}

}  // namespace

void Debris::clear() {
  for (ParticlePool* pool : {&tracks_, &scorches_, &wrecks_}) pool->clear();
}

void Debris::advance(float now) {
  now_ = now;
  for (ParticlePool* pool : {&tracks_, &scorches_, &wrecks_}) pool->expire(now);
}

void Debris::add_tracks(const sim::PlayerView& view, const Rect& area) {
  view.for_each_in(to_box(area), [&](const sim::EntityView& entity) {
    const bool due = (view.tick() + entity.id.slot()) % ticks_between_tracks == 0;
    if (!due || entity.moved == sim::Vec2{} || entity.has(sim::trait::flies)) return;
    const Point way = to_point(entity.moved) * float{ticks_between_tracks};
    leave(tracks_,
          {.at = to_point(entity.position) - way / 2.0F,
           .half_size = {glm::length(way) / 2, kit_->looks[entity.type].half_size * 0.68F},
           .heading = heading_of(way),
           .picture = kit_->tracks,
           .life = Life::fading,
           .tint = Colour::rgb(0x2a1e10).faded(0.22F)},
          5);
  });
}

void Debris::add_scorch(const sim::Map& map, Point at, float radius) {
  if (!is_dry_land(map, at)) return;
  leave(scorches_,
        {.at = at,
         .half_size = Point{radius},
         .heading = any_heading(),
         .picture = kit_->scorch,
         .life = Life::fading,
         .tint = Colour::rgb(0x241b14).faded(0.5F)},
        60);
}

void Debris::add_wreck(const sim::PlayerView& view, const sim::Event& death) {
  if (wrecks_.room() == 0) return;
  const Look& look = kit_->looks[death.type];
  const sim::Category category = view.rules().types[death.type].category;
  Sprite wreck{.at = to_point(death.at),
               .half_size = Point{look.half_size * 0.9F},
               .picture = kit_->rubble,
               .life = Life::lingering,
               .team = kit_->seat_colours[death.seat].lit_by(Colour::rgb(0x909090))};
  if (!is_dry_land(view.map(), wreck.at) || category == sim::Category::obstacle) return;
  if (category == sim::Category::building) {
    leave(wrecks_, wreck, 120);
    return;
  }
  // A burnt hull, with no colour left to be taken for a living one, and its turret thrown off.
  wreck.tint = Colour::rgb(0x7d7064);
  wreck.team = Colour::rgb(0x8a7466);
  for (const std::optional<Picture> part : {std::optional{look.body}, look.turret}) {
    if (!part) continue;
    wreck.picture = *part;
    wreck.heading = any_heading();
    leave(wrecks_, wreck, 40);
    wreck.at += direction_of(any_heading()) * look.half_size * 0.5F;
  }
}

void Debris::append_to(Sprites& sprites, const sim::PlayerView& view, const Rect& area) const {
  for (const ParticlePool* pool : {&tracks_, &scorches_, &wrecks_}) {
    for (Sprite sprite : pool->live()) {
      if (!area.grown(sprite.half_size.x).contains(sprite.at)) continue;
      sprite.tint = sprite.tint.lit_by(light_at(view, sprite.at));
      sprites.push_back(sprite);
    }
  }
}

void Debris::leave(ParticlePool& pool, Sprite sprite, float seconds) const {
  sprite.begins = now_;
  sprite.lasts = seconds * sim::ticks_per_second * std::clamp(2 * pool.free_share(), 0.15F, 1.0F);
  pool.add(sprite);
}

}  // namespace muster::render
