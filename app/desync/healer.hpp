#pragma once

#include <array>

#include "app/desync/account.hpp"
#include "net/protocol/events.hpp"

namespace muster::app {

/// The seat that each peer of the room plays itself, if any.
using PeerSeats = std::array<std::optional<sim::Seat>, net::max_peers>;

/// The part of a `Healer` that follows from the stream alone, and so is the same on every peer.
struct Docket {
  struct Standing {
    /// The last that it had.
    std::optional<sim::Seat> seat;
    /// It has left or retired.
    bool gone = false;
    sim::u8 strikes = 0;
  };
  /// A step for which the peers gave a tick's checksum.
  struct Pledge {
    net::Tick step = 0;
    sim::Tick tick = 0;
  };

  /// The first tick that is not confirmed.
  sim::Tick first = 0;
  std::optional<Tally> confirmed;
  /// By peer.
  std::vector<Standing> standings;
  /// Those that await their verdicts.
  std::vector<Pledge> pledges;
  /// A peer that asks for its own ticks to be checked.
  std::optional<net::PeerId> alarm;
  std::optional<Inquiry> inquiry;
};

/// Confirms ticks by the room's verdicts, and heals a mismatch: all peers hold their journals at one tick while the
/// stream runs on, simulate the unconfirmed ticks again, testify, show the states that the ruling asks for, and go on.
/// A follower that differs mends itself, and nobody waits for it.
///
/// For each step: `hear` its messages, `take` it, step the journal unless `healing`, and `pledge`.
class Healer {
 public:
  /// A peer that is wrong this often is removed instead of healed.
  static constexpr sim::u8 max_strikes = 5;
  /// In steps. The largest message takes about a quarter of it.
  static constexpr net::Tick patience = 4096;

  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void take_confirmed(const Tally& tally) = 0;
    /// The ticks of `line` replace those that ran, up to the journal's last.
    virtual void take_line(const std::vector<Tally>& line) = 0;
    /// Comes after the ticks that it confirms.
    virtual void take_settlement(Settlement settlement) = 0;
    /// For every peer's `hear`.
    virtual void post(net::Bytes message) = 0;
  };

  /// For the first tick of a match. Keeps the references.
  Healer(Journal& journal, Listener& listener, net::PeerId self);

  const Docket& docket() const { return docket_; }
  /// Goes on from another peer's docket, once the journal has caught up with that peer. Throws `sim::DataError`.
  void resume(Docket docket, net::PeerId self);

  /// Takes any bytes.
  void hear(net::PeerId author, std::span<const sim::u8> message);
  void take(const net::Step& step, const PeerSeats& seats);
  bool healing() const { return docket_.inquiry.has_value(); }
  /// The checksum with which to finish the step.
  std::optional<sim::u64> pledge(net::Tick step);

  /// Has the unconfirmed ticks checked even if this peer turns out to have nobody to compare with.
  void raise_alarm();

  /// From the last verdict.
  std::vector<PeerChecksum> checksums() const;
  net::PeerSet expelled() const;
  /// This peer differs from the others, and has not been able to mend that.
  bool astray() const { return astray_; }

 private:
  void note(const net::Change& change);
  void judge(const net::Verdict& verdict, net::Tick step);
  void open_inquiry(std::span<const net::Verdict::Group> groups, sim::Tick judged, net::Tick step);
  void mend_alone(sim::Tick judged, sim::u32 checksum);
  void proceed(net::Tick step);
  void do_own_part(const std::optional<Ruling>& ruling);
  void close_inquiry(const Ruling& ruling);
  Settlement settle(const Inquiry& inquiry, const Ruling& ruling);
  Finding try_charge(const Inquiry& inquiry, const Ruling& ruling, const Charge& charge);
  void add_own_finding(const Inquiry& inquiry, const Ruling& ruling, Settlement& settlement);

  void confirm(const Tally& tally);
  Account& account(sim::Tick first);

  Journal& journal_;
  Listener& listener_;
  net::PeerId self_;
  Docket docket_;

  /// With the game's tick.
  net::Verdict last_verdict_;
  std::optional<Account> account_;
  bool testified_ = false;
  std::vector<Demand> shown_;
  /// Desyncs that only this peer knows of.
  sim::u8 own_strikes_ = 0;
  bool astray_ = false;
};

}  // namespace muster::app
