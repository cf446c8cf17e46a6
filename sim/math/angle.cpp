#include "sim/math/angle.hpp"

namespace muster::sim {

Angle angle_of(Vec2 v) {
  const i64 across = abs(v.x).raw;
  const i64 down = abs(v.y).raw;
  if (across == 0 && down == 0) return {};
  // atan(t) is close to t * pi/4 + t * (1 - t) * (0.2447 + 0.0663 * t) for t from 0 to 1.
  const i64 t = std::min(across, down) * Fixed::one / std::max(across, down);
  const i64 bulge = (t * (Fixed::one - t) >> 16) * (2552 + (692 * t >> 16)) >> 16;
  i64 angle = t / 8 + bulge;
  if (down > across) angle = Angle::full_turn / 4 - angle;
  if (v.x.raw < 0) angle = Angle::full_turn / 2 - angle;
  return {static_cast<u16>(v.y.raw < 0 ? -angle : angle)};
}

}  // namespace muster::sim
