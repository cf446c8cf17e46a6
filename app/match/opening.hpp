#pragma once

#include "app/match/options.hpp"
#include "sim/state/ids.hpp"

namespace muster::app {

/// A moment of an earlier match, to go on from.
struct SavedMoment {
  sim::Tick tick = 0;
  /// For `sim::load_snapshot`.
  std::vector<sim::u8> snapshot;

  static auto fields(auto& m) { return std::tie(m.tick, m.snapshot); }
};

/// What a room's founder brings to it.
struct Opening {
  /// Seats without a bot are open.
  sim::Setup plan;
  std::optional<SavedMoment> saved;
  /// The founder's, if it plays.
  sim::Seat seat = 0;
};

/// Reads the map and the rules, or the saved match, and lays out the seats. Throws `sim::DataError`.
Opening make_opening(const SetupOptions& options);

std::string default_seat_name(sim::Seat seat, bool bot);

}  // namespace muster::app
