#include "app/scenes/failure_dialog.hpp"

#include <SDL.h>

namespace muster::app {

void show_failure_dialog(const std::string& message) {
  // X11's dialog does not wrap its lines.
  std::string lines = message;
  constexpr std::size_t line_length = 70;
  for (std::size_t at = lines.find(' ', line_length); at != std::string::npos; at = lines.find(' ', at + line_length))
    lines[at] = '\n';
  SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Muster", lines.c_str(), nullptr);
}

}  // namespace muster::app
