#include "app/bench/studio.hpp"

#include <SDL.h>
#include <SDL_opengl.h>

#include <map>

#include "app/bench/clocks.hpp"

namespace muster::app {
namespace {

/// What the driver has done in this frame. Its functions are C's, so their stand-ins can carry no state of their own.
FrameCost driver_work;

/// Stands between the renderer and one of the driver's functions.
template <typename Function>
struct Metered;
template <typename... Arguments>
struct Metered<void(APIENTRY*)(Arguments...)> {
  static inline void(APIENTRY* real)(Arguments...) = nullptr;

  static void APIENTRY call(Arguments... arguments) {
    driver_work.driver_ms -= thread_cpu_ms();
    real(arguments...);
    driver_work.driver_ms += thread_cpu_ms();
    if constexpr (std::is_same_v<decltype(real), PFNGLDRAWARRAYSINSTANCEDPROC>) ++driver_work.draw_calls;
  }
  static render::GlFunction wrap(void* function) {
    real = reinterpret_cast<decltype(real)>(function);
    return reinterpret_cast<render::GlFunction>(&call);
  }
};

/// Meters the functions that draw, upload or flush, whose signatures all differ. Setting state counts as our time.
render::GlFunction find_metered(const char* name) {
  static const std::map<std::string_view, render::GlFunction (*)(void*)> wrappers{
      {"glDrawArraysInstanced", Metered<PFNGLDRAWARRAYSINSTANCEDPROC>::wrap},
      {"glBufferData", Metered<PFNGLBUFFERDATAPROC>::wrap},
      {"glBufferSubData", Metered<PFNGLBUFFERSUBDATAPROC>::wrap},
      {"glTexSubImage2D", Metered<decltype(&glTexSubImage2D)>::wrap},
      {"glClear", Metered<decltype(&glClear)>::wrap},
      {"glBindFramebuffer", Metered<PFNGLBINDFRAMEBUFFERPROC>::wrap}};
  void* function = SDL_GL_GetProcAddress(name);
  const auto found = wrappers.find(name);
  return found == wrappers.end() ? reinterpret_cast<render::GlFunction>(function) : found->second(function);
}

}  // namespace

/// Hands the studio the parts of the battlefield that it works with.
class Studio::Peephole final : public HudPart {
 public:
  explicit Peephole(Studio& studio) : studio_(&studio) {}

  void show(const HudContext& hud) override {
    studio_->camera_ = &hud.camera;
    studio_->controller_ = &hud.controller;
    studio_->renderer_ = &hud.renderer;
  }

 private:
  Studio* studio_;
};

/// Feeds the battlefield the studio's input at 60 frames a second, and times it.
class Studio::Set final : public Scene {
 public:
  Set(Studio& studio, StagedMatch& match)
      : studio_(&studio), battlefield_(studio.shell_, match, match.frame(), AtEnd::show_results) {
    battlefield_.add(std::make_unique<Peephole>(studio));
  }

  Next show(const FrameInput& real) override {
    const FrameInput input{
        .events = std::exchange(studio_->events_, {}), .seconds = 1.0F / 60, .photographed = real.photographed};
    driver_work = {};
    const double began = thread_cpu_ms();
    battlefield_.show(input);
    studio_->cost_ = driver_work;
    studio_->cost_.own_ms = thread_cpu_ms() - began - driver_work.driver_ms;
    studio_->cost_.bytes_uploaded = studio_->renderer_->last_frame_cost().bytes_uploaded;
    return Next::stay;
  }

 private:
  Studio* studio_;
  Battlefield battlefield_;
};

Studio::Studio(StagedMatch& match) {
  render::load_gl(find_metered);
  shell_.open(std::make_unique<Set>(*this, match));
  show();
}

FrameCost Studio::show(std::vector<InputEvent> events) {
  events_ = std::move(events);
  shell_.show_frame();
  render::read_screen({1, 1});
  return cost_;
}

FrameCost Studio::drag(MouseButton button, Point from, Point to) {
  const Point start = camera_->viewport().to_screen(from);
  const Point end = camera_->viewport().to_screen(to);
  return show({PointerMoved{start}, ButtonPressed{button, start}, PointerMoved{end}, ButtonReleased{button, end}});
}

void Studio::look_at(Point place, float zoom) {
  camera_->zoom_by(zoom / camera_->viewport().zoom, {});
  camera_->advance(100);
  camera_->look_at(place);
}

std::string Studio::driver() {
  const auto get_string = reinterpret_cast<decltype(&glGetString)>(SDL_GL_GetProcAddress("glGetString"));
  return reinterpret_cast<const char*>(get_string(GL_RENDERER));
}

}  // namespace muster::app
