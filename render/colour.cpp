#include "render/colour.hpp"

#include <array>

namespace muster::render {

Colour palette_colour(sim::u8 number) {
  // The early ones differ in lightness and along blue to yellow, which most colour-blind eyes still tell apart.
  static constexpr std::array<sim::u32, sim::max_seats> palette{
      0x2b83ff, 0xf2451d, 0xffe338, 0xf4f6f8, 0x19d6b0, 0xf58ad0, 0x6236c9, 0xff9d1c,
      0x9fdcff, 0x9a1638, 0xb4f25a, 0x172f80, 0x8f5c2a, 0x0b7a6b, 0xffcdb0, 0x2c2f36};
  return Colour::rgb(palette[number % palette.size()]);
}

Colour seat_colour(const sim::Setup& setup, sim::Seat seat) {
  return seat < setup.seats.size() ? palette_colour(setup.seats[seat].colour) : Colour::rgb(0xa39d92);
}

Colour health_colour(float share) {
  if (share > 0.6F) return colours::good;
  return share > 0.3F ? colours::caution : colours::bad;
}

}  // namespace muster::render
