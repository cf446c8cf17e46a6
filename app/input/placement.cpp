#include "app/input/placement.hpp"

namespace muster::app {

std::vector<Site> sites_along(const sim::PlayerView& view, sim::TypeId type, Point from, Point to) {
  const sim::EntityType& building = view.rules().types[type];
  const auto side = static_cast<float>(building.footprint);
  const Point first = glm::round(from - side / 2);
  const Point span = glm::round(to - side / 2) - first;
  const float length = std::max({std::abs(span.x), std::abs(span.y), 1.0F});
  const int count = span == Point{} ? 1 : std::min(static_cast<int>(length / side) + 1, sim::max_queue_length);

  std::vector<Site> sites;
  const sim::Refusal cannot_make = view.can_make(type);
  sim::i64 ore = view.economy(*view.seat()).ore;
  for (int i = 0; i < count; ++i) {
    const glm::ivec2 corner{first + glm::round(span / length * side * static_cast<float>(i))};
    const sim::Tile top_left{corner.x, corner.y};
    sim::Refusal refusal = view.can_place(type, top_left);
    if (refusal == sim::Refusal::none) refusal = ore < building.cost ? sim::Refusal::no_ore : cannot_make;
    if (refusal == sim::Refusal::none) ore -= building.cost;
    sites.push_back({type, sim::TileRect::square(top_left, building.footprint), refusal});
  }
  return sites;
}

}  // namespace muster::app
