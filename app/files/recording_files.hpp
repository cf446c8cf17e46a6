#pragma once

#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

#include "app/files/files.hpp"
#include "app/files/recorder.hpp"

namespace muster::app {

/// All that a recording has to say of one tick.
struct HeldTick {
  sim::Tick tick = 0;
  /// Packed. Absent unless a step led here.
  std::optional<std::vector<sim::u8>> commands;
  /// Present with `commands` or `state`, unless this peer was out of step.
  std::optional<sim::u64> checksum;
  /// For a keyframe.
  std::unique_ptr<sim::State> state;
  bool leap = false;
  /// The peers differed here, so simulating its turn need not give `checksum`.
  bool disputed = false;
  std::vector<sim::ControlEvent> events;
};

/// The files of one recording, and the thread that compresses and writes them, so that neither can delay a tick.
class RecordingFiles {
 public:
  RecordingFiles(const RecordingOptions& options, const sim::World& first);

  /// Takes them in order of tick.
  void write(std::span<HeldTick> ticks);
  void set_seat(std::optional<sim::Seat> seat) { seat_ = seat; }
  void await_writing();
  /// Waits for the thread. Later ticks are ignored.
  void close();

  /// Nothing if no file wants states. It reuses the memory of an earlier one, which spares the page faults.
  std::unique_ptr<sim::State> copy_for_keyframe(const sim::State& state);
  std::optional<std::string> failure() const;
  const std::filesystem::path& replay_path() const { return replay_path_; }

 private:
  void run(const std::stop_token& stop);
  void encode(HeldTick& held);
  void encode_state(HeldTick& held);
  void flush();
  /// Whether `write_files` went through.
  bool attempt(const auto& write_files);

  const std::shared_ptr<const sim::Setup> setup_;
  const RecordingOptions options_;
  std::filesystem::path replay_path_;
  std::atomic<std::optional<sim::Seat>> seat_;

  // For the thread alone, once it runs.
  std::optional<GrowingFile> replay_file_;
  std::optional<sim::ReplayWriter> replay_;
  std::optional<GrowingFile> checksum_file_;
  std::string checksum_lines_;
  std::optional<sim::Tick> last_listed_;
  sim::Tick next_autosave_;
  /// Among the ticks that it is writing.
  std::ptrdiff_t states_waiting_ = 0;

  /// Guards this group.
  mutable std::mutex mutex_;
  std::vector<HeldTick> waiting_;
  /// Someone waits for all of those to be written.
  std::optional<std::promise<void>> awaited_;
  std::condition_variable_any wake_;
  std::unique_ptr<sim::State> spare_;
  std::optional<std::string> failure_;

  std::jthread thread_;
};

}  // namespace muster::app
