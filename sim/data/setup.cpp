#include "sim/data/setup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/data/error.hpp"
#include "sim/data/map_faults.hpp"
#include "sim/data/text.hpp"

namespace muster::sim {
namespace {

template <class... Arguments>
void require(bool holds, fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  if (!holds) throw DataError(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

void validate_seats(const Setup& setup) {
  constexpr std::size_t max_player_name_length = 255;
  require(!setup.seats.empty() && setup.seats.size() <= max_seats, "a match must have from 1 to {} seats, not {}",
          max_seats, setup.seats.size());
  for (const SeatSetup& seat : setup.seats) {
    require(seat.team < max_seats, "a team must be from 0 to {}, not {}", max_seats - 1, seat.team);
    require(seat.colour < max_seats, "a colour must be from 0 to {}, not {}", max_seats - 1, seat.colour);
    require(seat.handicap <= max_handicap, "a handicap must be from 0 to {}%, not {}", max_handicap, seat.handicap);
    require(seat.bot <= BotLevel::passive, "a seat has an unknown level of bot");
    require(seat.name.size() <= max_player_name_length, "a player's name may be at most {} bytes long",
            max_player_name_length);
  }
}

void validate_starts(const Setup& setup) {
  const Map& map = *setup.map;
  require(setup.seats.size() <= map.starts.size(), "the map {} has {} starts, too few for {} seats", excerpt(map.name),
          map.starts.size(), setup.seats.size());
  for (const SeatSetup& seat : setup.seats) {
    require(seat.start < map.starts.size(), "the map {} has no start {}", excerpt(map.name), seat.start);
    require(std::ranges::count(setup.seats, seat.start, &SeatSetup::start) == 1, "two seats share start {}",
            seat.start);
  }
}

void validate_army(const Setup& setup, std::size_t index) {
  const Army& army = setup.armies[index];
  require(army.seat < setup.seats.size(), "army {}: the match has no seat {}", index, army.seat);
  require(army.type < setup.rules->types.size() && setup.rules->types[army.type].category <= Category::building,
          "army {}: its type is neither a unit nor a building", index);
  require(army.count > 0, "army {}: it must have at least one member", index);
  const Box bounds = setup.map->bounds().box();
  require(bounds.contains(army.area.min) && bounds.contains(army.area.max), "army {}: its area is off the map", index);
  require(army.area.min.x <= army.area.max.x && army.area.min.y <= army.area.max.y,
          "army {}: its area ends before it begins", index);
}

i64 entities_placed(const Setup& setup) {
  i64 for_each_seat = setup.mode == Mode::battle ? setup.army_size : 0;
  if (setup.mode == Mode::skirmish) {
    for_each_seat = 1;
    for (const TypeCount& units : setup.rules->start_units) for_each_seat += units.count;
  }
  i64 total = for_each_seat * std::ssize(setup.seats);
  for (const Army& army : setup.armies) total += army.count;
  return total;
}

}  // namespace

void validate(const Setup& setup) {
  require(setup.rules && setup.map, "a match needs rules and a map");
  require(setup.mode <= Mode::scenario, "the match is of an unknown kind");
  if (const std::optional<MapFault> fault = find_fault(*setup.map, setup.rules.get())) {
    throw DataError(fmt::format("the map {}: {}", excerpt(setup.map->name), fault->text()));
  }
  validate_seats(setup);
  if (setup.mode != Mode::scenario) validate_starts(setup);

  require(setup.unit_cap >= 1 && setup.unit_cap <= max_entities, "the unit cap must be from 1 to {}, not {}",
          max_entities, setup.unit_cap);
  require(setup.mode != Mode::battle || setup.army_size > 0, "a battle needs at least one unit a seat");
  require(setup.armies.size() <= max_armies, "a match may have at most {} armies", max_armies);
  for (std::size_t army = 0; army < setup.armies.size(); ++army) validate_army(setup, army);
  const i64 entities = entities_placed(setup);
  require(entities <= max_entities, "the match would begin with {} entities, past the limit of {}", entities,
          max_entities);
}

}  // namespace muster::sim
