#pragma once

#include <chrono>
#include <future>
#include <thread>
#include <utility>

namespace muster::app {

/// Whether work that was started on another thread is done, so that `get` will not block the window.
template <class Result>
bool is_done(const std::future<Result>& work) {
  return work.valid() && work.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

/// For work that shares nothing. Unlike that of `std::async`, its future can be dropped without holding up the window.
auto start_detached(auto work) {
  std::packaged_task task(std::move(work));
  auto result = task.get_future();
  std::thread(std::move(task)).detach();
  return result;
}

}  // namespace muster::app
