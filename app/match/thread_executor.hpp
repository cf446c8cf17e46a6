#pragma once

#include <memory>

#include "sim/executor.hpp"

namespace muster::app {

/// Runs chunks on the calling thread and on `threads - 1` others.
std::unique_ptr<sim::Executor> make_executor(sim::u32 threads);

}  // namespace muster::app
