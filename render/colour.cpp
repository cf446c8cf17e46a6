#include "render/colour.hpp"

#include <array>

namespace muster::render {

Colour palette_colour(sim::u8 number) {
  // Chosen to lie far apart under each kind of colour blindness, and the early ones furthest.
  static constexpr std::array<sim::u32, sim::max_seats> palette{
      0x067cf6, 0xec4112, 0xffe431, 0xb9ffff, 0x42e5ad, 0xc869b6, 0x6b22a9, 0xea825d,
      0xa5b9c0, 0x940836, 0xc8ff7b, 0x3b317a, 0x935d30, 0x107d6c, 0xebac44, 0x6eb6eb};
  return Colour::rgb(palette[number % palette.size()]);
}

Colour seat_colour(const sim::Setup& setup, sim::Seat seat) {
  return seat < setup.seats.size() ? palette_colour(setup.seats[seat].colour) : Colour::rgb(0x857f76);
}

Colour health_colour(float share) {
  if (share > 0.6F) return colours::good;
  return share > 0.3F ? colours::caution : colours::bad;
}

}  // namespace muster::render
