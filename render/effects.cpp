#include "render/effects.hpp"

#include "render/news.hpp"
#include "render/weapon_style.hpp"

namespace muster::render {
namespace {

constexpr Colour dust = Colour::rgb(0xb9a888);
/// A tick shows one event for each so many places left in the pool of flames.
constexpr float room_for_an_event = 30;

bool is_destruction(const sim::Rules& rules, const sim::Event& event) {
  const sim::Category category = rules.types[event.type].category;
  return event.kind == sim::EventKind::died && category != sim::Category::deposit && category != sim::Category::prop;
}

/// How high a shot rises, in tiles.
float rise_of(const sim::Weapon& weapon, Point way) {
  return style_of(weapon) == WeaponStyle::howitzer ? std::min(glm::length(way) * 0.25F, 15.0F) : 0;
}

/// The share of its way that a shot has gone when it leaves the barrel.
constexpr float barrel_share = 0.08F;

}  // namespace

void Effects::observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Viewport& viewport) {
  forget_what_is_past(view);
  const Rect near = viewport.area().grown(4);
  const bool far_out = detail_at(viewport) != Detail::full;
  if (!far_out) debris_.add_tracks(view, near);

  in_view_.clear();
  for (const sim::Event& event : events) {
    if (!is_news(view, event)) continue;
    const Point at = to_point(event.at);
    if (near.contains(at)) in_view_.push_back(&event);
    if (!is_destruction(view.rules(), event)) continue;
    debris_.add_scorch(view.map(), at, kit_->looks[event.type].half_size * 1.7F);
    debris_.add_wreck(view, event);
  }
  const float chance = static_cast<float>(flames_.room()) / room_for_an_event / static_cast<float>(in_view_.size() + 1);
  for (const sim::Event* event : in_view_) {
    // A death says more than a shot does.
    if (any_share() >= chance * (event->kind == sim::EventKind::died ? 6.0F : 1.0F)) continue;
    if (!far_out) {
      show_near(view, *event);
    } else if (event->kind == sim::EventKind::fired || is_destruction(view.rules(), *event)) {
      show_far(*event, 1 / viewport.apparent_zoom());
    }
  }
}

void Effects::append_to(Sprites& sprites, const sim::PlayerView& view, const Viewport& viewport,
                        const Rect& area) const {
  const auto in_area = [&](const Sprite& sprite) { return area.grown(sprite.half_size.x + 3).contains(sprite.at); };
  std::ranges::copy_if(smoke_.live(), std::back_inserter(sprites), in_area);
  if (detail_at(viewport) == Detail::full) {
    const std::size_t most = sprites.size() + max_shots;
    for (const sim::ShotView& shot : view.shots()) {
      if (sprites.size() >= most) break;
      const std::optional<sim::Weapon>& weapon = view.rules().types[shot.shooter_type].weapon;
      if (weapon && (area.contains(to_point(shot.from)) || area.contains(to_point(shot.to))))
        add_shot(sprites, shot, *weapon);
    }
  }
  std::ranges::copy_if(flames_.live(), std::back_inserter(sprites), in_area);
}

void Effects::forget_what_is_past(const sim::PlayerView& view) {
  const float now = static_cast<float>(view.tick()) - 1;
  // What one seat saw is not for the next, and what was yet to come has not happened.
  if (now < now_ || (view.seat() && view.seat() != seat_)) {
    debris_.clear();
    smoke_.clear();
    flames_.clear();
  }
  now_ = now;
  seat_ = view.seat();
  debris_.advance(now);
  smoke_.expire(now);
  flames_.expire(now);
}

void Effects::show_near(const sim::PlayerView& view, const sim::Event& event) {
  const sim::EntityType& type = view.rules().types[event.type];
  const Point at = to_point(event.at);
  if (is_destruction(view.rules(), event)) destroy(type, at, kit_->seat_colours[event.seat]);
  if (event.kind == sim::EventKind::fired && type.weapon) fire(event, type);
  if (event.kind == sim::EventKind::impact && type.weapon) strike(view.map(), at, *type.weapon);
  if (event.kind == sim::EventKind::built)
    flames_.add(burst(kit_->shock, at, {}, to_float(type.radius) * 2, 16, colours::arc_light.faded(0.7F).glowing()));
}

