#pragma once

#include "render/pen.hpp"

namespace muster::render {

/// From the bottom up.
enum class Layer : u8 { ground_marks, structures, hulls, turrets, air, above };
inline constexpr std::size_t layer_count = 6;

/// Turns what a player sees at one tick into sprites. It makes no OpenGL calls.
class Scene {
 public:
  /// Under this many points to a tile, entities become icons.
  static constexpr float icon_zoom = 11;

  /// An icon is at least `least_icon_size` points across.
  Scene(const sim::Setup& setup, const Atlas& atlas, float least_icon_size);

  /// Covers `viewport` and a margin round it.
  void build(const sim::PlayerView& view, const Viewport& viewport, std::span<const sim::EntityId> selected);
  /// Whether the last build also does for `viewport`.
  bool suits(const Viewport& viewport) const;

  const Rect& area() const { return area_; }
  const std::vector<Look>& looks() const { return looks_; }
  Sprites& operator[](Layer layer) { return layers_[static_cast<u8>(layer)]; }

 private:
  /// What is kept of an entity between builds.
  struct Trace {
    sim::EntityId id;
    sim::Tick tick = 0;
    /// The last build that found it selected.
    u32 selected_in = 0;
    sim::Angle facing;
    sim::Angle aim;
    i16 facing_turn = 0;
    i16 aim_turn = 0;
  };

  Trace& trace_of(sim::EntityId id);
  const Trace& follow_turning(const sim::EntityView& entity, sim::Tick tick);
  /// Until the player has been there, a flag shows where each seat began.
  void add_start_flags(const sim::PlayerView& view);
  void add_icons(const sim::PlayerView& view);
  void add_entity(const sim::PlayerView& view, const sim::EntityView& entity);
  void add_unfinished(const sim::EntityView& entity, Sprite body);
  void add_bars(const sim::PlayerView& view, const sim::EntityView& entity, bool selected);

  const Atlas* atlas_;
  std::vector<Look> looks_;
  std::array<Colour, sim::max_seats + 1> seat_colours_;
  Picture site_;
  Picture cargo_;
  float least_icon_size_;

  Rect area_;
  float zoom_ = 1;
  Pen pen_;
  u32 builds_ = 0;
  /// By seat, then slot.
  std::array<std::vector<Trace>, sim::max_seats + 1> traces_;
  std::vector<u8> icon_cells_;
  std::vector<sim::EntityView> fliers_;
  std::array<Sprites, layer_count> layers_;
};

}  // namespace muster::render
