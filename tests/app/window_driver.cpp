#include "tests/app/window_driver.hpp"

#include <SDL.h>
#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "app/files/files.hpp"
#include "app/hud/theme.hpp"
#include "tests/app/process.hpp"

namespace {
float pixels_to_a_point = 1;
}

// Takes the place of SDL's own, whose offscreen driver knows no display scaling.
extern "C" void SDL_GetWindowSize(SDL_Window* window, int* w, int* h) {
  SDL_GL_GetDrawableSize(window, w, h);
  for (int* side : {w, h}) *side = static_cast<int>(static_cast<float>(*side) / pixels_to_a_point);
}

namespace muster::app::test {
namespace {

void discard_drawing(bool discard) {
  constexpr unsigned gl_rasterizer_discard = 0x8C89;
  reinterpret_cast<void (*)(unsigned)>(SDL_GL_GetProcAddress(discard ? "glEnable" : "glDisable"))(
      gl_rasterizer_discard);
}

}  // namespace

WindowDriver::WindowDriver(PeerOptions peer) : shell(Presence::offscreen, std::move(peer), open_log({})) {
  discard_drawing(true);
}

WindowDriver::~WindowDriver() {
  pixels_to_a_point = 1;
  set_language(Language::english);
}

void WindowDriver::show_frames(int count) {
  for (int frame = 0; frame < count || SDL_HasEvents(SDL_KEYDOWN, SDL_MOUSEWHEEL) == SDL_TRUE; ++frame)
    ASSERT_TRUE(shell.show_frame());
}

bool WindowDriver::waits_for(const std::function<bool()>& done) {
  return eventually([&] {
    show_frames(1);
    return done();
  });
}

render::Image WindowDriver::photograph() {
  const TempFolder folder;
  discard_drawing(false);
  shell.photograph(folder / "frame.png");
  discard_drawing(true);
  return render::decode_png(read_file(folder / "frame.png"));
}

void WindowDriver::point_at(Point place) {
  const glm::ivec2 at{glm::round(place)};
  push({.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}});
}

void WindowDriver::drag(Point from, Point to, Uint8 button) {
  const auto change = [&](Point place, Uint32 type, Uint8 state) {
    const glm::ivec2 at{glm::round(place)};
    point_at(place);
    push({.button = {.type = type, .button = button, .state = state, .clicks = 1, .x = at.x, .y = at.y}});
  };
  change(from, SDL_MOUSEBUTTONDOWN, SDL_PRESSED);
  change(to, SDL_MOUSEBUTTONUP, SDL_RELEASED);
  show_frames(1);
  show_frames();
}

void WindowDriver::press(SDL_Scancode key, Uint16 modifiers) {
  press({.scancode = key, .sym = SDL_GetKeyFromScancode(key), .mod = modifiers});
}

void WindowDriver::press(SDL_Keysym keysym) {
  push({.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = keysym}});
  keysym.mod = KMOD_NONE;
  push({.key = {.type = SDL_KEYUP, .state = SDL_RELEASED, .keysym = keysym}});
  show_frames();
}

void WindowDriver::type(const std::string& text) {
  ASSERT_TRUE(waits_for([] { return ImGui::GetIO().WantTextInput; }));
  SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
  ASSERT_LT(text.size(), sizeof event.text.text);
  text.copy(event.text.text, text.size());
  push(event);
  show_frames(1);
}

void WindowDriver::tell(SDL_WindowEventID change) {
  push({.window = {.type = SDL_WINDOWEVENT, .event = static_cast<Uint8>(change)}});
}

void WindowDriver::resize(Point points, float density) {
  pixels_to_a_point = density;
  const glm::ivec2 pixels{points * density};
  SDL_SetWindowSize(shell.display().window().handle(), pixels.x, pixels.y);
  show_frames();
}

bool WindowDriver::shows(std::string_view panel) const {
  return std::ranges::any_of(ImGui::GetCurrentContext()->Windows, [&](const ImGuiWindow* window) {
    const std::string_view name{window->Name};
    return window->Active && (name == panel || name.ends_with("###" + std::string{panel}));
  });
}

Rect WindowDriver::area_of(const char* panel, const std::string& widget) {
  if (!waits_for([&] { return shows(panel); })) throw std::runtime_error(std::string{"no panel called "} + panel);
  show_frames(1);
  // ImGui notes where the widget that has the focus lies.
  ImGuiContext& widgets = *ImGui::GetCurrentContext();
  ImGuiWindow* window = ImGui::FindWindowByName(panel);
  widgets.NavWindow = window;
  widgets.NavId = window->GetID(widget.c_str());
  show_frames(1);
  if (!widgets.NavIdIsAlive) throw std::runtime_error("no widget called " + widget);
  const ImRect area = ImGui::WindowRectRelToAbs(window, window->NavRectRel[0]);
  return {from_im(area.Min), from_im(area.Max)};
}

bool WindowDriver::has_logged(std::string_view text) {
  return std::ranges::any_of(shell.log().recent(), [&](const LogLine& line) { return line.text.contains(text); });
}

void WindowDriver::push(SDL_Event event) const {
  // All the kinds used here keep it in the same place.
  event.window.windowID = SDL_GetWindowID(shell.display().window().handle());
  SDL_PushEvent(&event);
}

}  // namespace muster::app::test