void Effects::show_far(const sim::Event& event, float point) {
  const Point at = to_point(event.at);
  if (event.kind == sim::EventKind::died) {
    const float radius = std::max(kit_->looks[event.type].half_size * 1.8F, (5 + 4 * any_share()) * point);
    Sprite ball = burst(kit_->explosion, at, {}, radius, 16, colours::white);
    ball.frames_played = kit_->atlas->frames(kit_->explosion);
    flames_.add(ball);
    if (any_share() < smoke_.free_share() * 0.3F)
      smoke_.add(burst(kit_->smoke, at, Point{1, -2} * radius, radius * 2.2F, 60, colours::soot.faded(0.3F)));
    return;
  }
  const Point way = to_point(event.to - event.at);
  flames_.add({.at = at + way,
               .travel = way,
               .half_size = Point{4, 1} * point,
               .begins = now_,
               .lasts = static_cast<float>(std::max(event.value, 3)),
               .heading = heading_of(way),
               .picture = kit_->tracer,
               .life = Life::passing,
               .tint = colours::flame.with_alpha(140)});
}

void Effects::fire(const sim::Event& event, const sim::EntityType& shooter) {
  const sim::Weapon& weapon = *shooter.weapon;
  const WeaponStyle style = style_of(weapon);
  const Point to = to_point(event.to);
  const sim::Angle heading = heading_of(to_point(event.to - event.at));
  const Point forward = direction_of(heading);
  const float size = kit_->looks[event.type].half_size;
  const Point muzzle = to_point(event.at) + forward * size;
  const auto add_ahead = [&](Picture picture, float radius, float ticks, Colour tint) {
    Sprite sprite = burst(picture, muzzle + forward * radius * 0.3F, forward * radius * 0.4F, radius, ticks, tint);
    sprite.heading = heading;
    flames_.add(sprite);
  };
  if (style == WeaponStyle::blade) {
    add_ahead(kit_->slash, size * 0.75F, 5, colours::white.faded(0.7F));
    return;
  }
  const float flash = style == WeaponStyle::gun || style == WeaponStyle::rocket ? 0.32F : 0.3F + size * 0.6F;
  flames_.add(burst(kit_->glow, muzzle, {}, flash * 2.2F, 4, colours::firelight.faded(0.4F).glowing()));
  add_ahead(kit_->flash, flash, 4, colours::flame.with_alpha(130));
  if (style == WeaponStyle::cannon || style == WeaponStyle::howitzer)
    smoke_.add(burst(kit_->smoke, muzzle, forward * 0.5F, flash * 0.8F, 20, colours::white.faded(0.35F)));
  if (style == WeaponStyle::rocket || style == WeaponStyle::howitzer) trail(event, weapon);
  if (event.value > 0) return;
  flames_.add({.at = (muzzle + to) / 2.0F,
               .half_size = {glm::distance(muzzle, to) / 2, 0.035F},
               .begins = now_,
               .lasts = 4,
               .heading = heading,
               .picture = kit_->tracer,
               .life = Life::fading,
               .tint = colours::flame.with_alpha(120)});
}

void Effects::trail(const sim::Event& event, const sim::Weapon& weapon) {
  if (smoke_.free_share() < 0.4F) return;
  const Point way = to_point(event.to - event.at);
  const float rise = rise_of(weapon, way);
  const auto place_at = [&](float t) {
    return to_point(event.at) + way * std::lerp(barrel_share, 1.0F, t) - Point{0, 4 * rise * t * (1 - t)};
  };
  const float puffs = std::ceil(glm::length(way) * 1.1F);
  for (i32 puff = 0; puff < static_cast<i32>(puffs); ++puff) {
    const float ends = static_cast<float>(puff + 1) / puffs;
    const Point from = place_at(ends - 1 / puffs);
    const Point to = place_at(ends);
    smoke_.add({.at = (from + to) / 2.0F,
                .half_size = {glm::distance(from, to) * 1.3F, 0.14F},
                .begins = now_ + ends * static_cast<float>(event.value),
                .lasts = 12,
                .heading = heading_of(to - from),
                .picture = kit_->glow,
                .life = Life::fading,
                .tint = colours::white.faded(0.3F)});
  }
}

void Effects::strike(const sim::Map& map, Point at, const sim::Weapon& weapon) {
  const float splash = to_float(weapon.splash);
  const WeaponStyle style = style_of(weapon);
  if (splash > 0) {
    explode(at, splash * 0.6F);
    debris_.add_scorch(map, at, splash * 0.7F);
  } else if (style == WeaponStyle::blade || style == WeaponStyle::gun) {
    throw_sparks(at, 2, 0.5F, colours::flame);
  } else {
    flames_.add(burst(kit_->fire, at + any_offset(0.2F), {}, 0.34F, 6, colours::white.with_alpha(200)));
    throw_sparks(at, 2, 0.8F, colours::flame);
  }
}

