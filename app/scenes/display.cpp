#include "app/scenes/display.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>

#include <thread>

#include "app/files/files.hpp"
#include "app/hud/widgets.hpp"
#include "app/scenes/imgui_sdl.hpp"

namespace muster::app {

Display::Display(Presence presence) : window_(presence) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
  set_window_icon(window_.handle());
  ImGui_ImplSDL2_InitForOpenGL(window_.handle(), window_.context());
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Display::~Display() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

FrameInput Display::begin_frame(const Settings& settings, KeyUse use) {
  wait_for_next_frame();
  FrameInput input = pump_.poll(settings.keys, use);
  fit_window(settings);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  pump_.tell_widgets();
  ImGui::NewFrame();
  cursor_ = Cursor::arrow;
  set_cancel_key(
      std::ranges::any_of(input.events, [](const InputEvent& event) { return is_press_of(event, KeyAction::cancel); }));
  input.seconds = std::min(ImGui::GetIO().DeltaTime, 0.25F);
  return input;
}

void Display::end_frame(const std::filesystem::path& screenshot) {
  cursors_->show(cursor_);
  ImGui::Render();
  render::draw_to_screen(window_.pixels());
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (!screenshot.empty()) write_file_atomically(screenshot, render::encode_png(render::read_screen(window_.pixels())));
  SDL_GL_SwapWindow(window_.handle());
}

void Display::fit_window(const Settings& settings) {
  if (std::exchange(fullscreen_, settings.fullscreen) != settings.fullscreen) {
    SDL_SetWindowFullscreen(window_.handle(), fullscreen_ ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    // Or scrolling at an edge would slip onto the next screen.
    SDL_SetWindowMouseGrab(window_.handle(), fullscreen_ ? SDL_TRUE : SDL_FALSE);
  }
  const Point size = window_.size();
  const float density = std::round(static_cast<float>(window_.pixels().x) / size.x * 20) / 20;
  if (apply_theme({interface_scale(size, settings.scale_percent), density}) && ImGui::GetFrameCount() > 0) {
    // Only the texture: ImGui 1.86 remembers the size of buffers that it has destroyed, and then draws nothing.
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
  const auto side = static_cast<int>(scaled(32));
  if (std::exchange(cursor_side_, side) != side) cursors_.emplace(side);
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
