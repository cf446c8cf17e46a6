#include "app/files/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/data/error.hpp"

namespace muster::app {
namespace {

std::string checksum_line(sim::Tick tick, sim::u64 checksum) {
  return fmt::format("{} {}\n", tick, checksum_text(checksum));
}

}  // namespace

std::string checksum_text(sim::u64 checksum) { return fmt::format("{:016x}", checksum); }

Recorder::Recorder(const RecordingPaths& paths, const sim::World& world, sim::u64 checksum)
    : first_tick_(world.tick()) {
  if (paths.checksums) checksum_file_.emplace(*paths.checksums);
  if (paths.replay) {
    replay_file_.emplace(*paths.replay);
    replay_.emplace(world, checksum);
  }
  list_checksum(world.tick(), checksum);
  flush();
}

void Recorder::add(std::span<const sim::SeatCommand> commands, std::span<const sim::ControlEvent> events,
                   const sim::World& world, sim::u64 checksum) {
  if (replay_file_) replay_->add(commands, events, world, checksum);
  list_checksum(world.tick(), checksum);
  if (std::chrono::steady_clock::now() >= next_flush_) flush();
}

void Recorder::flush() {
  constexpr std::chrono::milliseconds flush_interval{500};
  if (replay_) write(replay_file_, as_text(replay_->take()));
  write(checksum_file_, std::exchange(checksum_lines_, {}));
  next_flush_ = std::chrono::steady_clock::now() + flush_interval;
}

void Recorder::finish() {
  flush();
  if (failure_) throw sim::DataError(*failure_);
}

void Recorder::end_checksums_at(sim::Tick tick) {
  flush();
  if (!checksum_file_) return;
  std::size_t surplus = 0;
  for (sim::Tick later = last_tick_; later > std::max(tick, first_tick_); --later)
    surplus += checksum_line(later, 0).size();
  checksum_file_->close_without_last(surplus);
  checksum_file_.reset();
}

void Recorder::list_checksum(sim::Tick tick, sim::u64 checksum) {
  last_tick_ = tick;
  if (checksum_file_) checksum_lines_ += checksum_line(tick, checksum);
}

void Recorder::write(std::optional<GrowingFile>& file, std::string_view bytes) {
  if (!file || bytes.empty()) return;
  try {
    file->append(bytes);
  } catch (const sim::DataError& error) {
    failure_ = error.what();
    file.reset();
  }
}

}  // namespace muster::app
