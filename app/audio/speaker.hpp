#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace muster::app {

enum class Sound : std::uint8_t {
  // Of the interface, which the battle never drowns out.
  click,
  select,
  order_move,
  order_attack,
  order_build,
  refused,
  alert,
  message,
  unit_ready,
  building_ready,
  research_ready,
  victory,
  defeat,
  // Of the battle.
  blade,
  gun,
  rocket,
  cannon,
  flame,
  howitzer,
  hit,
  blast,
  unit_death,
  building_death,
  construction,
};
inline constexpr Sound first_battle_sound = Sound::blade;
inline constexpr std::size_t sound_count = static_cast<std::size_t>(Sound::construction) + 1;

/// Where a sound seems to come from.
struct Placement {
  /// From 0 to 1.
  float loudness = 1;
  /// From -1 at the left to 1 at the right.
  float pan = 0;
};

/// Plays sounds, and never keeps its caller waiting. This one is silent.
class Speaker {
 public:
  virtual ~Speaker() = default;

  void play(Sound sound) { play_at(sound, {}); }
  virtual void play_at(Sound /*sound*/, Placement /*placement*/) {}
  /// From 0 to 1.
  virtual void set_volume(float /*volume*/) {}
};

/// The computer's speaker, or a silent one if it has none. Destroy it before SDL quits.
std::unique_ptr<Speaker> open_speaker();

}  // namespace muster::app
