#include "render/effects.hpp"

namespace muster::render {
namespace {

constexpr Colour flame = Colour::rgb(0xffd27a);
constexpr Colour soot = Colour::rgb(0x2a2725);

bool is_melee(const sim::Weapon& weapon) { return weapon.range < sim::Fixed::whole(1); }
bool is_lobbed(const sim::Weapon& weapon) { return weapon.min_range > sim::Fixed{}; }

}  // namespace

Effects::Effects(const Atlas& atlas)
    : glow_(atlas["glow"]),
      flash_(atlas["flash"]),
      fire_(atlas["fire"]),
      smoke_(atlas["smoke"]),
      tracer_(atlas["tracer"]),
      slash_(atlas["slash"]),
      ring_(atlas["ring"]) {}

void Effects::observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Viewport& viewport) {
  now_ = static_cast<float>(view.tick()) - 1;
  const auto is_over = [&](const Sprite& sprite) {
    return now_ > sprite.begins + sprite.lasts || now_ < sprite.begins;
  };
  std::erase_if(particles_, is_over);
  std::erase_if(scorches_, is_over);

  const Rect near = viewport.area().grown(4);
  const bool far_out = viewport.zoom < Scene::icon_zoom;
  for (const sim::Event& event : events) {
    const Point at = to_point(event.at);
    const bool stale = event.tick + sim::ticks_per_second / 2 < view.tick();
    if (stale || !view.may_learn_of(event) || !near.contains(at) || particles_.size() >= max_particles) continue;
    const sim::EntityType& type = view.rules().types[event.type];
    const float radius = to_float(type.radius);
    if (event.kind == sim::EventKind::died && type.category != sim::Category::deposit &&
        type.category != sim::Category::prop) {
      if (far_out) {
        burst(fire_, at, {}, std::max(radius * 2, 5 / viewport.zoom), 12, colours::white);
      } else {
        explode(at, radius);
      }
      scorch(view.map(), at, radius * 1.7F);
    }
    if (far_out) continue;
    if (event.kind == sim::EventKind::fired && type.weapon) fire(event, type);
    if (event.kind == sim::EventKind::impact && type.weapon) strike(view.map(), at, *type.weapon);
    if (event.kind == sim::EventKind::built) burst(ring_, at, {}, radius * 1.8F, 14, colours::info.faded(0.6F));
  }
}

void Effects::add_to(Scene& scene, const sim::PlayerView& view, float zoom) const {
  const auto in_view = [&](const Sprite& sprite) { return scene.area().grown(sprite.half_size.x).contains(sprite.at); };
  Sprites& marks = scene[Layer::ground_marks];
  const auto first_scorch = static_cast<std::ptrdiff_t>(marks.size());
  std::ranges::copy_if(scorches_, std::back_inserter(marks), in_view);
  std::ranges::rotate(marks, marks.begin() + first_scorch);

  Sprites& air = scene[Layer::air];
  const std::size_t most = air.size() + max_particles;
  for (const sim::ShotView& shot : view.shots()) {
    if (air.size() >= most) break;
    if (!scene.area().contains(to_point(shot.from)) && !scene.area().contains(to_point(shot.to))) continue;
    if (const auto& weapon = view.rules().types[shot.shooter_type].weapon)
      air.push_back(shot_sprite(shot, *weapon, zoom));
  }
  std::ranges::copy_if(particles_, std::back_inserter(air), in_view);
}

Sprite Effects::shot_sprite(const sim::ShotView& shot, const sim::Weapon& weapon, float zoom) const {
  const Point travel = to_point(shot.to - shot.from);
  Sprite sprite{
      .at = to_point(shot.to),
      .travel = travel * 0.92F,
      .half_size = glm::max(Point{0.42F, weapon.splash > sim::Fixed{} ? 0.11F : 0.07F}, Point{2.5F, 0.8F} / zoom),
      .begins = static_cast<float>(shot.fired) - 1,
      .lasts = static_cast<float>(std::max(shot.lands - shot.fired, 1U)),
      .heading = heading_of(travel),
      .picture = tracer_,
      .life = Life::passing,
      .tint = (weapon.hits_air ? Colour::rgb(0xb8f0ff) : flame).with_alpha(120)};
  if (is_lobbed(weapon)) {
    sprite.picture = fire_;
    sprite.half_size = Point{std::max(0.24F, 2 / zoom)};
    sprite.arc = static_cast<u8>(std::min(glm::length(travel) * 3.5F, 255.0F));
    sprite.tint = colours::white;
  }
  return sprite;
}

