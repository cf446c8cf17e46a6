#include "tests/sim/arena.hpp"

#include <fstream>
#include <sstream>

namespace muster::sim {

std::shared_ptr<const Rules> test_rules() {
  static const auto rules = [] {
    std::ostringstream text;
    text << std::ifstream(MUSTER_SOURCE_DIR "/tests/data/rules.toml").rdbuf();
    return std::make_shared<const Rules>(parse_rules(text.str(), "rules.toml"));
  }();
  return rules;
}

TypeId type_id(std::string_view name) { return test_rules()->find_type(name).value(); }
UpgradeId upgrade_id(std::string_view name) { return test_rules()->find_upgrade(name).value(); }

Group Arena::add(Seat seat, std::string_view type, i32 count, const TileRect& area) {
  return army_members(setup, add_army(seat, type, count, area.box()));
}

EntityId Arena::add(Seat seat, std::string_view type, Vec2 at) {
  return army_members(setup, add_army(seat, type, 1, Box::around(at, half_tile))).front();
}

EntityId Arena::add_neutral(std::string_view type, Vec2 at) {
  const TileRect area = footprint_at(at, setup.rules->types[setup.rules->find_type(type).value()].footprint);
  map.triggers.push_back(
      {.actions = {{.kind = ActionKind::spawn, .type = std::string{type}, .area = area, .amount = 1}}});
  return EntityId::of(neutral_seat, neutrals_++, 1);
}

void Arena::grant(Seat seat, i32 ore) {
  map.triggers.push_back({.actions = {{.kind = ActionKind::grant, .seat = seat, .amount = ore}}});
}

const World& Arena::world() {
  if (!simulation_) simulation_.emplace(build().setup);
  return simulation_->world();
}

void Arena::run(Tick ticks) {
  SerialExecutor executor;
  for (const Tick end = world().tick() + ticks; world().tick() < end; commands_.clear()) {
    simulation_->step(commands_, executor);
    std::ranges::copy(simulation_->events(), std::back_inserter(events_));
  }
}

Group Arena::all(Seat seat, std::string_view type) {
  Group found;
  const TypeId wanted = setup.rules->find_type(type).value();
  world().for_each_of(seat, trait::alive, [&](Row row) {
    if (world().entities.type[row] == wanted) found.push_back(world().entities.id[row]);
  });
  return found;
}

bool Arena::idle(const Group& group) {
  return commands_.empty() &&
         std::ranges::all_of(group, [&](EntityId id) { return !alive(id) || (*this)[id].order == OrderKind::stop; });
}

std::vector<Event> Arena::events(EventKind kind) const {
  std::vector<Event> found;
  std::ranges::copy_if(events_, std::back_inserter(found), [&](const Event& event) { return event.kind == kind; });
  return found;
}

Refusal Arena::last_refusal() const {
  const auto refusals = events(EventKind::refused);
  return refusals.empty() ? Refusal::none : static_cast<Refusal>(refusals.back().value);
}

}  // namespace muster::sim
