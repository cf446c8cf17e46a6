#pragma once

#include "app/input/input_event.hpp"
#include "sim/player_view.hpp"

namespace muster::app {

struct Site {
  sim::TypeId type = 0;
  sim::TileRect tiles;
  sim::Refusal refusal = sim::Refusal::none;
};

/// A row of sites that touch, from the one centred nearest to `from` toward `to`. Those that the seat could not pay
/// for after the ones before are refused.
std::vector<Site> sites_along(const sim::PlayerView& view, sim::TypeId type, Point from, Point to);

}  // namespace muster::app
