#pragma once

#include "app/input/input_event.hpp"
#include "sim/player_view.hpp"

namespace muster::app {

inline bool is_own(const sim::PlayerView& view, const sim::EntityView& entity) { return view.seat() == entity.seat(); }

// `blend` is how much of the view's last tick has been drawn, from 0 to 1.
/// What a click at `place` means: the nearest unit within `slack` tiles of its edge, or else what stands there.
std::optional<sim::EntityView> entity_at(const sim::PlayerView& view, Point place, float slack, float blend = 1);

/// What a box selects: the seat's units that it touches, or else its buildings, or else one other thing.
std::vector<sim::EntityId> entities_in(const sim::PlayerView& view, const Rect& area, float blend = 1);

/// Those in `area` of the same seat and type as `model`.
std::vector<sim::EntityId> entities_like(const sim::PlayerView& view, const sim::EntityView& model, const Rect& area);

/// The seat's armed units.
std::vector<sim::EntityId> whole_army(const sim::PlayerView& view);

/// The seat's idle workers, in order of id.
std::vector<sim::EntityId> idle_workers(const sim::PlayerView& view);

/// The seat's finished buildings that make armed units.
std::vector<sim::EntityId> factories(const sim::PlayerView& view);

/// Of one of the seat's depots, counting round and round; or else the middle of `home_area`.
Point base_place(const sim::PlayerView& view, std::size_t index);

/// The seat's first depot, or else the bounds of all it has, or else the whole map.
Rect home_area(const sim::PlayerView& view);

}  // namespace muster::app
