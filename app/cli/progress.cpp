#include "app/cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace muster::app {
namespace {

constexpr std::chrono::milliseconds progress_interval{200};

}  // namespace

Progress::Progress(std::string label, std::uint64_t total)
    : label_(std::move(label)),
      total_(std::max<std::uint64_t>(total, 1)),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      next_update_(std::chrono::steady_clock::now() + progress_interval) {}

Progress::~Progress() {
  if (shown_length_ != 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(shown_length_), "");
}

void Progress::show(std::uint64_t done) {
  if (!on_terminal_ || std::chrono::steady_clock::now() < next_update_) return;
  next_update_ = std::chrono::steady_clock::now() + progress_interval;
  const std::string line = fmt::format("{} {} of {} ({}%)", label_, done, total_, done * 100 / total_);
  shown_length_ = line.size();
  fmt::print(stderr, "\r{}", line);
}

}  // namespace muster::app
