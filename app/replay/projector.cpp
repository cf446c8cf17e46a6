#include "app/replay/projector.hpp"

#include <utility>

#include "app/files/files.hpp"
#include "app/match/thread_executor.hpp"

namespace muster::app {
namespace {

constexpr std::size_t checkpoint_memory = 256 * mebibyte;
constexpr std::chrono::milliseconds work_between_checkpoints{400};
/// A seek that takes longer shows how far it has come.
constexpr std::chrono::milliseconds seek_frame_interval{150};
/// Any faster, shots and explosions would only be a blur and a din.
constexpr double fastest_with_effects = 8;

Clock::duration interval_at(double speed) {
  return std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(1 / (speed * sim::ticks_per_second)));
}

}  // namespace

Projector::Projector(const sim::Replay& replay, FrameExchange& frames, sim::u32 threads, sim::Tick tick)
    : replay_(replay),
      frames_(frames),
      executor_(make_executor(threads)),
      playback_(replay, *executor_, tick),
      checkpoints_(checkpoint_memory) {}

bool Projector::seek_toward(sim::Tick target) {
  if (!target_) quiet_since_ = Clock::now();
  if (std::exchange(target_, target) != target) {
    approach(target);
  } else {
    step(nullptr);
  }
  const bool arrived = world().tick() >= target || at_end();
  if (arrived) {
    target_.reset();
    paced_at_ = Clock::now();
    report_tick({});
  }
  if (arrived || Clock::now() - quiet_since_ > seek_frame_interval) show({});
  return arrived;
}

void Projector::advance(double speed) {
  // A pause or a slow stretch is not made up for.
  paced_at_ = std::max(due(speed), Clock::now() - interval_at(speed));
  timer_.begin_tick();
  step(&timer_);
  report_tick(speed <= fastest_with_effects ? playback_.events() : std::span<const sim::Event>{});
  if (frames_.wants_frame()) show(interval_at(speed));
}

Clock::time_point Projector::due(double speed) const { return paced_at_ + interval_at(speed); }

bool Projector::differs_from_recording() const {
  return replay_.is_exact() && replay_.checksum_at(world().tick()).value_or(checksum_) != checksum_;
}

void Projector::approach(sim::Tick target) {
  const sim::Tick was = world().tick();
  const sim::State* checkpoint = checkpoints_.find(target);
  if (checkpoint == nullptr || checkpoint->globals.tick[0] <= replay_.keyframe_for(target).tick) {
    playback_.approach(target);
  } else if (was > target || was < checkpoint->globals.tick[0]) {
    playback_.resume(*checkpoint);
  }
  if (world().tick() != was) work_at_stake_ = {};
}

void Projector::step(sim::PhaseObserver* observer) {
  const Clock::time_point began = Clock::now();
  playback_.step(observer);
  shown_ = false;
  work_at_stake_ += Clock::now() - began;
  if (replay_.keyframe_for(world().tick()).tick == world().tick()) work_at_stake_ = {};
  if (work_at_stake_ < work_between_checkpoints) return;
  checkpoints_.add(world());
  work_at_stake_ = {};
}

void Projector::report_tick(std::span<const sim::Event> events) {
  checksum_ = checksummer_.checksum(world(), *executor_);
  frames_.publish_tick({world().tick(), checksum_}, events, timer_.phases());
}

void Projector::show(Clock::duration interval) {
  frames_.publish_frame(world(), interval);
  shown_ = true;
  quiet_since_ = Clock::now();
}

}  // namespace muster::app
