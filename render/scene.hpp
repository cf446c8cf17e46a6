#pragma once

#include "render/figures.hpp"
#include "render/icons.hpp"

namespace muster::render {

/// How much of an entity is drawn.
enum class Detail : u8 {
  icons,
  buildings,  ///< units are still icons
  full,
};

Detail detail_at(const Viewport& viewport);

/// Turns what a player sees into sprites. It makes no OpenGL calls.
class Scene {
 public:
  /// `kit` must outlive it.
  explicit Scene(const Kit& kit) : kit_(&kit), icons_(kit) {}

  /// Call with each new state of the world.
  void observe(const sim::PlayerView& view, std::span<const sim::Event> events);
  /// Covers `viewport` and a margin round it.
  void build(const sim::PlayerView& view, const Viewport& viewport, Detail detail,
             std::span<const sim::EntityId> selected);
  /// Whether the last build still does, for the world last observed and for `viewport`.
  bool suits(const Viewport& viewport) const;

  const Rect& area() const { return area_; }
  const Layers& layers() const { return layers_; }
  Layers& layers() { return layers_; }

 private:
  bool is_selected(sim::EntityId id) { return selected_in_[id] == builds_; }
  /// Until the player has been there, a flag shows where each seat began.
  void add_start_flags(const sim::PlayerView& view, const Pen& pen);
  void gather_icons(const sim::PlayerView& view, const Viewport& viewport);
  void gather_figures(const sim::PlayerView& view, const Pen& pen);
  void add_structures(const sim::PlayerView& view, const Pen& pen);
  /// Its selection and its bars.
  void add_marks(const sim::PlayerView& view, const Pen& pen, const sim::EntityView& entity);

  const Kit* kit_;
  Icons icons_;
  Traces traces_;
  u32 builds_ = 0;
  /// The last build that found it selected.
  BySlot<u32> selected_in_;

  // Of the last build.
  Rect area_;
  float zoom_ = 1;
  Detail detail_ = Detail::full;
  std::optional<sim::Seat> seat_;
  sim::Tick tick_ = 0;
  /// A great many icons are built only every few ticks, and glide on in between.
  sim::Tick lasts_ = 1;
  bool outdated_ = true;

  std::vector<sim::EntityView> structures_;
  std::vector<sim::EntityView> fliers_;
  Layers layers_;
};

}  // namespace muster::render
