#pragma once

#include "net/soak/tiny_room.hpp"

// Measurements of the protocol in simulated time, so they are the same on every computer.
namespace muster::net::trials {

inline constexpr Conditions clean_lan{.delay = Duration{200}, .jitter = Duration{100}};
/// A round trip of 50 ms on average.
inline constexpr Conditions bad_link{.loss = 0.2, .delay = Duration{15'000}, .jitter = Duration{20'000}};

struct Play {
  /// From giving an order to running its step, over all peers.
  Duration median_latency{};
  Duration p99_latency{};
  /// Of the time, for the peer that waited most.
  double stalled_share = 0;
  /// UDP payload, one way: on the busiest link between players, and on the one that brings the observer everyone's
  /// orders.
  double bytes_a_second = 0;
  double observer_bytes_a_second = 0;
};

/// A minute in which each player gives three orders a second, and one more peer watches.
Play play(std::size_t players, const Conditions& conditions, std::size_t order_bytes, u64 seed);

struct Sizes {
  /// What an order adds to a turn that has one already, and to one that has none and so must be signed.
  std::size_t further_order = 0;
  std::size_t first_order = 0;
};
Sizes order_cost(std::size_t order_bytes);

enum class Exit : u8 { crash, quit };
/// The longest that any of the others stands still when the founder goes.
Duration pause_after(Exit exit, std::size_t players, Duration drop_after, const Conditions& conditions, u64 seed);

struct Return {
  /// From the restart to its first step as an active peer.
  Duration took{};
  Duration longest_stall_of_others{};
};
/// One of four players crashes, is dropped, and comes back for a state of that size, `age` into the match.
Return rejoin(std::size_t state_bytes, Duration age, const Conditions& conditions, u64 seed);

}  // namespace muster::net::trials
