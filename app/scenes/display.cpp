#include "app/scenes/display.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <thread>

#include "app/files/files.hpp"
#include "app/hud/widgets.hpp"

namespace muster::app {
namespace {

Modifiers modifiers_of(unsigned keys) {
  return {(keys & KMOD_SHIFT) != 0, (keys & KMOD_CTRL) != 0, (keys & KMOD_LALT) != 0};
}

std::optional<InputEvent> translate_button(const SDL_MouseButtonEvent& event, Modifiers modifiers) {
  if (event.button > SDL_BUTTON_RIGHT) return std::nullopt;
  const auto button = static_cast<MouseButton>(event.button - SDL_BUTTON_LEFT);
  if (event.state == SDL_RELEASED) return ButtonReleased{button, {event.x, event.y}, modifiers};
  return ButtonPressed{button, {event.x, event.y}, event.clicks > 1};
}

std::optional<InputEvent> translate_key(const SDL_KeyboardEvent& event, const Bindings& keys) {
  const std::optional<KeyAction> action = keys.find({event.keysym.scancode, modifiers_of(event.keysym.mod)});
  if (!action || event.repeat != 0) return std::nullopt;
  if (event.state == SDL_RELEASED) return KeyReleased{*action};

  return KeyPressed{*action, modifiers_of(event.keysym.mod), std::chrono::milliseconds{event.timestamp}};
}

/// `modifiers` follows the events, since SDL's own state is that after the last of them.
std::optional<InputEvent> translate(const SDL_Event& event, Modifiers& modifiers, const Bindings& keys) {
  switch (event.type) {
    case SDL_MOUSEMOTION: return PointerMoved{{event.motion.x, event.motion.y}};
    case SDL_MOUSEWHEEL: return WheelTurned{event.wheel.preciseY};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return translate_button(event.button, modifiers);
    case SDL_KEYDOWN:
    case SDL_KEYUP: modifiers = modifiers_of(event.key.keysym.mod); return translate_key(event.key, keys);
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE) return PointerLeft{};
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) return FocusGained{};
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) return FocusLost{};
      return std::nullopt;
    default: return std::nullopt;
  }
}

bool is_taken_by_widgets(const InputEvent& event) {
  if (std::holds_alternative<KeyPressed>(event)) return ImGui::GetIO().WantTextInput;
  return ImGui::GetIO().WantCaptureMouse &&
         (std::holds_alternative<ButtonPressed>(event) || std::holds_alternative<WheelTurned>(event));
}

void toggle_fullscreen(SDL_Window* window) {
  const bool fills_screen = (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window, fills_screen ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
  // Or scrolling at an edge would slip onto the next screen.
  SDL_SetWindowMouseGrab(window, fills_screen ? SDL_FALSE : SDL_TRUE);
}

}  // namespace

Display::Display(Presence presence) : window_(presence) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window_.handle(), window_.context());
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Display::~Display() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

FrameInput Display::begin_frame(const Settings& settings) {
  wait_for_next_frame();
  FrameInput input;
  Modifiers modifiers = modifiers_of(SDL_GetModState());
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    closing_ |= event.type == SDL_QUIT;
    const std::optional<InputEvent> translated = translate(event, modifiers, settings.keys);
    if (!translated) continue;
    input.events.push_back(*translated);
    const auto* key = std::get_if<KeyPressed>(&*translated);
    if (key != nullptr && key->action == KeyAction::toggle_fullscreen) toggle_fullscreen(window_.handle());
  }
  fit_theme();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGui::NewFrame();
  // Only now does ImGui know what the pointer is over.
  std::erase_if(input.events, is_taken_by_widgets);
  set_cancel_key(
      std::ranges::any_of(input.events, [](const InputEvent& event) { return is_press_of(event, KeyAction::cancel); }));
  input.seconds = std::min(ImGui::GetIO().DeltaTime, 0.25F);
  return input;
}

void Display::end_frame(const std::filesystem::path& screenshot) {
  ImGui::Render();
  render::draw_to_screen(window_.pixels());
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (!screenshot.empty()) write_file_atomically(screenshot, render::encode_png(render::read_screen(window_.pixels())));
  SDL_GL_SwapWindow(window_.handle());
}

void Display::fit_theme() {
  const Point fits = window_.size() / Point{1280, 720};
  const float fit = std::min(fits.x, fits.y);
  // On a large screen the interface takes a little less of it. Steps keep a resize from remaking the fonts each frame.
  const float scale = std::max(std::floor((fit > 1 ? std::max(fit * 0.85F, 1.0F) : fit) * 8) / 8, 0.5F);
  if (scale == theme_scale_) return;
  apply_theme(scale);
  // The back end makes them again at the next frame.
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  theme_scale_ = scale;
}

void Display::wait_for_next_frame() {
  // Where there is no vertical sync, as with a software rasteriser, nothing else holds the frame rate down.
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.handle()), &mode);
  const bool minimised = (SDL_GetWindowFlags(window_.handle()) & SDL_WINDOW_MINIMIZED) != 0;
  const int rate = minimised ? 5 : std::max(mode.refresh_rate, 60);
  std::this_thread::sleep_until(frame_began_ + std::chrono::microseconds{900'000 / rate});
  frame_began_ = std::chrono::steady_clock::now();
}

}  // namespace muster::app
