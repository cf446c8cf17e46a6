#include "tests/net/test_lan.hpp"

#include <gtest/gtest.h>

namespace muster::net::test {

void TestPeer::submit(Bytes message, Time now) {
  issued_at.push_back(now);
  session.submit(std::move(message));
}

Duration TestPeer::median_latency() const {
  std::vector<Duration> sorted = latencies;
  std::ranges::sort(sorted);
  return sorted.at(sorted.size() / 2);
}

TestLan::TestLan(const Conditions& conditions, u64 seed) : network(conditions, seed), random_(seed) {}

TestPeer& TestLan::host(Offer offer) {
  return add(Session::host({"host", "1.0", random_()}, std::move(offer), interval));
}

TestPeer& TestLan::join(const std::string& name, const std::string& version) {
  return add(Session::join({name, version, random_()}, {address_of(0)}, interval, now));
}

void TestLan::fill(std::size_t peer_count, Tick last_tick) {
  host({.peers = peer_count, .setup = Bytes(100, 7)}).last_tick = last_tick;
  while (peers.size() < peer_count) {
    ASSERT_TRUE(run_until([&] { return peers[0].session.report(now).peers.size() == peers.size(); }));
    join("guest " + std::to_string(peers.size())).last_tick = last_tick;
  }
}

void TestLan::cut_both_ways(std::size_t a, std::size_t b) {
  cut(a, b);
  cut(b, a);
}

bool TestLan::run_until(const std::function<bool()>& done, Duration limit) {
  const Time end = now + limit;
  std::vector<Time> due(peers.size(), now);
  while (!done()) {
    const Time next = std::max(now, std::min(network.next_arrival(), std::ranges::min(due)));
    now = std::min(next, end);
    if (next > end) return false;
    while (const auto delivery = network.deliver(now)) {
      const std::size_t index = delivery->to.ip.back() - 1U;
      if (index >= peers.size() || peers[index].dead || peers[index].closed_at) continue;
      peers[index].session.receive(delivery->packet, now);
      due[index] = now;
    }
    for (std::size_t index = 0; index < peers.size(); ++index) {
      if (due[index] <= now) due[index] = peers[index].dead ? never : serve(peers[index]);
    }
  }
  return true;
}

void TestLan::run_for(Duration duration) {
  run_until([] { return false; }, duration);
}

bool TestLan::run_to_tick(Tick tick) {
  return run_until([&] { return peers[0].checksums.size() > tick; });
}

bool TestLan::run_to_end() {
  return run_until(
      [&] { return std::ranges::all_of(peers, [](const TestPeer& peer) { return peer.dead || peer.closed_at; }); });
}

TestPeer& TestLan::add(Session session) {
  return peers.emplace_back(TestPeer{.address = address_of(peers.size()), .session = std::move(session)});
}

Time TestLan::serve(TestPeer& peer) {
  if (peer.busy_until && now >= *peer.busy_until) {
    peer.busy_until.reset();
    peer.session.report_checksum(peer.checksums.back());
    if (peer.tick() == peer.last_tick) peer.session.finish();
  }
  if (now >= peer.order_due) {
    if (static_cast<double>(random_() % 1000) < peer.order_rate * 1000) {
      peer.submit(Bytes(12, static_cast<u8>(random_())), now);
    }
    peer.order_due = now + Duration{random_() % (2 * tick_interval.count())};
  }
  peer.session.advance(now);
  for (const Packet& packet : peer.session.take_packets()) {
    EXPECT_LE(packet.bytes.size(), max_packet_bytes);
    peer.bytes_to[packet.remote] += packet.bytes.size();
    if (tap) tap(peer, packet);
    network.send(peer.address, packet, now);
  }
  while (std::optional<Event> event = peer.session.take_event()) take(peer, std::move(*event));
  return std::min({peer.session.deadline(), peer.busy_until.value_or(never), peer.order_due});
}

void TestLan::take(TestPeer& peer, Event event) {
  EXPECT_FALSE(peer.closed_at);
  if (auto* started = std::get_if<Started>(&event)) {
    peer.started = std::move(*started);
    peer.order_due = now;
    run_tick(peer, {});
  } else if (const auto* step = std::get_if<Step>(&event)) {
    run_tick(peer, *step);
  } else if (const auto* departed = std::get_if<Departed>(&event)) {
    peer.departures.push_back(*departed);
  } else if (const auto* mismatch = std::get_if<Mismatch>(&event)) {
    peer.mismatch = *mismatch;
  } else if (const auto* failure = std::get_if<JoinFailed>(&event)) {
    peer.failure = *failure;
  } else {
    peer.closed_at = now;
    peer.order_due = never;
  }
}

void TestLan::run_tick(TestPeer& peer, const Step& step) const {
  EXPECT_EQ(step.tick, peer.checksums.size());
  EXPECT_FALSE(peer.mismatch);
  u64 state = peer.checksums.empty() ? 0 : peer.checksums.back();
  const auto mix = [&](u64 value) { state = (state ^ value) * 0x100'0000'01b3; };
  mix(step.tick + step.epoch);
  for (const Message& message : step.messages) {
    mix(message.author);
    for (const u8 byte : message.bytes) mix(byte);
    peer.messages.push_back(message);
    if (message.author != peer.started->self) continue;
    peer.latencies.push_back(now - peer.issued_at.front());
    peer.issued_at.pop_front();
  }
  if (peer.corrupt_at == step.tick) mix(peer.started->self + 1U);
  peer.checksums.push_back(state);
  peer.epoch = step.epoch;
  peer.stalled += step.stalled;
  peer.busy_until = now + peer.work;
}

void expect_clean_end(const TestLan& lan) {
  for (const TestPeer& peer : lan.peers) {
    if (peer.dead) continue;
    EXPECT_TRUE(peer.closed_at);
    EXPECT_EQ(peer.tick(), peer.last_tick);
    EXPECT_EQ(peer.checksums, lan.peers[0].checksums);
    EXPECT_FALSE(peer.mismatch);
    EXPECT_TRUE(peer.departures.empty());
  }
}

}  // namespace muster::net::test
