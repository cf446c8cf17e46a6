#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "app/files/files.hpp"
#include "sim/record/replay.hpp"
#include "sim/state/world.hpp"

namespace muster::app {

// A save is a replay of no length, so the same functions open both. They throw `sim::DataError`, naming the file.

inline constexpr SizeLimit replay_size_limit{1024 * mebibyte};

/// Also the one inside a desync report.
sim::Replay load_replay(const std::filesystem::path& file);

/// One moment of a match, from which a live one can go on: `sim::Simulation(setup, state)` accepts it.
struct SavedMatch {
  std::shared_ptr<const sim::Setup> setup;
  sim::State state;
  /// Of the player who made the file.
  std::optional<sim::Seat> seat;
  /// Another simulation version recorded the ticks that led here from the last keyframe.
  bool approximate = false;
};

/// Opens a save or a replay at `tick`, or else at its last. It simulates from the keyframe before, which takes a while.
SavedMatch load_match(const std::filesystem::path& file, std::optional<sim::Tick> tick = {});

/// The old file or the new one survives whatever happens. For a huge world it takes several ticks' time, so give it a
/// frame's copy on another thread.
void save_match(const std::filesystem::path& file, const sim::World& world, std::optional<sim::Seat> seat);

}  // namespace muster::app
