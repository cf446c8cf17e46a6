#include "app/scenes/cursors.hpp"

#include <SDL.h>
#include <stb_image_resize.h>

#include <algorithm>
#include <span>

#include "render/image.hpp"
#include "sim/data/embedded.hpp"

namespace muster::app {

std::span<const sim::EmbeddedFile> embedded_window_art();

namespace {

/// In the order of `Cursor`.
constexpr std::array cursor_files{"arrow.png", "aim.png", "attack.png", "gather.png", "repair.png", "refused.png"};

/// The surface points into `image`.
struct WindowArt {
  WindowArt(std::string_view file, int side) : image({side, side}) {
    const render::Image full =
        render::decode_png(std::ranges::find(embedded_window_art(), file, &sim::EmbeddedFile::name)->bytes);
    stbir_resize_uint8_srgb(&full.pixels.front().r, full.size.x, full.size.y, 0, &image.pixels.front().r, side, side, 0,
                            4, 3, 0);
    surface.reset(
        SDL_CreateRGBSurfaceWithFormatFrom(image.pixels.data(), side, side, 32, 4 * side, SDL_PIXELFORMAT_RGBA32));
  }

  render::Image image;
  std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface{nullptr, SDL_FreeSurface};
};

}  // namespace

Cursors::Cursors(int side) {
  for (std::size_t index = 0; index < cursors_.size(); ++index) {
    const int tip = static_cast<Cursor>(index) == Cursor::arrow ? side / 16 : side / 2;
    cursors_[index].reset(SDL_CreateColorCursor(WindowArt{cursor_files[index], side}.surface.get(), tip, tip));
  }
}

void Cursors::show(Cursor cursor) const {
  SDL_Cursor* wanted = cursors_[static_cast<std::size_t>(cursor)].get();
  if (wanted != SDL_GetCursor()) SDL_SetCursor(wanted);
}

void Cursors::Release::operator()(SDL_Cursor* cursor) const { SDL_FreeCursor(cursor); }

void set_window_icon(SDL_Window* window) { SDL_SetWindowIcon(window, WindowArt{"emblem.png", 128}.surface.get()); }

}  // namespace muster::app
