#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/desync/desync.hpp"
#include "sim/record/diff.hpp"

namespace muster::app {

/// One tick's state in two versions.
struct StatePair {
  /// The desync's, or a later one if the odd state of that could not be recalled.
  sim::Tick tick = 0;
  sim::State agreed;
  sim::State odd;
  /// For a later tick: where they differed at first.
  std::vector<sim::RowRange> origin;

  /// With the agreed values as `a`.
  std::vector<sim::Difference> differences(std::size_t limit) const {
    return origin.empty() ? sim::diff(agreed, odd, limit) : sim::diff(agreed, odd, origin, limit);
  }
};

struct Finding {
  Desync desync;
  /// This peer is among those that differed.
  bool local = false;
  std::optional<StatePair> states;
  /// The first after which they differ, if the odd peer differed in the same way when it ran the tick again.
  std::optional<std::string> phase;

  DesyncDetail detail() const;
};

struct Attendee {
  std::optional<sim::Seat> seat;
  /// Empty if it left before it could tell.
  std::string build;
  bool local = false;
  std::optional<sim::Tick> differed_at;
};

/// All that one heal found out.
struct Settlement {
  std::vector<Attendee> attendees;
  /// In order of tick.
  std::vector<Finding> findings;
};

/// The version, compiler, standard library and platform of this program.
std::string build_text();

}  // namespace muster::app
