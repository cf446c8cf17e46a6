#include "sim/data/generator/layout.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace muster::sim::generator {
namespace {

/// From the middle of a clearing to the edge of the map: room for a field of ore, and to walk behind it.
constexpr Fixed least_inset = 11_tiles;
/// Between neighbouring starts. A larger map has land behind them instead.
constexpr Fixed longest_march = 480_tiles;

bool coincide(Vec2 a, Vec2 b) { return within(a, b, half_tile); }

/// To its nearest image, of those that are not the point itself.
std::optional<Vec2> nearest_image(const Kaleidoscope& images, Vec2 point) {
  std::optional<Vec2> nearest;
  for (std::size_t seat = 1; seat < images.seats(); ++seat) {
    const Vec2 image = images.image(point, seat);
    if (coincide(image, point)) continue;
    if (!nearest || distance_squared(image, point) < distance_squared(*nearest, point)) nearest = image;
  }
  return nearest;
}

Fixed march_from(const Kaleidoscope& images, Vec2 start) {
  Fixed march = Fixed::whole(2 * max_map_side);
  for (std::size_t seat = 1; seat < images.seats(); ++seat) {
    march = std::min(march, distance(start, images.image(start, seat)));
  }
  return march;
}

/// Near the edge, and nearly as far from its rivals as any place there.
Vec2 pick_start(const Kaleidoscope& images, Fixed spacing, Random& random) {
  constexpr i32 directions = 360;
  const bool is_cramped = images.size() < smallest_map_size(static_cast<i32>(images.seats())) + 16;
  const i32 percent = is_cramped ? 0 : random.between(52, 64) + (images.is_exact() ? 0 : 8);
  const Fixed inset = is_cramped ? least_inset + 1_tiles : std::max(least_inset, spacing * percent / 100);
  const Fixed half_side = Fixed::whole(images.size()) / 2;
  std::vector<Vec2> places;
  Fixed longest;
  for (i32 part = 0; part < directions; ++part) {
    const Vec2 direction = direction_at(part, directions);
    places.push_back(direction * ((half_side - inset) / (half_side - images.inset(direction))));
    longest = std::max(longest, march_from(images, places.back()));
  }
  const Fixed enough = longest < 80_tiles ? longest - 2_tiles : longest - longest / 5;
  std::erase_if(places, [&](Vec2 place) { return march_from(images, place) < enough; });
  const Vec2 start = places[random.below(static_cast<u32>(places.size()))];
  return start * std::min(1_tiles, longest_march / march_from(images, start));
}

class Planner {
 public:
  Planner(const Kaleidoscope& images, const Style& style, Random& random)
      : images_(images), style_(style), random_(random) {}

  Layout plan() && {
    const auto share = static_cast<i32>(square_root(u64{1} * images_.size() * images_.size() / images_.seats()));
    layout_.spacing = Fixed::whole(std::clamp(share * (images_.is_exact() ? 30 : 27) / 100, 22, 34 + share / 20));
    scatter_clearings();
    for (std::size_t clearing = 0; clearing < layout_.clearings.size(); ++clearing) find_borders(clearing);
    for (std::size_t border = 0; border < layout_.borders.size(); ++border) choose_crossing(border);
    for (std::size_t clearing = 0; clearing < layout_.clearings.size(); ++clearing) look_out(clearing);
    return std::move(layout_);
  }

 private:
  struct Link {
    std::size_t to = 0;
    std::size_t border = 0;
  };
  /// An image of a clearing.
  struct Node {
    Vec2 at;
    std::size_t clearing = 0;
    std::vector<Link> links;
  };
  /// One that a route leads over, between two nodes.
  struct Step {
    std::size_t from = 0;
    Link link;
  };
  struct BorderState {
    Step step;
    /// It lies on no axis, so it is no image of itself.
    bool is_lopsided = false;
    /// The way round a closed border leads over it.
    bool must_stay_open = false;
  };

