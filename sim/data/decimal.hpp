#pragma once

#include <cmath>
#include <optional>

#include "sim/math/fixed.hpp"

namespace muster::sim {

/// The nearest `Fixed`, or nothing if there is none. This is the only floating point in the simulation, and it is the
/// same on every processor: scaling by a power of two is exact, so the result is rounded only once.
inline std::optional<Fixed> fixed_from_decimal(double value) {
  constexpr double limit = 32'767;
  if (std::isnan(value) || std::abs(value) > limit) return {};
  return Fixed{static_cast<i32>(std::lround(value * Fixed::one))};
}

}  // namespace muster::sim
