#include "app/files/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/files/recording_files.hpp"
#include "sim/data/error.hpp"

namespace muster::app {

std::string checksum_text(sim::u64 checksum) { return fmt::format("{:016x}", checksum); }

Recorder::Recorder(const RecordingOptions& options, const sim::World& world, sim::u64 checksum)
    : files_(std::make_unique<RecordingFiles>(options, world)), confirmed_(world.tick()) {
  held_.push_back({.tick = world.tick(), .checksum = checksum, .state = files_->copy_for_keyframe(world)});
  confirm(world.tick());
}

Recorder::~Recorder() = default;

void Recorder::add(std::span<const sim::SeatCommand> commands, const sim::World& world, sim::u64 checksum) {
  if (world.tick() <= confirmed_) return;
  held_.push_back({world.tick(), sim::pack_lasting_commands(commands), checksum});
  if (world.tick() % sim::keyframe_interval(world.unit_count()) == 0) keep_keyframe(world);
}

void Recorder::keep_keyframe(const sim::World& world) {
  if (world.tick() > confirmed_) held_.back().state = files_->copy_for_keyframe(world);
}

void Recorder::note(sim::ControlEvent event) {
  if (held_.empty()) held_.push_back({.tick = confirmed_});
  event.tick = held_.back().tick;
  held_.back().events.push_back(std::move(event));
  confirm(confirmed_);
}

void Recorder::set_seat(std::optional<sim::Seat> seat) { files_->set_seat(seat); }

void Recorder::confirm(sim::Tick tick) {
  const auto end = std::ranges::upper_bound(held_, tick, {}, &HeldTick::tick);
  if (end == held_.begin()) return;
  confirmed_ = std::prev(end)->tick;
  files_->write({held_.begin(), end});
  held_.erase(held_.begin(), end);
}

void Recorder::discard_unconfirmed() { held_.clear(); }

void Recorder::leap(const sim::World& world, sim::u64 checksum, std::span<const sim::u64> earlier) {
  const sim::Tick tick = world.tick();
  std::erase_if(held_, [&](const HeldTick& held) { return held.tick > tick; });
  if (tick < confirmed_) return;
  for (HeldTick& held : held_) {
    // An earlier leap stays, since the turns after it start from its state.
    if (held.leap) continue;
    const std::size_t back = tick - held.tick;
    held.checksum = back >= 1 && back <= earlier.size() ? std::optional(earlier[earlier.size() - back]) : std::nullopt;
    held.state = nullptr;
    held.disputed = true;
  }
  if (held_.empty() || held_.back().tick != tick) held_.push_back({.tick = tick});
  held_.back().checksum = checksum;
  held_.back().state = files_->copy_for_keyframe(world);
  held_.back().leap = true;
  confirm(confirmed_);
}

void Recorder::flush() { files_->await_writing(); }

void Recorder::finish() { files_->close(); }

std::optional<std::string> Recorder::failure() const { return files_->failure(); }

const std::filesystem::path& Recorder::replay_path() const { return files_->replay_path(); }

void finish_or_throw(Recorder& recorder) {
  recorder.finish();
  if (const std::optional<std::string> failure = recorder.failure()) throw sim::DataError(*failure);
}

}  // namespace muster::app
