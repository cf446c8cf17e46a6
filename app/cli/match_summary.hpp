#pragma once

#include <optional>

#include "app/match/summary.hpp"

namespace muster::app {

/// A sentence, or with `json` a line of JSON, on standard output. Only a scenario has a `worst_tick_ms`.
void print_summary(const Summary& summary, bool json, std::optional<double> worst_tick_ms = {});

}  // namespace muster::app
