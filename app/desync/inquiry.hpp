#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/desync/journal.hpp"
#include "net/protocol/types.hpp"

namespace muster::app {

/// A peer's account of the ticks in question. Both lists run from `Inquiry::first` to `held`.
struct Testimony {
  std::string build;
  /// The checksums that it had.
  std::vector<sim::u64> live;
  /// What it got when it simulated them again.
  std::vector<Tally> rerun;
};

/// A peer whose checksum was in the verdict.
struct Witness {
  net::PeerId peer = 0;
  std::optional<sim::Seat> seat;
  /// As in the verdict.
  sim::u32 checksum = 0;
  /// It can still be waited for.
  bool present = true;
  std::optional<Testimony> testimony;
};

/// A state that one peer must show to all.
struct Demand {
  enum class Kind : sim::u8 {
    rerun,
    live,
    live_change,  ///< as `sim::xor_state` with its rerun, which is the agreed one: a few hundred bytes
  };

  net::PeerId peer = 0;
  sim::Tick tick = 0;
  Kind kind = Kind::rerun;

  friend bool operator==(const Demand&, const Demand&) = default;
};

struct Exhibit {
  Demand demand;
  std::vector<sim::u8> snapshot;
  /// If any, these rows could not be recalled, and the snapshot is of `Inquiry::held` instead.
  std::vector<sim::RowRange> unexplained;
  /// Of the rerun, if that gave this state.
  std::vector<PhaseChecksum> phases;
};

/// What the stream has said since a mismatch. It is the same on every peer.
struct Inquiry {
  /// The step, which also marks its messages.
  net::Tick opened = 0;
  net::Tick deadline = 0;
  /// The first tick that is not confirmed, the one of the verdict, and the one at which all stand still.
  sim::Tick first = 0;
  sim::Tick judged = 0;
  sim::Tick held = 0;
  /// By peer.
  std::vector<Witness> witnesses;
  std::vector<Exhibit> exhibits;

  Witness* present_witness(net::PeerId peer);
  const Exhibit* exhibit(const Demand& demand) const;
  /// Whether a testimony has the right ticks.
  bool fits(const Testimony& testimony) const;
};

/// Peers that left the agreed line at one tick, and in the same way.
struct Charge {
  sim::Tick tick = 0;
  sim::u32 checksum = 0;
  net::PeerSet peers;
  /// For their state, unless all have gone.
  std::optional<Demand> demand;
};

struct Ruling {
  /// The match's history from `Inquiry::first` to `held`.
  std::vector<Tally> line;
  Remedy remedy = Remedy::majority;
  /// In order of tick.
  std::vector<Charge> charges;
  /// Shows the line's states, if some witness cannot simulate them.
  std::optional<net::PeerId> donor;
  std::vector<Demand> demands;
};

/// Chooses the rerun that most witnesses got and a present one holds; of equals, that of the lowest peer. `fallback` is
/// the line if all have left without a word. Gives nothing while a present witness has yet to testify.
std::optional<Ruling> rule(const Inquiry& inquiry, const std::vector<Tally>& fallback);

/// Those who have yet to testify, or else to show a state.
net::PeerSet awaited_peers(const Inquiry& inquiry, const std::optional<Ruling>& ruling);

/// The first tick of `line` at which a peer had another checksum.
std::optional<sim::Tick> first_deviation(const std::vector<sim::u64>& live, const std::vector<Tally>& line);

}  // namespace muster::app
