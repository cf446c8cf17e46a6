#pragma once

#include "app/editor/files/shelf.hpp"
#include "app/scenes/scene.hpp"

namespace muster::app {
class Shell;
}

// The ways into the editor.
namespace muster::app::editor {

class Collaboration;

/// It first offers whatever unsaved work a crash has left behind.
std::unique_ptr<Scene> editor_on(Shell& shell, OpenedMap opened);
/// Over a match that waits for it.
std::unique_ptr<Scene> editor_over_match(Shell& shell, const sim::Map& map);
/// On the map of a room that `collaboration` has got into.
std::unique_ptr<Scene> editor_in(Shell& shell, std::unique_ptr<Collaboration> collaboration);

}  // namespace muster::app::editor
