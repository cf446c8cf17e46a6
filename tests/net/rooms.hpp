#pragma once

#include <gmock/gmock.h>

#include "net/soak/trials.hpp"

namespace muster::net::test {

using std::chrono::milliseconds;
using std::chrono::seconds;
using trials::bad_link;
using trials::clean_lan;

inline constexpr TinyGame::Habits watcher{.plays = false};

/// A room that must end with one history.
class TestRoom : public TinyRoom {
 public:
  explicit TestRoom(std::size_t players, const Conditions& conditions = clean_lan, u64 seed = 1,
                    const Cryptography& cryptography = stand_in_cryptography())
      : TinyRoom(conditions, seed, cryptography) {
    EXPECT_TRUE(players == 0 || fill(players));
  }
  TestRoom(const TestRoom&) = delete;
  ~TestRoom() { EXPECT_EQ(referee.fault(), std::nullopt); }

  bool goes_on(Duration limit = seconds(30)) { return run_steps(60, limit); }
  bool settles(Duration limit = seconds(30)) {
    return lan.run_until([this] { return is_settled(); }, limit);
  }
  /// Runs until that computer's session has closed.
  std::optional<Closed::Cause> end_of(std::size_t index, Duration limit = seconds(30)) {
    if (!lan.run_until([&] { return !runs(index); }, limit)) return std::nullopt;
    return game(index).record.closed->cause;
  }

  Session& session(std::size_t index) { return *computer(index).session; }
  Report report(std::size_t index) { return lan.report(computer(index)); }
  /// What `viewer` says of `subject`.
  PeerReport view(std::size_t viewer, std::size_t subject) {
    const std::vector<PeerReport> peers = report(viewer).peers;
    const auto found = std::ranges::find(peers, game(subject).self(), &PeerReport::id);
    return found != peers.end() ? *found : PeerReport{};
  }
  /// The departures that a computer has been told of, with their steps.
  std::vector<std::pair<Tick, Change>> departures(std::size_t index) {
    auto changes = game(index).record.changes;
    std::erase_if(changes, [](const auto& change) { return change.second.kind != Change::Kind::left; });
    return changes;
  }

  void crash(std::size_t index) { SimulatedLan::crash(computer(index)); }
  void cut(std::size_t from, std::size_t to) { lan.cut(computer(from), computer(to)); }
  void cut_both_ways(std::size_t a, std::size_t b) { lan.cut_both_ways(computer(a), computer(b)); }
  void isolate(std::size_t index) {
    for (std::size_t other = 0; other < lan.computers.size(); ++other) cut_both_ways(index, other);
  }
};

}  // namespace muster::net::test
