#pragma once

#include <optional>

#include "sim/data/scenario_builder.hpp"
#include "sim/player_view.hpp"
#include "sim/scenario_player.hpp"
#include "sim/simulation.hpp"

namespace muster::sim {

/// Those in tests/data, whose numbers the tests may rely on.
std::shared_ptr<const Rules> test_rules();
TypeId type_id(std::string_view name);
UpgradeId upgrade_id(std::string_view name);

constexpr Tick seconds(i32 count) { return static_cast<Tick>(count * ticks_per_second); }
inline Vec2 place(double x, double y) {
  return {{static_cast<i32>(x * Fixed::one)}, {static_cast<i32>(y * Fixed::one)}};
}
inline double tiles_of(Fixed length) { return static_cast<double>(length.raw) / Fixed::one; }

using Group = std::vector<EntityId>;

/// A scenario to lay out, and then to command tick by tick. It starts with the first look at its world.
class Arena : public ScenarioBuilder {
 public:
  explicit Arena(i32 width = 64, i32 height = 48, std::shared_ptr<const Rules> rules = test_rules())
      : ScenarioBuilder(std::move(rules), width, height) {}

  Group add(Seat seat, std::string_view type, i32 count, const TileRect& area);
  /// A unit, or a structure whose middle is at `at`.
  EntityId add(Seat seat, std::string_view type, Vec2 at);
  /// Something neutral, on the first tick. Returns its id if nothing else neutral has come or gone.
  EntityId add_neutral(std::string_view type, Vec2 at);
  /// On the first tick.
  void grant(Seat seat, i32 ore);

  /// For the next tick.
  void send(Seat seat, Command command) { commands_.push_back({seat, std::move(command)}); }
  template <class SelectionCommand>
  void give(const Group& group, SelectionCommand command) {
    CommandWriter writer(CommandWriter::Author::person);
    writer.add(group, world().tick(), command);
    for (Command& written : writer.take()) send(group.front().seat(), std::move(written));
  }

  void run(Tick ticks);
  /// Returns whether `done()` came true in time.
  bool run_until(Tick limit, auto&& done) {
    for (; limit > 0 && !done(); --limit) run(1);
    return done();
  }

  const World& world();
  PlayerView view(Seat seat) { return {world(), seat}; }
  bool alive(EntityId id) { return world().find(id) != no_row; }
  /// Of a living entity, with nothing hidden.
  EntityView operator[](EntityId id) { return PlayerView(world(), std::nullopt).find(id).value(); }
  double tiles_from(EntityId id, Vec2 point) { return tiles_of(distance((*this)[id].position, point)); }
  Group all(Seat seat, std::string_view type);
  bool idle(const Group& group);
  i64 ore(Seat seat) { return world().seats.ore[seat]; }

  /// All since the start.
  std::vector<Event> events(EventKind kind) const;
  Refusal last_refusal() const;

 private:
  std::optional<Simulation> simulation_;
  std::vector<SeatCommand> commands_;
  std::vector<Event> events_;
  u32 neutrals_ = 0;
};

}  // namespace muster::sim
