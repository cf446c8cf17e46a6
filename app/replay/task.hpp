#pragma once

#include <chrono>
#include <future>

namespace muster::app {

/// Whether work that was started on another thread is done, so that `get` will not block the window.
template <class Result>
bool is_done(const std::future<Result>& work) {
  return work.valid() && work.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

}  // namespace muster::app
