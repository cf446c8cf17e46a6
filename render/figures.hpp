#pragma once

#include "render/kit.hpp"
#include "render/layers.hpp"
#include "render/pen.hpp"
#include "render/traces.hpp"

namespace muster::render {

/// Adds the sprites of entities seen from near by. All that moves follows from the tick and the entity, so it is right
/// after any jump in time.
class Figures {
 public:
  /// The arguments must outlive it.
  Figures(const Kit& kit, const sim::PlayerView& view, Layers& layers) : kit_(&kit), view_(&view), layers_(&layers) {}

  void add_unit(const sim::EntityView& unit, const Trace& trace);
  void add_structure(const sim::EntityView& structure, const Trace& trace);
  /// Joins two neighbours of a type that has a link.
  void add_link(const sim::EntityView& from, const sim::EntityView& to);
  void add_hazard(const sim::TileRect& area);

 private:
  /// Its body, at rest.
  Sprite pose_of(const sim::EntityView& entity) const;
  void add_turret(Layer layer, Sprite pose, const sim::EntityView& entity, const Trace& trace);
  void add_tool(Layer layer, Sprite pose, const sim::EntityView& unit, const Trace& trace);
  void add_unfinished(const sim::EntityView& building, Sprite body);
  void add_fixture(const sim::EntityView& building, const Fixture& fixture);
  void add_damage(const sim::EntityView& building);
  void add_spinner(Layer layer, Sprite sprite, i32 turn_per_tick, u32 seed);
  void add_glow(Point at, float radius, Colour colour);
  void add_sparks(Point at, Colour colour, u32 seed);
  /// Keeps `count` copies of `puff` in the air, each starting from `puff.at` as another ends.
  void add_plume(Sprite puff, u32 count, u32 seed);

  const Kit* kit_;
  const sim::PlayerView* view_;
  Layers* layers_;
};

}  // namespace muster::render
