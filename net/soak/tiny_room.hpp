#pragma once

#include "net/soak/tiny_game.hpp"

namespace muster::net {

/// Tiny games in one room on a simulated LAN. Computer 0 founds it.
class TinyRoom {
 public:
  using Computer = SimulatedLan::Computer;

  TinyRoom(const Conditions& conditions, u64 seed, const Cryptography& cryptography = stand_in_cryptography())
      : lan(conditions, seed, cryptography) {}

  /// Starts a new game there: the first founds the room, and the others join it at `addresses`.
  TinyGame& start(Computer& computer, const TinyGame::Habits& habits, std::vector<Address> addresses);
  /// Through computer 0, on a new computer.
  TinyGame& add(const TinyGame::Habits& habits = {});
  /// Adds players, and runs until all are active. Returns false if that does not happen.
  bool fill(std::size_t players, const TinyGame::Habits& habits = {});

  Computer& computer(std::size_t index) { return lan.computers[index]; }
  TinyGame& game(std::size_t index) { return static_cast<TinyGame&>(*computer(index).program); }
  /// It has a session that has not closed.
  bool runs(std::size_t index) { return computer(index).session && !game(index).record.closed; }
  /// Where all that run are, as discovery would tell.
  std::vector<Address> addresses();
  /// Each that runs and plays is active, and they agree that nobody else is.
  bool is_settled();
  /// Runs until all that run have gone that many steps beyond the furthest now.
  bool run_steps(Tick steps, Duration limit);

  Referee referee;
  SimulatedLan lan;
  Duration drop_after = std::chrono::seconds(2);

 private:
  bool founded_ = false;
};

}  // namespace muster::net
