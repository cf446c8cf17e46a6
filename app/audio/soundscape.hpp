#pragma once

#include <array>
#include <span>

#include "app/audio/speaker.hpp"
#include "render/geometry.hpp"
#include "sim/player_view.hpp"

namespace muster::app {

/// Plays what a player would hear of a match: weapons, deaths, building, finished work and the end. However large the
/// fight, each sound starts only a few times a second, for the loudest of its causes.
class Soundscape {
 public:
  /// `speaker` must outlive it.
  explicit Soundscape(Speaker& speaker) : speaker_(&speaker) {}

  /// Call with each new state of the world, and the events since the last one.
  void observe(const sim::PlayerView& view, std::span<const sim::Event> events, const render::Viewport& viewport);

 private:
  struct Cue {
    std::optional<sim::Tick> last_played;
    /// The loudest cause among the events in hand.
    Placement loudest{.loudness = 0};
  };

  void hear(const sim::PlayerView& view, const sim::Event& event, const render::Viewport& viewport);
  void hear_building_sites(const sim::PlayerView& view, const render::Viewport& viewport);
  void offer(Sound sound, Placement placement = {});

  Speaker* speaker_;
  std::array<Cue, sound_count> cues_;
  /// Remembered, since the view has no seat once the match is over.
  std::optional<sim::Seat> seat_;
};

}  // namespace muster::app
