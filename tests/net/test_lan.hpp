#pragma once

#include <functional>

#include "net/protocol/session.hpp"
#include "net/transport/simulated_network.hpp"

namespace muster::net::test {

using std::chrono::milliseconds;
using std::chrono::seconds;

inline constexpr Duration tick_interval{33'333};

/// A session with a tiny game, whose state is a hash of all the messages that it has run.
struct TestPeer {
  // Set by the test.
  Address address;
  Session session;
  Tick last_tick = 300;
  std::optional<Tick> corrupt_at;
  /// How long it takes to run a tick, or to load.
  Duration work{};
  /// The chance of an order in each tick's time, at a moment that has nothing to do with the ticks.
  double order_rate = 0.2;
  /// A dead peer does nothing at all.
  bool dead = false;

  // What came of it.
  std::optional<Started> started;
  std::vector<u64> checksums;
  std::vector<Message> messages;
  Epoch epoch = 0;
  std::vector<Departed> departures;
  std::optional<Mismatch> mismatch;
  std::optional<JoinFailed> failure;
  std::optional<Time> closed_at;
  Duration stalled{};
  std::vector<Duration> latencies;
  std::map<Address, std::size_t> bytes_to;

  std::deque<Time> issued_at;
  std::optional<Time> busy_until;
  Time order_due = never;

  void submit(Bytes message, Time now);
  Tick tick() const { return static_cast<Tick>(checksums.size()) - 1; }
  Duration median_latency() const;
};

/// Peers on a simulated network, in simulated time. Peer 0 is the host.
class TestLan {
 public:
  explicit TestLan(const Conditions& conditions = {.delay = Duration{200}}, u64 seed = 1);

  TestPeer& host(Offer offer);
  TestPeer& join(const std::string& name = "guest", const std::string& version = "1.0");
  /// Opens a lobby and fills it, so that each peer's index is its id, and stops short of the start.
  void fill(std::size_t peer_count, Tick last_tick = 300);

  void cut(std::size_t from, std::size_t to) { network.cut(address_of(from), address_of(to)); }
  void cut_both_ways(std::size_t a, std::size_t b);

  /// Returns false if `done` does not come true within `limit`.
  bool run_until(const std::function<bool()>& done, Duration limit = seconds(200));
  void run_for(Duration duration);
  bool run_to_tick(Tick tick);
  /// Until every living peer has closed.
  bool run_to_end();

  static Address address_of(std::size_t peer) { return Address::ipv4(10, 0, 0, static_cast<u8>(peer + 1), 47100); }

  SimulatedNetwork network;
  std::deque<TestPeer> peers;
  Time now{seconds(1000)};
  Duration interval = tick_interval;
  /// Sees every packet that is sent.
  std::function<void(const TestPeer& sender, const Packet&)> tap;

 private:
  TestPeer& add(Session session);
  Time serve(TestPeer& peer);
  void take(TestPeer& peer, Event event);
  void run_tick(TestPeer& peer, const Step& step) const;

  std::mt19937_64 random_;
};

/// Every living peer ran to its last tick with the same checksums, saw no fault, and closed.
void expect_clean_end(const TestLan& lan);

}  // namespace muster::net::test
