#pragma once

#include "app/hud/widgets.hpp"
#include "render/terrain_pass.hpp"

namespace muster::app {

/// The terrain and hazards of `map`, with no more tiles than a picture can show.
sim::Map miniature_of(const sim::Map& map);

/// A widget that shows a map's land, ore and starts. The land sharpens over a few frames.
class MapPicture {
 public:
  /// `start_colours` marks the starts that are taken. Returns the start that was clicked.
  std::optional<std::size_t> show(const std::shared_ptr<const sim::Map>& map, float side,
                                  std::span<const std::optional<Colour>> start_colours = {});

 private:
  struct Painting {
    explicit Painting(sim::Map map) : miniature(std::move(map)) {}
    Painting(const Painting&) = delete;

    sim::Map miniature;
    render::DrawCost cost;
    render::TerrainPass land{miniature, cost};
  };

  void paint_on();

  std::shared_ptr<const sim::Map> map_;
  std::optional<render::Canvas> canvas_;
  /// Until the picture is sharp.
  std::optional<Painting> painting_;
};

}  // namespace muster::app
