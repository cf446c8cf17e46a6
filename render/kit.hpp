#pragma once

#include "render/looks.hpp"
#include "sim/player_view.hpp"

namespace muster::render {

/// What the sprites of one match are made from.
struct Kit {
  /// `art` must outlive it.
  Kit(const sim::Setup& setup, const Atlas& art) : atlas(&art), looks(looks_of(*setup.rules, art)) {
    for (sim::Seat seat = 0; seat <= sim::neutral_seat; ++seat) seat_colours[seat] = seat_colour(setup, seat);
  }

  const Atlas* atlas;
  /// By `TypeId`.
  std::vector<Look> looks;
  std::array<Colour, sim::max_seats + 1> seat_colours;

  Picture cargo = (*atlas)["cargo"];
  Picture explosion = (*atlas)["explosion"];
  Picture fan = (*atlas)["fan"];
  Picture fire = (*atlas)["fire"];
  Picture flash = (*atlas)["flash"];
  Picture glow = (*atlas)["glow"];
  Picture quicksand = (*atlas)["quicksand"];
  Picture radar = (*atlas)["radar"];
  Picture rubble = (*atlas)["rubble"];
  Picture scorch = (*atlas)["scorch"];
  Picture shard = (*atlas)["shard"];
  Picture shell = (*atlas)["shell"];
  Picture shock = (*atlas)["shock"];
  Picture site = (*atlas)["site"];
  Picture slash = (*atlas)["slash"];
  Picture smoke = (*atlas)["smoke"];
  Picture tracer = (*atlas)["tracer"];
  Picture tracks = (*atlas)["tracks"];
  Picture warning = (*atlas)["warning"];
};

namespace colours {
inline constexpr Colour flame = Colour::rgb(0xffd27a);
inline constexpr Colour firelight = Colour::rgb(0xff8a30);
inline constexpr Colour soot = Colour::rgb(0x38342f);
inline constexpr Colour arc_light = Colour::rgb(0xa8e6ff);
}  // namespace colours

}  // namespace muster::render