  std::size_t node_at(Vec2 point) const {
    return std::ranges::find_if(nodes_, [&](const Node& node) { return coincide(node.at, point); }) - nodes_.begin();
  }

  void add_clearing(Vec2 middle) {
    for (std::size_t seat = 0; seat < images_.seats(); ++seat) {
      const Vec2 image = images_.image(middle, seat);
      if (node_at(image) == nodes_.size()) nodes_.push_back({image, layout_.clearings.size()});
    }
    layout_.clearings.push_back({middle});
  }

  bool has_room(Vec2 point) const {
    const std::optional<Vec2> image = nearest_image(images_, point);
    // A round map needs some land past its clearings, for a ragged rim.
    const Fixed inset = images_.is_exact() ? least_inset : std::max(least_inset, layout_.spacing / 2);
    if (images_.inset(point) < inset || (image && within(*image, point, layout_.spacing))) return false;
    return std::ranges::none_of(nodes_, [&](const Node& node) {
      return within(node.at, point, node.clearing == 0 ? layout_.spacing * 6 / 5 : layout_.spacing);
    });
  }

  void scatter_clearings() {
    add_clearing(pick_start(images_, layout_.spacing, random_));
    if (random_.below(2) == 0 && has_room({})) add_clearing({});
    const i32 reach = images_.size() / 2;
    for (i32 dart = 0; dart < 4 * images_.size(); ++dart) {
      Vec2 point = corner_of({random_.between(-reach, reach), random_.between(-reach, reach)});
      // Too near its own mirror image, it moves onto the axis, where two starts have an equal claim to it.
      const std::optional<Vec2> image = nearest_image(images_, point);
      if (image && images_.is_exact() && within(*image, point, layout_.spacing)) point = (point + *image) / 2;
      if (!coincide(point, {}) && has_room(point)) add_clearing(point);
    }
  }

  /// The node of the nearest start, unless two are equally near.
  std::optional<std::size_t> landlord_of(Vec2 point) const {
    const auto starts = std::span(nodes_).first(images_.seats());
    const auto away = [&](const Node& start) { return distance(start.at, point); };
    const auto nearest = std::ranges::min_element(starts, {}, away);
    const auto ties = [&](const Node& start) { return away(start) < away(*nearest) + half_tile / 8; };
    if (std::ranges::count_if(starts, ties) > 1) return {};
    return nearest - starts.begin();
  }

  std::optional<Border> border_between(Vec2 from, Vec2 to) const {
    const Fixed longest = layout_.spacing * 3;
    Border border{from, to, {-longest, longest}};
    const Vec2 along = border.along();
    for (const Node& other : nodes_) {
      if (other.at == from || other.at == to) continue;
      const i64 slack = distance_squared(border.gate(), other.at) - distance_squared(border.gate(), from);
      const i64 approach = 2 * i64{sim::along(other.at - from, along).raw};
      if (approach == 0 && slack < 0) return {};
      if (approach == 0) continue;
      const Fixed end{static_cast<i32>(std::clamp<i64>(slack / approach, -longest.raw, longest.raw))};
      if (approach > 0) border.ends[1] = std::min(border.ends[1], end);
      if (approach < 0) border.ends[0] = std::max(border.ends[0], end);
      if (border.ends[1] - border.ends[0] < 1_tiles) return {};
    }
    border.is_frontier = landlord_of(from) != landlord_of(to);
    if (border.ends[0] < -3_tiles && border.ends[1] > 3_tiles) border.crossing = Crossing::open;
    return border;
  }

