#include "app/bench/restless_orders.hpp"

namespace muster::app {

std::chrono::microseconds RestlessOrders::pause() {
  return std::chrono::microseconds{random_.below(2'000'000 / orders_a_second_)};
}

std::vector<sim::Command> RestlessOrders::order(const sim::Setup& battle, sim::Seat seat) {
  constexpr sim::u32 squads = 4;
  const sim::u32 squad = random_.below(squads);
  const auto army = static_cast<sim::u32>(battle.army_size);
  std::vector<sim::EntityId> units;
  for (sim::u32 slot = army * squad / squads; slot < army * (squad + 1) / squads; ++slot)
    units.push_back(sim::EntityId::of(seat, slot, 1));
  const auto central = [&](sim::i32 side) { return random_.between(side / 4, side * 3 / 4); };
  const sim::Tile to{central(battle.map->width), central(battle.map->height)};
  writer_.add(units, 0, sim::Order{.kind = sim::OrderKind::attack_move, .to = sim::corner_of(to)});
  return writer_.take();
}

}  // namespace muster::app
