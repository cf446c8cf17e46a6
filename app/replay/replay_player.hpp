#pragma once

#include <condition_variable>
#include <future>
#include <limits>
#include <mutex>

#include "app/match/frame_exchange.hpp"
#include "sim/record/replay.hpp"

namespace muster::app {

inline constexpr double unlimited_speed = std::numeric_limits<double>::infinity();

struct WatchOptions {
  std::filesystem::path replay;
  /// Where to begin, if not at its first tick.
  sim::Tick at = 0;
  /// With it, the player ends after this tick or the replay's last. Without, it waits at the end.
  std::optional<sim::Tick> ticks;
  /// Game seconds to a real second.
  double speed = 1;
  bool paused = false;
  /// Whose fog is shown.
  std::optional<sim::Seat> seat;
  sim::u32 threads = 1;
};

/// A replay as the viewer shows it.
struct Reel {
  sim::Replay replay;
  /// As its last keyframe has it.
  sim::History history;
};

/// Where the viewer is, and how it moves.
struct Transport {
  /// That is shown, or else sought.
  sim::Tick tick = 0;
  bool seeking = false;
  bool paused = false;
  double speed = 1;
  /// A tick whose checksum was not the recorded one, though the simulation's version is the same.
  std::optional<sim::Tick> mismatch;
};

class Projector;

/// Plays a replay on a thread of its own, where it also reads the file. To the window it is a match that takes no
/// commands; a file that cannot be played ends it, with the cause as the message.
class ReplayPlayer final : public Match {
 public:
  explicit ReplayPlayer(WatchOptions options);
  ~ReplayPlayer() override;

  Frame frame() override { return frames_.frame(); }
  void take_events(std::vector<sim::Event>& events) override { frames_.take_events(events); }
  Status status() override;
  Diagnostics diagnostics() override { return frames_.diagnostics(); }
  void issue(std::vector<sim::Command> /*commands*/) override {}
  void leave() override;
  Summary finish() override { return result_.get(); }

  /// There from before the first frame on.
  std::shared_ptr<const Reel> reel() const;
  Transport transport() const;

  /// A later call takes the place of a seek that is under way. A tick that the replay lacks gives the next that it has.
  void seek(sim::Tick tick);
  void set_paused(bool paused);
  void set_speed(double speed);
  void set_viewpoint(std::optional<sim::Seat> seat);

 private:
  Summary run();
  void play(Projector& projector);
  /// Waits until there is something to do, and says what. Nothing ends the play.
  std::optional<Transport> await_work(Projector& projector);
  void change(const auto& apply);

  const WatchOptions options_;
  FrameExchange frames_;

  /// Guards this group.
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<const Reel> reel_;
  Transport transport_;
  std::optional<sim::Seat> viewpoint_;
  bool leaving_ = false;
  std::optional<std::string> last_words_;

  std::shared_future<Summary> result_;
};

}  // namespace muster::app
