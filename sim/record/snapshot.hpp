#pragma once

#include <span>
#include <vector>

#include "sim/record/compression.hpp"
#include "sim/state/tables.hpp"

namespace muster::sim {

/// The exact state, as named and typed columns, compressed.
std::vector<u8> save_snapshot(const State& state, Effort effort = Effort::quick);

/// A column that the snapshot lacks takes its default, and an unknown one is skipped. Throws `DataError`.
State load_snapshot(std::span<const u8> bytes);

}  // namespace muster::sim
