// A bot that hunts the weakest enemy in sight, in a battle against Muster's easy bot.
#include <iostream>

#include "sim/bot/bot_players.hpp"
#include "sim/data/map_generator.hpp"
#include "sim/simulation.hpp"

using namespace muster::sim;

class Hunter final : public Bot {
 public:
  std::vector<Command> think(const PlayerView& view) override {
    if (view.tick() % (2 * ticks_per_second) != 0) return {};
    Select army{.made_at = view.tick()};
    std::optional<EntityView> prey;
    view.for_each([&](const EntityView& seen) {
      if (seen.seat() == view.seat()) army.slots.push_back(seen.id.slot());
      if (view.is_enemy(seen.seat()) && (!prey || seen.health < prey->health)) prey = seen;
    });
    std::ranges::sort(army.slots);
    const Vec2 enemy_start = middle_of(view.map().starts[view.setup().seats[1].start]);
    return {army, Order{.kind = OrderKind::attack_move, .to = prey ? prey->position : enemy_start}};
  }
};

int main() {
  const auto setup = std::make_shared<const Setup>(
      Setup{.rules = std::make_shared<const Rules>(parse_rules(standard_rules_text(), "the standard rules")),
            .map = std::make_shared<const Map>(generate_map({.seed = 7})),
            .seats = {{.name = "Hunter"}, {.name = "Muster", .team = 1, .start = 1, .bot = BotLevel::easy}},
            .mode = Mode::battle,
            .army_size = 100});
  Simulation simulation(setup);
  const World& world = simulation.world();
  BotPlayers built_in(*setup);
  Hunter hunter;
  SerialExecutor executor;

  while (!world.over() && world.tick() < 10 * 60 * ticks_per_second) {
    std::vector<SeatCommand> turn = built_in.commands_for(world);
    for (Command& command : hunter.think(PlayerView(world, Seat{0}))) turn.push_back({0, std::move(command)});
    simulation.step(turn, executor);
  }

  const std::optional<Team> winner = world.winner();
  std::cout << (winner ? setup->seats[*winner].name : "Nobody") << " wins at tick " << world.tick() << ".\n";
}