void Effects::fire(const sim::Event& event, const sim::EntityType& shooter) {
  const Point from = to_point(event.at);
  const Point to = to_point(event.to);
  const sim::Angle heading = heading_of(to - from);
  const Point forward = direction_of(heading);
  const float radius = to_float(shooter.radius);
  const Point muzzle = from + forward * (radius * 1.3F + 0.1F);
  if (is_melee(*shooter.weapon)) {
    burst(slash_, muzzle, forward * 0.25F, radius * 1.2F, 6, colours::white.faded(0.9F));
    particles_.back().heading = heading;
    return;
  }
  burst(flash_, muzzle, forward * 0.15F, 0.2F + radius * 0.6F, 4, flame.with_alpha(110));
  particles_.back().heading = heading;
  if (is_lobbed(*shooter.weapon)) burst(smoke_, muzzle, forward * 0.6F, 0.5F, 24, colours::white.faded(0.4F));
  if (event.value > 0) return;
  particles_.push_back({.at = (muzzle + to) / 2.0F,
                        .half_size = {glm::distance(muzzle, to) / 2, 0.035F},
                        .begins = now_,
                        .lasts = 4,
                        .heading = heading,
                        .picture = tracer_,
                        .life = Life::fading,
                        .tint = flame.with_alpha(120)});
}

void Effects::strike(const sim::Map& map, Point at, const sim::Weapon& weapon) {
  const float splash = to_float(weapon.splash);
  if (splash > 0) {
    explode(at, splash * 0.45F);
    scorch(map, at, splash * 0.6F);
  } else {
    burst(fire_, at + direction_of(any_heading()) * 0.15F, {}, 0.3F, 6, colours::white);
  }
}

void Effects::explode(Point at, float radius) {
  const i32 puffs = std::clamp(static_cast<i32>(radius * 5), 2, 9);
  const float slowness = 1 + radius * 0.5F;
  for (i32 i = 0; i < puffs; ++i) {
    const Point drift = direction_of(any_heading()) * radius + Point{0.3F, -0.5F};
    burst(smoke_, at, drift, radius * 1.3F + 0.3F, 32 * slowness, soot.faded(0.42F));
  }
  burst(glow_, at, {}, radius * 3.6F, 7 * slowness, Colour::rgb(0xff9a3c).faded(0.6F).glowing());
  for (i32 i = 0; i < puffs; ++i) {
    burst(fire_, at, direction_of(any_heading()) * radius * 0.7F, radius * 1.3F + 0.25F, 11 * slowness,
          colours::white.with_alpha(200));
    const Point flight = direction_of(any_heading()) * (radius * 2 + 0.8F);
    burst(glow_, at, flight, 0.12F, 13 * slowness, flame.glowing());
  }
}

void Effects::scorch(const sim::Map& map, Point at, float radius) {
  const sim::Tile tile = sim::tile_at(to_vec2(at));
  if (!map.bounds().contains(tile) || !sim::is_open(map.at(tile))) return;
  if (scorches_.size() >= max_scorches) scorches_.erase(scorches_.begin());
  scorches_.push_back({.at = at,
                       .half_size = Point{radius},
                       .begins = now_,
                       .lasts = 40 * sim::ticks_per_second,
                       .heading = any_heading(),
                       .picture = smoke_,
                       .life = Life::fading,
                       .tint = Colour::rgb(0x33291f).faded(0.38F)});
}

void Effects::burst(Picture picture, Point at, Point travel, float radius, float ticks, Colour tint) {
  particles_.push_back({.at = at + travel,
                        .travel = travel,
                        .half_size = Point{radius},
                        .begins = now_,
                        .lasts = ticks,
                        .heading = any_heading(),
                        .picture = picture,
                        .life = Life::bursting,
                        .tint = tint});
}

}  // namespace muster::render
