#include "app/files/recording_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <ranges>

#include <utility>

#include "app/files/data_folder.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::app {
namespace {

constexpr std::chrono::milliseconds write_interval{250};
/// An autosave is the first keyframe after so long.
constexpr sim::Tick autosave_interval = 120 * sim::ticks_per_second;

std::filesystem::path path_for_round(std::filesystem::path path, sim::u32 round) {
  if (round == 1) return path;
  const std::filesystem::path extension = path.extension();
  return (path.replace_extension() += fmt::format("-{}", round)) += extension;
}

/// The turns after a keyframe wait for it, and must still be written within a second.
sim::Effort effort_for(const sim::State& state, std::ptrdiff_t states_waiting) {
  constexpr sim::u32 small_world_rows = 6000;
  constexpr std::ptrdiff_t most_waiting = 3;
  return sim::row_count(state.entities) <= small_world_rows && states_waiting <= most_waiting ? sim::Effort::thorough
                                                                                              : sim::Effort::quick;
}

}  // namespace

bool RecordingFiles::attempt(const auto& write_files) {
  try {
    write_files();
    return true;
  } catch (const std::exception& error) {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = error.what();
    return false;
  }
}

RecordingFiles::RecordingFiles(const RecordingOptions& options, const sim::World& first)
    : setup_(first.setup), options_(options), seat_(options.seat), next_autosave_(first.tick() + autosave_interval) {
  if (options.checksums) checksum_file_.emplace(path_for_round(*options.checksums, options.round));
  if (options.replay) {
    replay_path_ = path_for_round(*options.replay, options.round);
    replay_file_.emplace(replay_path_);
  } else if (options.data_dir) {
    const std::filesystem::path path = new_replay_path(*options.data_dir, first.map().name);
    if (attempt([&] { replay_file_.emplace(path); })) replay_path_ = path;
  }
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void RecordingFiles::write(std::span<HeldTick> ticks) {
  if (!thread_.joinable()) return;
  const std::scoped_lock lock(mutex_);
  waiting_.append_range(ticks | std::views::as_rvalue);
}

void RecordingFiles::await_writing() {
  if (!thread_.joinable()) return;
  std::unique_lock lock(mutex_);
  const std::future<void> written = awaited_.emplace().get_future();
  lock.unlock();
  wake_.notify_one();
  written.wait();
}

void RecordingFiles::close() { thread_ = {}; }

std::unique_ptr<sim::State> RecordingFiles::copy_for_keyframe(const sim::State& state) {
  if (!options_.replay && !options_.data_dir) return nullptr;
  std::unique_lock lock(mutex_);
  std::unique_ptr<sim::State> copy = spare_ ? std::move(spare_) : std::make_unique<sim::State>();
  lock.unlock();
  *copy = state;
  return copy;
}

std::optional<std::string> RecordingFiles::failure() const {
  const std::scoped_lock lock(mutex_);
  return failure_;
}

void RecordingFiles::run(const std::stop_token& stop) {
  if (replay_file_) replay_.emplace(*setup_, options_.seat);

  auto woke = std::chrono::steady_clock::now();
  for (bool last = false; !last;) {
    std::unique_lock lock(mutex_);
    wake_.wait_until(lock, stop, woke + write_interval, [this] { return awaited_.has_value(); });
    woke = std::chrono::steady_clock::now();
    last = stop.stop_requested();
    std::vector<HeldTick> ticks = std::exchange(waiting_, {});
    std::optional<std::promise<void>> awaited = std::exchange(awaited_, {});
    lock.unlock();
    states_waiting_ = std::ranges::count_if(ticks, [](const HeldTick& held) { return held.state != nullptr; });
    for (HeldTick& held : ticks) encode(held);
    flush();
    if (awaited) awaited->set_value();
  }
}

void RecordingFiles::encode(HeldTick& held) {
  if (checksum_file_ && held.checksum && std::exchange(last_listed_, held.tick) != held.tick)
    checksum_lines_ += fmt::format("{} {}\n", held.tick, checksum_text(*held.checksum));
  if (replay_ && held.commands)
    replay_->add(sim::RecordedTurn{held.tick, std::move(*held.commands), held.disputed ? std::nullopt : held.checksum});
  if (held.state) encode_state(held);
  if (!replay_) return;
  for (const sim::ControlEvent& event : held.events) replay_->add(event);
}

void RecordingFiles::encode_state(HeldTick& held) {
  // The turns before it do not wait for a huge state to be compressed.
  flush();
  const sim::Keyframe keyframe{held.tick, *held.checksum,
                               sim::save_snapshot(*held.state, effort_for(*held.state, states_waiting_--)), held.leap};
  if (replay_) replay_->add(keyframe);
  if (options_.data_dir && held.tick >= next_autosave_) {
    next_autosave_ = held.tick + autosave_interval;
    attempt([&] {
      write_file_atomically(next_autosave_path(*options_.data_dir),
                            as_text(sim::write_save(*setup_, seat_.load(), keyframe)));
    });
  }
  const std::scoped_lock lock(mutex_);
  spare_ = std::move(held.state);
}

void RecordingFiles::flush() {
  if (replay_ && !attempt([&] { replay_file_->append(as_text(replay_->take())); })) replay_.reset();
  if (checksum_file_ && !attempt([&] { checksum_file_->append(std::exchange(checksum_lines_, {})); }))
    checksum_file_.reset();
}

}  // namespace muster::app
