#pragma once

#include <array>
#include <cstdint>
#include <memory>

struct SDL_Cursor;
struct SDL_Window;

namespace muster::app {

enum class Cursor : std::uint8_t { arrow, move, attack, gather, repair, refused };

/// The pointer's pictures. The system draws them, so they never lag behind the hand.
class Cursors {
 public:
  /// `side` is in pixels.
  explicit Cursors(int side);

  void show(Cursor cursor) const;

 private:
  struct Release {
    void operator()(SDL_Cursor* cursor) const;
  };

  std::array<std::unique_ptr<SDL_Cursor, Release>, static_cast<std::size_t>(Cursor::refused) + 1> cursors_;
};

void set_window_icon(SDL_Window* window);

}  // namespace muster::app
