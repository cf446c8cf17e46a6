#include "net/soak/trials.hpp"

#include <stdexcept>

#include "net/protocol/packing.hpp"

namespace muster::net::trials {
namespace {

using std::chrono::seconds;

/// The input delay takes a few seconds to fit the links.
constexpr Duration warm_up = seconds(5);
constexpr Duration any_wait = seconds(120);

void require(bool came_true) {
  if (!came_true) throw std::runtime_error("the simulated match did not go on");
}

void begin(TinyRoom& room, std::size_t players, const TinyGame::Habits& habits) {
  require(room.fill(players, habits));
  room.lan.run_for(warm_up);
}

void clear_records(TinyRoom& room) {
  for (TinyRoom::Computer& computer : room.lan.computers) {
    TinyGame::Record& record = room.game(computer.index).record;
    record = {.entries = record.entries};
    computer.bytes_to.clear();
  }
}

/// Of the players from 1 on.
Duration longest_stall_of_others(TinyRoom& room) {
  Duration longest{};
  for (std::size_t peer = 1; peer < room.lan.computers.size(); ++peer) {
    longest = std::max(longest, room.game(peer).record.longest_stall);
  }
  return longest;
}

}  // namespace

Play play(std::size_t players, const Conditions& conditions, std::size_t order_bytes, u64 seed) {
  constexpr std::chrono::duration<double> length = seconds(60);
  TinyRoom room(conditions, seed);
  begin(room, players, {.order_bytes = order_bytes});
  room.add({.plays = false, .orders_a_second = 0});
  room.lan.run_for(warm_up);
  clear_records(room);
  room.lan.run_for(duration_cast<Duration>(length));

  Play result;
  std::vector<Duration> latencies;
  for (std::size_t peer = 0; peer < players; ++peer) {
    const TinyGame::Record& record = room.game(peer).record;
    latencies.append_range(record.latencies);
    result.stalled_share = std::max(result.stalled_share, record.stalled / length);
    const std::span<const u64> sent = room.computer(peer).bytes_to;
    const auto per_second = [&](u64 bytes) { return static_cast<double>(bytes) / length.count(); };
    result.bytes_a_second = std::max(result.bytes_a_second, per_second(std::ranges::max(sent.first(players))));
    result.observer_bytes_a_second = std::max(result.observer_bytes_a_second, per_second(sent.back()));
  }
  require(!latencies.empty());
  std::ranges::sort(latencies);
  result.median_latency = latencies[latencies.size() / 2];
  result.p99_latency = latencies[latencies.size() * 99 / 100];
  return result;
}

Sizes order_cost(std::size_t order_bytes) {
  const auto turn_bytes = [&](std::size_t orders) {
    // Late in a long match, when offsets take the most room.
    wire::Letter letter{.offset = 1U << 24U};
    for (; orders > 0; --orders) {
      pack_into(wire::Item{wire::Payload{static_cast<u32>(order_bytes)}}, letter.bytes);
      letter.bytes.resize(letter.bytes.size() + order_bytes);
    }
    return pack(wire::Turn{{1}, std::vector(letter.bytes.empty() ? 0 : 1, letter)}).size();
  };
  return {turn_bytes(2) - turn_bytes(1), turn_bytes(1) - turn_bytes(0)};
}

Duration pause_after(Exit exit, std::size_t players, Duration drop_after, const Conditions& conditions, u64 seed) {
  TinyRoom room(conditions, seed);
  room.drop_after = drop_after;
  begin(room, players, {});
  clear_records(room);
  exit == Exit::crash ? SimulatedLan::crash(room.computer(0)) : room.computer(0).session->quit();
  require(room.run_steps(100, any_wait) && room.is_settled());
  return longest_stall_of_others(room);
}

Return rejoin(std::size_t state_bytes, Duration age, const Conditions& conditions, u64 seed) {
  TinyRoom room(conditions, seed);
  const TinyGame::Habits habits{.state_bytes = state_bytes};
  begin(room, 4, habits);
  room.lan.run_for(age);
  SimulatedLan::crash(room.computer(0));
  require(room.run_steps(100, any_wait));
  clear_records(room);

  const Time restarted_at = room.lan.now();
  const TinyGame& game = room.start(room.computer(0), habits, {});
  require(room.lan.run_until([&] { return game.is_active(); }, any_wait));
  const Duration took = room.lan.now() - restarted_at;
  require(room.run_steps(30, any_wait));
  return {took, longest_stall_of_others(room)};
}

}  // namespace muster::net::trials