void Effects::destroy(const sim::EntityType& type, Point at, Colour team) {
  const float radius = to_float(type.radius);
  if (type.category == sim::Category::obstacle) {
    for (i32 puff = 0; puff < 8; ++puff)
      smoke_.add(burst(kit_->smoke, at, any_offset(radius * 1.3F), radius * 1.2F, 50, dust.faded(0.8F)));
    return;
  }
  explode(at, 0.3F + radius * 1.1F);
  // A building goes up piece by piece.
  for (i32 piece = 0; piece < (type.footprint - 1) * 2; ++piece)
    explode(at + any_offset(radius * 1.1F), radius * 0.5F, 3.5F * static_cast<float>(piece + 1));
  for (i32 piece = 0; piece < 2 + type.footprint * 3; ++piece) {
    Sprite shard = burst(kit_->shard, at, any_offset(1 + radius * 2), 0.1F + 0.08F * radius, 22, colours::white);
    shard.turn = 30'000;
    shard.arc = static_cast<u8>(6 + random_.below(12));
    shard.team = team;
    flames_.add(shard);
  }
}

void Effects::explode(Point at, float radius, float delay) {
  const float ticks = 13 + radius * 7;
  const auto delayed = [&](Sprite sprite, float more) {
    sprite.begins += delay + more;
    return sprite;
  };
  for (i32 puff = 0; puff < 2; ++puff) {
    Sprite cloud = burst(kit_->smoke, at + any_offset(radius * 0.5F), Point{0.6F, -1.2F} * (0.5F + radius),
                         radius * 1.9F, ticks * 3, colours::soot.faded(0.25F + 0.4F * smoke_.free_share()));
    cloud.life = Life::billowing;
    smoke_.add(delayed(cloud, 2));
  }
  flames_.add(
      delayed(burst(kit_->glow, at, {}, radius * 3.2F, ticks * 0.6F, colours::firelight.faded(0.45F).glowing()), 0));
  flames_.add(delayed(burst(kit_->shock, at, {}, radius * 2.2F, ticks * 0.45F, dust.faded(0.45F)), 0));
  Sprite ball = burst(kit_->explosion, at, Point{0.1F, -0.35F} * radius, radius * 1.35F, ticks, colours::white);
  ball.frames_played = kit_->atlas->frames(kit_->explosion);
  flames_.add(delayed(ball, 0));
  if (delay == 0) throw_sparks(at, 4 + static_cast<i32>(radius * 3), radius * 3, colours::flame);
}

void Effects::throw_sparks(Point at, i32 count, float reach, Colour colour) {
  for (i32 index = 0; index < count; ++index) {
    const Point flight = any_offset(reach);
    Sprite spark = burst(kit_->tracer, at, flight, 0, 6 + reach * 4, colour.with_alpha(90));
    spark.half_size = {0.1F + reach * 0.04F, 0.035F};
    spark.heading = heading_of(flight);
    flames_.add(spark);
  }
}

Sprite Effects::burst(Picture picture, Point at, Point travel, float radius, float ticks, Colour tint) {
  return {.at = at + travel,
          .travel = travel,
          .half_size = Point{radius},
          .begins = now_,
          .lasts = ticks,
          .heading = any_heading(),
          .picture = picture,
          .life = Life::bursting,
          .tint = tint};
}

void Effects::add_shot(Sprites& sprites, const sim::ShotView& shot, const sim::Weapon& weapon) const {
  const Point way = to_point(shot.to - shot.from);
  Sprite sprite{.at = to_point(shot.to),
                .travel = way * (1 - barrel_share),
                .half_size = {0.5F, 0.06F},
                .begins = static_cast<float>(shot.fired) - 1,
                .lasts = static_cast<float>(std::max(shot.lands - shot.fired, 1U)),
                .heading = heading_of(way),
                .picture = kit_->tracer,
                .life = Life::passing,
                .tint = colours::flame.with_alpha(140)};
  const WeaponStyle style = style_of(weapon);
  if (style == WeaponStyle::flame) {
    sprite.half_size = {1, 0.2F};
    sprite.tint = colours::firelight.with_alpha(110);
    sprites.push_back(sprite);
    sprite.picture = kit_->fire;
    sprite.half_size = {0.6F, 0.3F};
    sprite.tint = colours::white.with_alpha(150);
  } else if (style != WeaponStyle::cannon) {
    sprite.picture = kit_->shell;
    sprite.half_size = style == WeaponStyle::rocket ? Point{0.24F, 0.16F} : Point{0.3F};
    sprite.arc = static_cast<u8>(rise_of(weapon, way) * 16);
    sprite.tint = colours::white;
    if (sprite.arc > 0) sprites.push_back(shadow_of(sprite, 0));
  }
  sprites.push_back(sprite);
}

}  // namespace muster::render
