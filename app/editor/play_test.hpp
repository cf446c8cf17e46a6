#pragma once

#include "app/scenes/shell.hpp"

namespace muster::app::editor {

// These throw a `std::exception` that says why the map cannot be played.

/// A match on `map` against a bot at every other start. It ends at once with the key that began it.
std::unique_ptr<Scene> play_test(Shell& shell, const sim::Map& map);
/// A lobby on the LAN, with a seat for each start.
std::unique_ptr<Scene> host_match(Shell& shell, const sim::Map& map);

}  // namespace muster::app::editor
