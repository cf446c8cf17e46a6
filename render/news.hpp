#pragma once

#include "sim/player_view.hpp"

namespace muster::render {

/// Whether `event` should still be shown and heard: the player may learn of it, and it has only just happened. After a
/// jump in time either way, the events that piled up are not news.
inline bool is_news(const sim::PlayerView& view, const sim::Event& event) {
  // Events may run a few ticks ahead of the world that they come with.
  const auto age = static_cast<sim::i32>(view.tick() - event.tick);
  return view.may_learn_of(event) && age <= sim::ticks_per_second / 2 && age >= -sim::ticks_per_second / 2;
}

}  // namespace muster::render
