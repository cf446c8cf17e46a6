#pragma once

#include "net/protocol/wire.hpp"

namespace muster::net {

/// What the stamps on packets tell of the path to one other peer.
class Link {
 public:
  /// For the next update.
  wire::Stamp stamp(Time now);
  /// Returns false, and learns nothing, if the stamp is no newer than all before it.
  bool receive(const wire::Stamp& stamp, Time now);

  /// For a link with a packet every tick: eight in a row are hardly ever lost by chance.
  static constexpr Duration busy_patience = std::chrono::milliseconds(270);
  /// For one that may be idle.
  static constexpr Duration idle_patience = std::chrono::milliseconds(1200);

  /// Its packets are arriving.
  bool hears(Time now) const { return heard_at_ && now - *heard_at_ < idle_patience; }
  /// They are, and they show that ours arrive too.
  bool works(Time now, Duration patience) const { return answered_at_ && now - *answered_at_ < patience; }

  std::optional<Duration> round_trip() const { return round_trip_; }
  /// How long data that is repeated every `repeat` takes to get here, but for a chance of `risk`.
  Duration transit(Duration repeat, double risk) const;

 private:
  void measure_loss(u32 lost);
  void measure_round_trip(Duration sample);

  u32 sent_ = 0;
  /// By sequence, modulo the size.
  std::array<Time, 512> sent_at_{};
  u32 heard_ = 0;
  u32 answered_ = 0;
  std::optional<Time> heard_at_;
  std::optional<Time> answered_at_;
  std::optional<Duration> round_trip_;
  Duration deviation_{};
  double loss_ = 0;
  u32 loss_samples_ = 0;
};

}  // namespace muster::net
