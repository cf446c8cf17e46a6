#pragma once

#include <deque>

#include "net/protocol/events.hpp"

namespace muster::net {

/// Hands the game its events one at a time and on time, and keeps its answers.
class Playback {
 public:
  explicit Playback(Tick ran) : ran_(ran), first_checksum_(ran + 1) {}

  void push(Event event) { queue_.push_back(std::move(event)); }
  std::size_t backlog() const { return queue_.size(); }

  /// Makes the next event ready, if the game has answered the last and, for a step, `due` has come. Returns such a
  /// step.
  const Step* advance(Time due, Time now);
  Time deadline(Time due) const;

  bool has_event() const { return ready_.has_value(); }
  std::optional<Event> take_event();
  /// Both return whether that answer was awaited.
  bool finish_step(std::optional<u64> checksum);
  bool finish_state();

  Tick ran() const { return ran_; }
  /// The epoch of that step.
  std::optional<Epoch> ran_in() const { return ran_in_; }
  Time stepped_at() const { return stepped_at_; }
  /// Of the ticks that it has run after `tick`. Those from before it entered are 0.
  std::vector<u32> checksums_after(Tick tick) const;
  void forget_checksums_through(Tick tick);

  /// How long the next step has been overdue.
  Duration stalled(Time now) const { return now - waiting_since_.value_or(now); }
  /// How long the game has kept the current event, and how long it usually keeps one.
  Duration working(Time now) const { return now - handed_at_.value_or(now); }
  Duration usual_work() const { return usual_work_; }

 private:
  enum class Owed : u8 { nothing, checksum, state };

  std::deque<Event> queue_;
  std::optional<Event> ready_;
  Owed owed_ = Owed::nothing;
  Tick ran_;
  Epoch running_in_ = 0;
  std::optional<Epoch> ran_in_;
  Tick first_checksum_;
  std::deque<u32> checksums_;
  Time stepped_at_;
  std::optional<Time> waiting_since_;
  std::optional<Time> handed_at_;
  Duration usual_work_{};
};

}  // namespace muster::net
