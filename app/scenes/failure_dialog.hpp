#pragma once

#include <string>

namespace muster::app {

/// In a window of the desktop's own, which needs no OpenGL. Returns when the player has closed it.
void show_failure_dialog(const std::string& message);

}  // namespace muster::app
