#pragma once

#include <filesystem>

#include "app/editor/files/shelf.hpp"
#include "app/match/match.hpp"

// These functions throw a `std::runtime_error` that says what to do if there is no display or no OpenGL 3.3.
namespace muster::app {

class ReplayPlayer;

struct WindowOptions {
  /// If not empty, the last frame is written here as a PNG.
  std::filesystem::path screenshot;
  /// Closes when the match ends, rather than showing its results.
  bool close_at_end = false;
  /// Opens no window, and draws only the last frame.
  bool hidden = false;
};

/// Shows the lobby and then the match, until the player leaves.
void run_window(Match& match, const PeerOptions& peer, const WindowOptions& options);

/// Shows a replay, until the player leaves or it ends.
void run_viewer(std::shared_ptr<ReplayPlayer> player, const PeerOptions& peer, const WindowOptions& options);

/// Shows the editor, on a new map if there is none, until the player closes it.
void run_editor(std::optional<editor::OpenedMap> opened, const PeerOptions& peer);
/// The same for the map that is open to the LAN at `address`.
void run_shared_editor(const std::string& address, const PeerOptions& peer);

/// Shows the main menu, and the matches started from it, until the player quits.
void run_menu(const PeerOptions& peer, const WindowOptions& options);

}  // namespace muster::app
