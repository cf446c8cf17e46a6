#include "app/scenes/gl_window.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "render/gl.hpp"

namespace muster::app {
namespace {

[[noreturn]] void fail_for_lack_of_opengl() {
  throw std::runtime_error(
      fmt::format("cannot start OpenGL 3.3 ({}). Update the graphics driver, or install Mesa (libgl1-mesa-dri) and set "
                  "LIBGL_ALWAYS_SOFTWARE=1; --headless plays without a window",
                  SDL_GetError()));
}

/// 1280 by 720, or more on a desktop where that would be small.
glm::ivec2 first_window_size() {
  const render::Point least{1280, 720};
  SDL_Rect desktop{};
  SDL_GetDisplayUsableBounds(0, &desktop);
  const render::Point fits = 0.85F * render::Point{desktop.w, desktop.h} / least;
  return least * std::max(std::floor(std::min(fits.x, fits.y) * 4) / 4, 1.0F);
}

SDL_Window* open_window() {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  const glm::ivec2 size = first_window_size();
  SDL_Window* window = SDL_CreateWindow("Muster", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window == nullptr) fail_for_lack_of_opengl();
  SDL_SetWindowMinimumSize(window, 960, 540);
  return window;
}

}  // namespace

GlWindow::Video::Video(Presence presence) {
  if (presence == Presence::offscreen) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
  // SDL would turn Ctrl-C into an event, for which a benchmark does not look.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, presence == Presence::offscreen ? "1" : "0");
  const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
  // With no display, SDL may settle unasked for a driver that shows nothing.
  const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
  const bool unseen = (driver == "offscreen" || driver == "dummy") && SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr;
  if (started && !unseen) return;
  const std::string cause = started ? "no display was found" : SDL_GetError();
  SDL_Quit();
  throw std::runtime_error(fmt::format(
      "cannot open a window ({}). Start Muster from a desktop, or set DISPLAY; --headless plays without a window",
      cause));
}

GlWindow::Video::~Video() { SDL_Quit(); }

GlWindow::GlWindow(Presence presence)
    : video_(presence),
      window_(open_window(), SDL_DestroyWindow),
      context_(SDL_GL_CreateContext(handle()), SDL_GL_DeleteContext) {
  const auto find = [](const char* name) { return reinterpret_cast<render::GlFunction>(SDL_GL_GetProcAddress(name)); };
  if (!context_ || !render::load_gl(find)) fail_for_lack_of_opengl();
  SDL_GL_SetSwapInterval(1);
}

render::Point GlWindow::size() const {
  glm::ivec2 points{};
  SDL_GetWindowSize(handle(), &points.x, &points.y);
  return glm::max(points, 1);
}

render::PixelSize GlWindow::pixels() const {
  render::PixelSize drawable{};
  SDL_GL_GetDrawableSize(handle(), &drawable.x, &drawable.y);
  return glm::max(drawable, 1);
}

}  // namespace muster::app
