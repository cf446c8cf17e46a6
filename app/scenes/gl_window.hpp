#pragma once

#include <memory>

#include "render/geometry.hpp"

struct SDL_Window;

namespace muster::app {

enum class Presence : sim::u8 { on_screen, offscreen };

/// SDL, and a window with a current OpenGL 3.3 context. Throws a `std::runtime_error` that says what to do if the
/// computer has none to give.
class GlWindow {
 public:
  explicit GlWindow(Presence presence);

  SDL_Window* handle() const { return window_.get(); }
  void* context() const { return context_.get(); }
  render::Point size() const;
  /// More than `size` on a dense screen.
  render::PixelSize pixels() const;

 private:
  struct Video {
    explicit Video(Presence presence);
    Video(const Video&) = delete;
    ~Video();
  };

  Video video_;
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  std::unique_ptr<void, void (*)(void*)> context_;
};

}  // namespace muster::app
