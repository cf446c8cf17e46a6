#include "app/replay/replay_player.hpp"

#include <fmt/core.h>

#include "app/files/saves.hpp"
#include "app/replay/projector.hpp"
#include "sim/data/error.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::app {
namespace {

std::shared_ptr<const Reel> load_reel(const WatchOptions& options) {
  const auto reel = std::make_shared<Reel>(Reel{load_replay(options.replay)});
  if (const std::size_t seats = reel->replay.setup->seats.size(); options.seat >= seats) {
    throw sim::DataError(
        fmt::format("{}: it has seats 0 to {}, not {}", options.replay.string(), seats - 1, *options.seat));
  }
  reel->history = sim::load_snapshot(reel->replay.keyframes.back().snapshot).history;
  return reel;
}

}  // namespace

ReplayPlayer::ReplayPlayer(WatchOptions options)
    : options_(std::move(options)),
      transport_{.tick = options_.at, .seeking = true, .paused = options_.paused, .speed = options_.speed},
      viewpoint_(options_.seat),
      result_(std::async(std::launch::async, [this] { return run(); })) {}

ReplayPlayer::~ReplayPlayer() {
  leave();
  result_.wait();
}

void ReplayPlayer::change(const auto& apply) {
  const std::scoped_lock lock(mutex_);
  apply();
  changed_.notify_one();
}

Status ReplayPlayer::status() {
  const std::scoped_lock lock(mutex_);
  return {.stage = last_words_ ? Stage::ended : Stage::running,
          .message = last_words_.value_or(""),
          .local_seat = viewpoint_};
}

void ReplayPlayer::leave() {
  change([&] { leaving_ = true; });
}

std::shared_ptr<const Reel> ReplayPlayer::reel() const {
  const std::scoped_lock lock(mutex_);
  return reel_;
}

Transport ReplayPlayer::transport() const {
  const std::scoped_lock lock(mutex_);
  return transport_;
}

void ReplayPlayer::seek(sim::Tick tick) {
  change([&] {
    transport_.tick = tick;
    transport_.seeking = true;
  });
}

void ReplayPlayer::set_paused(bool paused) {
  change([&] { transport_.paused = paused; });
}

void ReplayPlayer::set_speed(double speed) {
  change([&] { transport_.speed = speed; });
}

void ReplayPlayer::set_viewpoint(std::optional<sim::Seat> seat) {
  change([&] { viewpoint_ = seat; });
}

Summary ReplayPlayer::run() {
  Summary summary;
  try {
    const std::shared_ptr<const Reel> reel = load_reel(options_);
    change([&] { reel_ = reel; });
    Projector projector(reel->replay, frames_, options_.threads, options_.at);
    play(projector);
    summary.ticks = projector.world().tick();
    summary.checksum = projector.checksum();
  } catch (const std::exception& error) {
    summary.ending = Ending::bad_data;
    summary.message = error.what();
  }
  change([&] { last_words_ = summary.message; });
  return summary;
}

void ReplayPlayer::play(Projector& projector) {
  while (const std::optional<Transport> asked = await_work(projector)) {
    if (!asked->seeking) {
      projector.advance(asked->speed);
    } else if (!projector.seek_toward(asked->tick)) {
      continue;
    }
    change([&] {
      if (!transport_.mismatch && projector.differs_from_recording()) transport_.mismatch = projector.world().tick();
      const bool sought_anew = transport_.seeking && (!asked->seeking || transport_.tick != asked->tick);
      if (sought_anew) return;
      transport_.tick = projector.world().tick();
      transport_.seeking = false;
    });
  }
}

std::optional<Transport> ReplayPlayer::await_work(Projector& projector) {
  std::unique_lock lock(mutex_);
  while (!leaving_) {
    if (transport_.seeking) return transport_;
    const bool done = options_.ticks && (projector.at_end() || projector.world().tick() >= *options_.ticks);
    if (!done && !transport_.paused && !projector.at_end()) {
      const Clock::time_point due = projector.due(transport_.speed);
      if (Clock::now() >= due) return transport_;
      changed_.wait_until(lock, due);
    } else if (!projector.is_settled()) {
      lock.unlock();
      projector.settle();
      lock.lock();
    } else if (done) {
      break;
    } else {
      changed_.wait(lock);
    }
  }
  return std::nullopt;
}

}  // namespace muster::app
