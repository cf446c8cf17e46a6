#pragma once

#include <vector>

#include "app/audio/speaker.hpp"

namespace muster::app {

inline constexpr int sample_rate = 44'100;

/// One channel, within -1 and 1. Each `take` of a sound of battle differs a little; take 0 is at the written pitch.
std::vector<float> synthesise(Sound sound, int take);

}  // namespace muster::app
