#include "net/soak/soak.hpp"

#include <fmt/core.h>

#include "net/soak/tiny_room.hpp"

namespace muster::net {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;
using Computer = SimulatedLan::Computer;

constexpr Duration storm_length = seconds(7);
constexpr Duration recovery_limit = seconds(30);
constexpr Tick proof_of_progress = 15;

class Soak {
 public:
  Soak(u64 seed, Flaw flaw) : room_({}, seed), flaw_(flaw) {}

  SoakResult run() {
    // Small rooms are the quickest to run, and the closest to losing their quorum.
    const std::size_t peers = 2 + (chance(75) ? below(5) : below(15));
    room_.drop_after = milliseconds(500 + below(700));
    room_.lan.on_memory = [this](Computer& voter) {
      room_.referee.witness(voter.identity.memory);
      ambush(voter);
    };
    change_weather();
    while (room_.lan.computers.size() < peers) add_peer(true);
    if (chance(80) && !room_.lan.run_until([&] { return room_.is_settled(); }, recovery_limit)) {
      room_.referee.object("the peers did not all get in");
    }
    storm();
    const bool extinct = !recover();
    for (const Computer& each : room_.lan.computers) {
      if (!room_.game(each.index).record.mismatches.empty()) room_.referee.object("active peers had different states");
    }
    return {peers, room_.referee.confirmed_ticks(), latest_epoch(), extinct, room_.referee.fault()};
  }

 private:
  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(room_.lan.random() % bound); }
  bool chance(std::size_t percent) { return below(100) < percent; }
  Computer& anyone() { return room_.computer(below(room_.lan.computers.size())); }

  void add_peer(bool plays) {
    Computer& computer = room_.lan.add_computer();
    computer.identity.flaw = flaw_;
    computer.clock_rate = 0.98 + static_cast<double>(below(41)) / 1000;
    start(computer, plays);
  }

