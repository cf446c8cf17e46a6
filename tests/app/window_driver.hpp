#pragma once

#include <SDL_events.h>

#include <functional>

#include "app/scenes/shell.hpp"

namespace muster::app::test {

/// Plays the real window through SDL's event queue, as a player would. Each call shows the frames that its input needs.
/// The graphics driver discards what is drawn until `photograph`, which keeps frames quick on a software rasteriser.
class WindowDriver {
 public:
  explicit WindowDriver(PeerOptions peer = {});
  WindowDriver(const WindowDriver&) = delete;
  ~WindowDriver();

  void show_frames(int count = 2);
  /// Shows frames until `done`, for up to a minute.
  bool waits_for(const std::function<bool()>& done);
  render::Image photograph();

  // Places are in points.
  void point_at(Point place);
  void click(Point place, Uint8 button = SDL_BUTTON_LEFT) { drag(place, place, button); }
  void click(const char* panel, const std::string& widget) { click(area_of(panel, widget).centre()); }
  void drag(Point from, Point to, Uint8 button = SDL_BUTTON_LEFT);
  void press(SDL_Scancode key, Uint16 modifiers = KMOD_NONE);
  void press(SDL_Keysym keysym);
  void type(const std::string& text);
  void tell(SDL_WindowEventID change);
  /// `density` is the pixels to a point, as when the system scales its display.
  void resize(Point points, float density);

  Point size() const { return shell.display().window().size(); }
  bool shows(std::string_view panel) const;
  /// `widget` is a button's text, or another widget's id.
  Rect area_of(const char* panel, const std::string& widget);
  bool has_logged(std::string_view text);

  Shell shell;

 private:
  void push(SDL_Event event) const;
};

}  // namespace muster::app::test
