#include "app/files/recorder.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/data/error.hpp"

namespace muster::app {

std::string checksum_text(sim::u64 checksum) { return fmt::format("{:016x}", checksum); }

Recorder::Recorder(const RecordingPaths& paths, const sim::World& world, sim::u64 checksum) {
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

void Recorder::list_checksum(sim::Tick tick, sim::u64 checksum) {
  if (checksum_file_) checksum_lines_ += fmt::format("{} {}\n", tick, checksum_text(checksum));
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
