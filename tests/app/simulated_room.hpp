#pragma once

#include <map>

#include "app/match/participant.hpp"
#include "net/soak/simulated_lan.hpp"

namespace muster::app::test {

using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;

/// A skirmish on open grass with six starts. The seats for players come first.
Opening small_opening(int players, int bots = 0);

struct SimulatedPeer final : net::Program {
  SimulatedPeer(net::SimulatedLan::Computer& own, Purpose purpose, const PeerOptions& options)
      : computer(own), participant(std::move(purpose), options) {}

  net::Time serve(net::Session& session, net::Time now) override;

  const RoomState& room() const { return *participant.room(); }
  std::optional<sim::Seat> seat() const { return participant.self()->seat; }
  MemberId id() const { return participant.self()->id; }
  bool is_in(RoomPhase phase) const { return participant.self() != nullptr && room().phase == phase; }
  /// Its seat is its own, with no bot in it.
  bool plays() const { return is_in(RoomPhase::playing) && seat() && room().seat_state(*seat()) == SeatState::taken; }
  /// The last that is confirmed, of its current or last match.
  sim::Tick tick() const;
  std::optional<Farewell::Cause> farewell() const;
  /// The names in the notices of that kind.
  std::vector<std::string> noticed(NoticeKind kind) const;
  std::vector<std::string> heard() const;

  void ask(const Request& request) { participant.ask(request); }
  void order(sim::Seat seat, sim::Command command);

  net::SimulatedLan::Computer& computer;
  Participant participant;
  /// Its network answers, but its game takes no events.
  bool hung = false;
  /// It hangs on reaching this phase, before it answers the step.
  std::optional<RoomPhase> hangs_in;
  std::vector<Line> lines;
  /// By round and tick, of those that were confirmed.
  std::map<std::pair<sim::u32, sim::Tick>, sim::u64> checksums;
};

/// Whole peers on a network in memory, in one thread and with no files. At its end, it checks that no two of them have
/// confirmed different checksums.
class SimulatedRoom : public net::SimulatedLan {
 public:
  static constexpr net::Duration drop_after = 2s;

  explicit SimulatedRoom(const net::Conditions& conditions = {.delay = 1ms}, sim::u64 seed = 1);
  ~SimulatedRoom();

  SimulatedPeer& found(Opening opening, const PeerOptions& options, Wish wish = Wish::play);
  /// Returns when it is in, or turned away.
  SimulatedPeer& join(const PeerOptions& options, Wish wish = Wish::play);
  /// A new process, at a new port, with the key and the memory of one that is then dead.
  SimulatedPeer& restart(const SimulatedPeer& old, const PeerOptions& options);

  bool run_until(const std::function<bool()>& done, net::Duration limit = 20s) {
    return SimulatedLan::run_until(done, limit);
  }

  /// Of the peers that join from now on.
  std::string version = "test";
  /// The peers will end with different histories.
  bool forks = false;

 private:
  SimulatedPeer& start(Computer& computer, Purpose purpose, const PeerOptions& options);

  std::vector<std::shared_ptr<SimulatedPeer>> peers_;
};

}  // namespace muster::app::test
