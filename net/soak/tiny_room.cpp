#include "net/soak/tiny_room.hpp"

#include <utility>

namespace muster::net {

TinyGame& TinyRoom::start(Computer& computer, const TinyGame::Habits& habits, std::vector<Address> addresses) {
  const auto game = std::make_shared<TinyGame>(referee, habits, lan.random());
  if (std::exchange(founded_, true)) {
    lan.join(computer, std::move(addresses), game);
  } else {
    lan.found(computer, drop_after, game);
  }
  return *game;
}

TinyGame& TinyRoom::add(const TinyGame::Habits& habits) {
  Computer& added = lan.add_computer();
  return start(added, habits, {computer(0).address});
}

bool TinyRoom::fill(std::size_t players, const TinyGame::Habits& habits) {
  for (; players > 0; --players) add(habits);
  return lan.run_until([this] { return is_settled(); }, std::chrono::seconds(60));
}

std::vector<Address> TinyRoom::addresses() {
  std::vector<Address> found;
  for (const Computer& each : lan.computers) {
    if (runs(each.index)) found.push_back(each.address);
  }
  return found;
}

bool TinyRoom::is_settled() {
  PeerSet players;
  std::optional<PeerSet> active;
  for (const Computer& each : lan.computers) {
    if (!runs(each.index) || each.frozen) continue;
    const TinyGame& its = game(each.index);
    if (its.record.entries == 0 || its.is_active() != its.habits.plays ||
        its.active() != active.value_or(its.active())) {
      return false;
    }
    active = its.active();
    if (its.habits.plays) players.set(its.self());
  }
  return active == players;
}

bool TinyRoom::run_steps(Tick steps, Duration limit) {
  Tick goal = 0;
  const auto counts = [this](const Computer& each) { return runs(each.index) && !each.frozen; };
  for (const Computer& each : lan.computers)
    goal = counts(each) ? std::max(goal, game(each.index).tick() + steps) : goal;
  const auto is_there = [&](const Computer& each) { return !counts(each) || game(each.index).tick() >= goal; };
  return lan.run_until([&] { return std::ranges::all_of(lan.computers, is_there); }, limit);
}

}  // namespace muster::net
