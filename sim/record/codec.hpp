#pragma once

#include <span>
#include <vector>

#include "sim/data/setup.hpp"
#include "sim/state/command.hpp"

namespace muster::sim {

// The unpacking functions take foreign bytes, and throw `DataError`.

/// No commands give no bytes.
std::vector<u8> pack_commands(std::span<const SeatCommand> commands);
std::vector<SeatCommand> unpack_commands(std::span<const u8> bytes);

/// With the map and the rules, compressed.
std::vector<u8> pack_setup(const Setup& setup);
Setup unpack_setup(std::span<const u8> bytes);

}  // namespace muster::sim
