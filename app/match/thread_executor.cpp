#include "app/match/thread_executor.hpp"

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

namespace muster::app {
namespace {

using sim::u32;
using sim::u64;

// A tick is a dozen phases of well under a millisecond each, and waking a thread for each would take as long as the
// phase. So a helper that has been posted stays for as long as work keeps coming.
class PoolExecutor final : public sim::Executor {
 public:
  explicit PoolExecutor(u32 threads) : helping_(threads), pool_(threads - 1) {}
  ~PoolExecutor() override { pool_.join(); }

  u32 workers() const override { return static_cast<u32>(helping_.size()); }

  void run(u32 chunks, const Task& task) override {
    if (chunks <= 1) {
      if (chunks == 1) task(0, 0);
      return;
    }
    task_ = &task;
    unfinished_ = chunks;
    unclaimed_ = u64{chunks} << 32U;
    for (u32 worker = 1; worker < workers(); ++worker) {
      if (!helping_[worker].exchange(true)) asio::post(pool_, [this, worker] { help(worker); });
    }
    while (run_one(0)) {
    }
    while (unfinished_ != 0) std::this_thread::yield();
  }

 private:
  static constexpr std::chrono::microseconds linger{1000};

  // Even workers take chunks from the front and odd ones from the back, so that each meets the same rows in every
  // phase and finds them in its own cache.
  bool run_one(u32 worker) {
    const bool from_front = worker % 2 == 0;
    for (u64 range = unclaimed_;;) {
      const auto first = static_cast<u32>(range);
      const auto end = static_cast<u32>(range >> 32U);
      if (first == end) return false;
      if (unclaimed_.compare_exchange_weak(range, from_front ? range + 1 : range - (u64{1} << 32U))) {
        (*task_)(from_front ? first : end - 1, worker);
        --unfinished_;
        return true;
      }
    }
  }

  void help(u32 worker) {
    using Clock = std::chrono::steady_clock;
    for (auto last_work = Clock::now(); Clock::now() - last_work < linger;) {
      if (run_one(worker)) {
        last_work = Clock::now();
      } else {
        std::this_thread::yield();
      }
    }
    helping_[worker] = false;
  }

  const Task* task_ = nullptr;
  /// The first chunk that nobody has taken, and in the upper half the end of them.
  std::atomic<u64> unclaimed_ = 0;
  std::atomic<u32> unfinished_ = 0;
  std::vector<std::atomic<bool>> helping_;
  asio::thread_pool pool_;
};

}  // namespace

std::unique_ptr<sim::Executor> make_executor(u32 threads) {
  if (threads <= 1) return std::make_unique<sim::SerialExecutor>();
  return std::make_unique<PoolExecutor>(threads);
}

}  // namespace muster::app