  void find_borders(std::size_t clearing) {
    const std::size_t from = node_at(layout_.clearings[clearing].middle);
    for (std::size_t to = from + 1; to < nodes_.size(); ++to) {
      if (std::ranges::count(nodes_[from].links, to, &Link::to) != 0) continue;
      const std::optional<Border> border = border_between(nodes_[from].at, nodes_[to].at);
      if (!border) continue;
      std::set<std::pair<std::size_t, std::size_t>> pairs;
      for (std::size_t seat = 0; seat < images_.seats(); ++seat) {
        const std::size_t a = node_at(images_.image(border->from, seat));
        const std::size_t b = node_at(images_.image(border->to, seat));
        if (!pairs.emplace(std::min(a, b), std::max(a, b)).second) continue;
        nodes_[a].links.push_back({b, states_.size()});
        nodes_[b].links.push_back({a, states_.size()});
      }
      states_.push_back({{from, {to, states_.size()}}, pairs.size() == images_.seats()});
      layout_.borders.push_back(*border);
    }
  }

  /// The fewest steps between the ends of `avoided`, over borders that can be crossed at once; none if there is no way.
  std::vector<Step> route_round(const Step& avoided) const {
    std::vector<std::optional<Step>> reached_by(nodes_.size());
    std::vector<std::size_t> queue{avoided.from};
    for (std::size_t next = 0; next < queue.size() && !reached_by[avoided.link.to]; ++next) {
      for (const Link& link : nodes_[queue[next]].links) {
        const bool is_avoided = next == 0 && link.to == avoided.link.to;
        if (is_avoided || reached_by[link.to] || layout_.borders[link.border].crossing > Crossing::pass) continue;
        reached_by[link.to] = Step{queue[next], link};
        if (link.to != avoided.from) queue.push_back(link.to);
      }
    }
    std::vector<Step> route;
    for (std::size_t node = avoided.link.to; node != avoided.from && reached_by[node]; node = route.back().from) {
      route.push_back(*reached_by[node]);
    }
    return route;
  }

  /// Shuts a border if a short route leads round it, and no step of that is then the only way.
  void try_to_shut(std::size_t border, Crossing shut) {
    constexpr std::size_t longest_route = 4;
    const Crossing before = std::exchange(layout_.borders[border].crossing, shut);
    const std::vector<Step> route = route_round(states_[border].step);
    if (route.empty() || route.size() > longest_route ||
        std::ranges::any_of(route, [&](const Step& step) { return route_round(step).empty(); })) {
      layout_.borders[border].crossing = before;
      return;
    }
    for (const Step& step : route) states_[step.link.border].must_stay_open = true;
  }

  void choose_crossing(std::size_t index) {
    Border& border = layout_.borders[index];
    const bool at_home = nodes_[states_[index].step.from].clearing == 0;
    const bool is_river = style_.has_rivers && border.is_frontier;
    if (!is_river && random_.below(100) >= style_.walled + (at_home ? 40 : 0)) return;
    border.crossing = border.has_way() ? Crossing::pass : Crossing::closed;
    if (!border.has_way() || states_[index].must_stay_open || random_.below(100) >= style_.closed) return;
    const bool may_have_door = states_[index].is_lopsided && std::min(-border.ends[0], border.ends[1]) > 6_tiles;
    try_to_shut(index, may_have_door && random_.below(3) != 0 ? Crossing::door : Crossing::closed);
  }

  void look_out(std::size_t index) {
    Clearing& clearing = layout_.clearings[index];
    clearing.nearest = Fixed::whole(images_.size());
    for (const Link& link : nodes_[node_at(clearing.middle)].links) {
      const Bearing neighbour = bearing(nodes_[link.to].at - clearing.middle);
      clearing.nearest = std::min(clearing.nearest, neighbour.distance);
      if (layout_.borders[link.border].crossing <= Crossing::pass) clearing.outlook += neighbour.direction;
    }
  }

  const Kaleidoscope& images_;
  const Style& style_;
  Random& random_;
  Layout layout_;
  /// The starts come first.
  std::vector<Node> nodes_;
  std::vector<BorderState> states_;
};

}  // namespace

Layout plan_layout(const Kaleidoscope& images, const Style& style, Random& random) {
  return Planner(images, style, random).plan();
}

}  // namespace muster::sim::generator