  void start(Computer& computer, bool plays) {
    computer.frozen = false;
    room_.start(computer,
                {.plays = plays,
                 .orders_a_second = chance(50) ? 2.0 : 12.0,
                 .work = milliseconds(chance(80) ? 0 : below(25)),
                 .state_bytes = chance(90) ? 0 : below(40'000)},
                room_.addresses());
  }

  void change_weather() {
    room_.lan.network.set_conditions({.loss = chance(35) ? 0 : static_cast<double>(below(31)) / 100,
                                      .duplication = chance(50) ? 0 : 0.1,
                                      .delay = Duration{100 + below(chance(50) ? 2000 : 40'000)},
                                      .jitter = Duration{below(chance(50) ? 1000 : 40'000)}});
  }

  Epoch latest_epoch() {
    Epoch latest = 0;
    for (const Computer& each : room_.lan.computers) latest = std::max(latest, room_.game(each.index).epoch());
    return latest;
  }

  bool is_inside(const Computer& computer) {
    return room_.runs(computer.index) && room_.lan.report(computer).stage == Report::Stage::inside;
  }

  /// Whether the room would outlive it, as far as can be seen from outside.
  bool can_spare(const Computer& computer) {
    return room_.runs(computer.index) && std::ranges::any_of(room_.lan.computers, [&](const Computer& other) {
             const TinyGame& game = room_.game(other.index);
             return &other != &computer && !quitting_.contains(other.index) && is_inside(other) && game.is_active() &&
                    game.epoch() == latest_epoch();
           });
  }

  void crash(Computer& computer) {
    if (!can_spare(computer)) return;
    SimulatedLan::crash(computer);
    losses_ = true;
  }

  void partition(const std::function<bool(const Computer&)>& on_one_side) {
    std::vector<bool> sides(room_.lan.computers.size());
    for (const Computer& each : room_.lan.computers) sides[each.index] = on_one_side(each);
    const bool both_ways = chance(75);
    room_.lan.network.mend_cuts();
    for (const Computer& a : room_.lan.computers) {
      for (const Computer& b : room_.lan.computers) {
        if (sides[a.index] != sides[b.index] && (both_ways || sides[a.index])) room_.lan.cut(a, b);
      }
    }
  }

  /// Memory is stored with each vote, so this strikes in the middle of agreements.
  void ambush(Computer& voter) {
    if (below(room_.lan.computers.size() * 100) >= ambush_rate_) return;
    switch (below(4)) {
      case 0: return crash(voter);
      case 1: return crash(anyone());
      case 2: return partition([&](const Computer& each) { return &each == &voter; });
      default: return partition([&](const Computer& each) { return &each == &voter || chance(40); });
    }
  }

  void trouble_the_network() {
    switch (below(6)) {
      case 0: return change_weather();
      case 1: return partition([&](const Computer& /*each*/) { return chance(40); });
      case 2:
        for (std::size_t cuts = 1 + below(room_.lan.computers.size()); cuts > 0; --cuts) {
          const Computer& from = anyone();
          room_.lan.cut(from, anyone());
        }
        return;
      default: return room_.lan.network.mend_cuts();
    }
  }

  void trouble(Computer& computer) {
    TinyGame& game = room_.game(computer.index);
    if (!room_.runs(computer.index)) {
      quitting_.erase(computer.index);
      return start(computer, game.habits.plays);
    }
    if (computer.frozen) {
      computer.frozen = false;
      return;
    }
    switch (below(10)) {
      case 0: computer.frozen = true; return;
      case 1: game.habits.plays = !game.habits.plays; return;
      case 2:
        if (game.record.entries > 0) game.order(*computer.session, below(100'000), room_.lan.now());
        return;
      case 3:
        if (!can_spare(computer)) return;
        computer.session->quit();
        quitting_.insert(computer.index);
        losses_ = true;
        return;
      case 4:
        if (room_.lan.computers.size() < 16) add_peer(chance(50));
        return;
      case 5:
        for (Computer& voter : room_.lan.computers) {
          if (room_.runs(voter.index) && chance(80)) voter.session->vote_out(game.self());
        }
        return;
      default: return crash(computer);
    }
  }

  void storm() {
    ambush_rate_ = chance(30) ? 0 : below(80);

    for (const Time end = room_.lan.now() + storm_length; room_.lan.now() < end && !room_.referee.fault();) {
      chance(50) ? trouble_the_network() : trouble(anyone());
      room_.lan.run_for(milliseconds(below(chance(50) ? 100 : 1200)));
    }
    ambush_rate_ = 0;
  }

  /// Whether a majority of some peer's active peers are still inside, as the processes that they were.
  bool has_quorum() {
    return std::ranges::any_of(room_.lan.computers, [&](const Computer& each) {
      if (!is_inside(each)) return false;
      const Report report = room_.lan.report(each);
      const auto is_alive = [&](const PeerReport& peer) {
        return peer.active && std::ranges::any_of(room_.lan.computers, [&](const Computer& other) {
                 return other.identity.name == peer.name && is_inside(other) &&
                        room_.game(other.index).self() == peer.id;
               });
      };
      return static_cast<std::size_t>(std::ranges::count_if(report.peers, is_alive)) >= report.quorum;
    });
  }

  bool goes_on(Duration limit) {
    const Tick goal = room_.referee.confirmed_ticks() + proof_of_progress;
    return room_.lan.run_until([&] { return room_.referee.confirmed_ticks() >= goal; }, limit);
  }

  /// Returns false if the room has died out.
  bool recover() {
    room_.lan.network.mend_cuts();
    for (Computer& each : room_.lan.computers) {
      each.frozen = false;
      room_.game(each.index).habits.plays = true;
    }
    // First with the dead left dead.
    for (const Time end = room_.lan.now() + recovery_limit; !goes_on(seconds(1)) && has_quorum();) {
      if (room_.lan.now() < end) continue;
      room_.referee.object("a quorum did not go on");
      return true;
    }
    for (const Time end = room_.lan.now() + 2 * recovery_limit; room_.lan.now() < end && !room_.referee.fault();) {
      const auto holds_the_game = [&](const Computer& each) {
        const TinyGame& game = room_.game(each.index);
        return is_inside(each) && !room_.referee.has_removed(game.self(), game.epoch());
      };
      if (std::ranges::none_of(room_.lan.computers, holds_the_game)) {
        if (!losses_) room_.referee.object("everyone was thrown out");
        return false;
      }
      for (Computer& each : room_.lan.computers) {
        if (!room_.runs(each.index)) start(each, true);
      }
      const bool going = goes_on(seconds(2));
      if (going && room_.is_settled() && room_.run_steps(proof_of_progress, seconds(2)) && all_run()) return true;
      if (going) restart_the_stranded();
    }
    room_.referee.object(goes_on(seconds(2)) ? "a peer could not come back" : "the room did not go on with all back");
    return true;
  }

  bool all_run() { return room_.addresses().size() == room_.lan.computers.size(); }

  /// All whom it knew may have come back at new addresses. Its player sees the match listed, and joins again.
  void restart_the_stranded() {
    for (Computer& each : room_.lan.computers) {
      if (!room_.runs(each.index)) continue;
      const Report report = room_.lan.report(each);
      if (report.lacks_quorum && report.stalled > seconds(8)) SimulatedLan::crash(each);
    }
  }

  TinyRoom room_;
  Flaw flaw_;
  /// In hundredths, of an agreement in which everyone votes once.
  std::size_t ambush_rate_ = 0;
  std::set<std::size_t> quitting_;
  /// Some peer has crashed or quit.
  bool losses_ = false;
};

}  // namespace

SoakResult soak(u64 seed, Flaw flaw) { return Soak(seed, flaw).run(); }

}  // namespace muster::net
