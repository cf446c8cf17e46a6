#pragma once

#include "app/hud/widgets.hpp"

namespace muster::app {

/// A widget that shows a map's land, ore and starts.
class MapPicture {
 public:
  /// `start_colours` marks the starts that are taken. Returns the start that was clicked.
  std::optional<std::size_t> show(const std::shared_ptr<const sim::Map>& map, float side,
                                  std::span<const std::optional<Colour>> start_colours = {});

 private:
  void paint();

  std::shared_ptr<const sim::Map> map_;
  std::optional<render::Canvas> canvas_;
};

}  // namespace muster::app
