#include "app/audio/soundscape.hpp"

#include <cmath>
#include <utility>

#include "render/camera.hpp"
#include "render/news.hpp"
#include "render/weapon_style.hpp"

namespace muster::app {
namespace {

/// Building is heard only in a view this narrow, in tiles, which is also quick to search.
constexpr float widest_view_of_sites = 70;
constexpr sim::Tick ticks_between_hammering = 24;
constexpr float faintest_sound = 0.04F;

/// Full on the screen, gone half a screen beyond it, and fainter from far above.
Placement placement_of(sim::Vec2 place, const render::Viewport& viewport) {
  const render::Point off = (viewport.area().fraction_of(render::to_point(place)) - 0.5F) * 2.0F;
  const float nearness = std::clamp(2 - std::max(std::abs(off.x), std::abs(off.y)), 0.0F, 1.0F);
  const float height = std::clamp(std::sqrt(viewport.apparent_zoom() / render::Camera::normal_zoom), 0.35F, 1.0F);
  return {nearness * nearness * height, std::clamp(off.x * 0.7F, -0.9F, 0.9F)};
}

Sound sound_of(const sim::Weapon& weapon) {
  // By `WeaponStyle`.
  constexpr std::array sounds{Sound::blade, Sound::gun, Sound::rocket, Sound::cannon, Sound::flame, Sound::howitzer};
  return sounds[std::to_underlying(render::style_of(weapon))];
}

/// They differ, so that a large fight does not beat like a drum.
sim::Tick ticks_between(Sound sound) {
  if (sound < first_battle_sound) return sim::ticks_per_second * 3 / 2;
  switch (sound) {
    case Sound::gun:
    case Sound::cannon: return 5;
    case Sound::blade:
    case Sound::rocket:
    case Sound::hit: return 7;
    case Sound::unit_death: return 9;
    case Sound::building_death: return 20;
    default: return 13;
  }
}

}  // namespace

void Soundscape::observe(const sim::PlayerView& view, std::span<const sim::Event> events,
                         const render::Viewport& viewport) {
  const std::optional<sim::Seat> seat = std::exchange(seat_, view.seat());
  if (view.over() && seat && !view.seat())
    speaker_->play(view.winner() == view.setup().seats[*seat].team ? Sound::victory : Sound::defeat);
  for (const sim::Event& event : events) {
    if (render::is_news(view, event)) hear(view, event, viewport);
  }
  hear_building_sites(view, viewport);

  for (std::size_t index = 0; index < sound_count; ++index) {
    Cue& cue = cues_[index];
    const auto sound = static_cast<Sound>(index);
    const Placement placement = std::exchange(cue.loudest, {.loudness = 0});
    // After a jump back in time the difference wraps round, and is long enough.
    if (placement.loudness < faintest_sound ||
        (cue.last_played && view.tick() - *cue.last_played < ticks_between(sound)))
      continue;
    cue.last_played = view.tick();
    speaker_->play_at(sound, placement);
  }
}

void Soundscape::hear(const sim::PlayerView& view, const sim::Event& event, const render::Viewport& viewport) {
  const sim::EntityType& type = view.rules().types[event.type];
  const bool unit = type.category == sim::Category::unit;
  const bool own = event.seat == view.seat();
  const auto offer_there = [&](Sound sound) { offer(sound, placement_of(event.at, viewport)); };
  if (event.kind == sim::EventKind::fired && type.weapon) offer_there(sound_of(*type.weapon));
  if (event.kind == sim::EventKind::impact && type.weapon)
    offer_there(type.weapon->splash > sim::Fixed{} ? Sound::blast : Sound::hit);
  if (event.kind == sim::EventKind::died && type.category != sim::Category::deposit &&
      type.category != sim::Category::prop)
    offer_there(type.footprint > 1 ? Sound::building_death : Sound::unit_death);
  if (event.kind == sim::EventKind::built && own && type.footprint != 1)
    offer(unit ? Sound::unit_ready : Sound::building_ready);
  if (event.kind == sim::EventKind::researched && own) offer(Sound::research_ready);
  if (event.kind == sim::EventKind::message && own) offer(Sound::message);
}

void Soundscape::hear_building_sites(const sim::PlayerView& view, const render::Viewport& viewport) {
  if (view.tick() % ticks_between_hammering != 0 || viewport.area().size().x > widest_view_of_sites) return;
  view.for_each_in(render::to_box(viewport.area()), [&](const sim::EntityView& entity) {
    if (entity.has(sim::trait::unfinished) && !entity.has(sim::trait::planned) && !entity.remembered)
      offer(Sound::construction, placement_of(entity.position, viewport));
  });
}

void Soundscape::offer(Sound sound, Placement placement) {
  Placement& loudest = cues_[std::to_underlying(sound)].loudest;
  if (placement.loudness > loudest.loudness) loudest = placement;
}

}  // namespace muster::app
