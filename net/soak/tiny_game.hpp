#pragma once

#include "net/soak/referee.hpp"
#include "net/soak/simulated_lan.hpp"

namespace muster::net {

/// A game whose state is a hash of all that its stream has held. Each peer asks to be active once it has caught up.
class TinyGame : public Program {
 public:
  struct Habits {
    bool plays = true;
    /// At moments that have nothing to do with the ticks.
    double orders_a_second = 3;
    std::size_t order_bytes = 12;
    /// How long it takes over a step.
    Duration work{};
    /// What a newcomer has to fetch.
    std::size_t state_bytes = 0;
    /// Its checksum is wrong for this one step.
    std::optional<Tick> wrong_at;
  };

  /// What came of it, over all its stays.
  struct Record {
    int entries = 0;
    std::optional<Closed> closed;
    /// With the step of each.
    std::vector<std::pair<Tick, Change>> changes;
    std::vector<Verdict> mismatches;
    /// By the first byte of the author's key.
    std::map<u8, u64> orders_run;
    std::vector<Duration> latencies;
    Duration stalled{};
    Duration longest_stall{};
  };

  TinyGame(Referee& referee, Habits initial_habits, u64 seed)
      : habits(initial_habits), referee_(&referee), random_(seed) {}

  Time serve(Session& session, Time now) override;
  void order(Session& session, std::size_t bytes, Time now);

  PeerId self() const { return self_; }
  Tick tick() const { return tick_; }
  Epoch epoch() const { return epoch_; }
  PeerSet active() const { return state_.active; }
  /// As of its last step, which may be long ago.
  bool is_active() const { return record.entries > 0 && !record.closed && state_.active[self_]; }
  bool has_pending_orders() const { return !issued_at_.empty(); }

  Habits habits;
  Record record;

 private:
  struct State {
    u64 hash = 0;
    PeerSet active;
    PeerSet wanted;
    /// By peer.
    std::array<u8, max_peers> marks{};
    std::array<u32, max_peers> orders{};
    Bytes ballast;

    static auto fields(auto& m) { return std::tie(m.hash, m.active, m.wanted, m.marks, m.orders, m.ballast); }
  };

  void enter(const Entered& entered);
  void run(const Step& step, Session& session, Time now);
  void apply(const Change& change);
  void apply(const Message& message, Time now);
  void judge(const Verdict& verdict);
  void mix(std::span<const u8> bytes);

  Referee* referee_;
  std::mt19937_64 random_;
  State state_;
  PeerId self_ = 0;
  Tick tick_ = 0;
  Epoch epoch_ = 0;
  /// The hashes of the last ticks, which have no verdict yet.
  std::deque<u64> unjudged_;
  u32 orders_given_ = 0;
  std::deque<Time> issued_at_;
  std::optional<bool> asked_to_play_;
  std::optional<Time> busy_until_;
  Time order_due_;
};

}  // namespace muster::net
