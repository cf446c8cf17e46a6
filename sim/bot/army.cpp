#include "sim/bot/army.hpp"

#include "sim/bot/defence.hpp"

namespace muster::sim::bot {
namespace {

/// How far beyond a party's edge an enemy counts as near.
constexpr Fixed contact_reach = 16_tiles;
/// Targets this near to each other are one base.
constexpr Fixed base_reach = 16_tiles;
constexpr Tick retreat_time = seconds(10);
constexpr Tick shortest_rest = seconds(30);
constexpr Tick stall_time = seconds(20);
constexpr Fixed halt_distance = 60_tiles;
constexpr Tick longest_halt = seconds(18);
constexpr Tick march_between_halts = seconds(40);
constexpr Tick cut_off_time = minutes(3);
/// Caution fades between these times, so that two even sides still end their match.
constexpr Tick caution_fades = minutes(16);
constexpr Tick caution_gone = minutes(24);

/// Whether waiting can add nothing to the army.
bool has_peaked(const Situation& situation) {
  const SeatView economy = situation.view.economy(*situation.view.seat());
  const auto mining = [](const EntityView& worker) { return worker.order != OrderKind::stop; };
  const auto busy = [](const EntityView& building) { return building.order != OrderKind::stop; };
  return situation.known.buildings.empty() || economy.units >= situation.view.setup().unit_cap * 9 / 10 ||
         (situation.now() > minutes(1) && std::ranges::none_of(situation.known.workers, mining) &&
          std::ranges::none_of(situation.known.buildings, busy));
}

i32 with_caution(const Situation& situation, i32 odds) {
  const Tick left = caution_gone - std::clamp(situation.now(), caution_fades, caution_gone);
  return static_cast<i32>(i64{odds} * left / (caution_gone - caution_fades));
}

bool most_members(const Party& party, auto&& fits) {
  return 2 * std::ranges::count_if(party.members, [&](const EntityView* member) { return fits(*member); }) >
         std::ssize(party.members);
}

void join(Force& force, const Force& other) {
  std::ranges::transform(force.amounts, other.amounts, force.amounts.begin(), std::plus{});
}

}  // namespace

void Army::think(Situation& situation) {
  std::vector<const EntityView*> available(situation.known.fighters.size());
  std::ranges::transform(situation.known.fighters, available.begin(), [](const EntityView& unit) { return &unit; });
  list_targets(situation);
  choose_rally_point(situation);
  scouting_.think(situation, available, targets_.empty());
  pressed_ = defend(situation, available);

  std::vector<Party> parties = form_parties(situation, available, intents_);
  if (!attacking_ && !parties.empty()) attacking_ = ready_to_attack(situation, parties.front());
  i64 total_worth = 0;
  for (const Party& party : parties) total_worth += party.worth;
  const i64 enemy_worth = situation.arsenal.worth(situation.known.met);
  bool any_out = false;
  intents_.clear();
  for (Party& party : parties) {
    const bool out = most_members(party, [&](const EntityView& unit) {
      const Purpose purpose = situation.dispatcher.errand_of(unit.id).purpose;
      return purpose == Purpose::assault || purpose == Purpose::fight || purpose == Purpose::breach;
    });
    // Reinforcements go in waves rather than one by one.
    const bool goes = attacking_ && (out || party.worth * 4 >= total_worth || situation.known.buildings.empty());
    any_out = any_out || goes;
    if (meet_enemy(situation, party, parties)) {
      party.intent.last_headway = situation.now();
    } else if (goes) {
      // Against an enemy with an army to speak of, the parties keep to one target.
      const bool follows = &party != &parties.front() && 2 * party.worth < enemy_worth;
      advance(situation, party, follows ? parties.front().intent.target : std::nullopt);
    } else {
      party.intent.target.reset();
      lead(situation, party.members, Purpose::rally, rally_point_);
    }
    intents_.push_back(party.intent);
  }
  attacking_ = attacking_ && any_out;
}

void Army::list_targets(const Situation& situation) {
  const Knowledge& known = situation.known;
  std::erase_if(cut_off_, [&](const auto& failure) { return situation.now() - failure.second > cut_off_time; });
  targets_.clear();
  const auto add = [&](Vec2 position, i32 reluctance) {
    const auto failed = [&](const auto& failure) { return within(failure.first, position, base_reach); };
    targets_.push_back(
        {position, reluctance, situation.geography.reachable(position) && std::ranges::none_of(cut_off_, failed)});
  };
  for (const EntityView& building : known.enemy_buildings) {
    // Ending a match takes only the vital buildings; the rest are fought on the way.
    if (situation.type(building.type).vital)
      add(building.position, static_cast<i32>(std::min<i64>(known.danger_near(building.position) / 100, 60)));
  }
  for (const Vec2 start : known.unseen_starts(situation.view)) add(start, 30);
  if (known.enemy_buildings.empty() || targets_.empty()) {
    std::vector<bool> listed(known.sectors.size());
    for (const Contact& contact : known.contacts) {
      const std::size_t sector = situation.geography.sector_at(contact.position);
      if (!contact.located || listed[sector]) continue;
      listed[sector] = true;
      // Where there are bases, a stray unit is not worth the army's march.
      if (situation.view.setup().mode != Mode::skirmish || targets_.empty()) add(contact.position, 0);
    }
  }
  grounded_ = !targets_.empty() && std::ranges::none_of(targets_, &Target::on_foot);
}

// On the way to the nearest enemy, a little beyond the seat's buildings.
void Army::choose_rally_point(const Situation& situation) {
  const Geography& geography = situation.geography;
  const Target* nearest = least(targets_, [&](const Target& target) -> std::optional<i64> {
    return geography.walk_to(tile_at(target.position));
  });
  const std::vector<Tile> route = nearest != nullptr ? geography.route_to(nearest->position) : std::vector<Tile>{};
  if (route.empty()) {
    if (rally_point_ == Vec2{}) rally_point_ = geography.home();
    return;
  }
  std::size_t index = route.size() * 2 / 5;
  const auto near_base = [&](Tile tile) {
    return std::ranges::any_of(situation.known.buildings, [&](const EntityView& building) {
      return within(building.position, middle_of(tile), situation.type(building.type).depot ? 24_tiles : 12_tiles);
    });
  };
  while (index >= 4 && !near_base(route[index])) index -= 4;
  if (!within(rally_point_, middle_of(route[index]), 8_tiles)) rally_point_ = middle_of(route[index]);
}

bool Army::ready_to_attack(const Situation& situation, const Party& main) const {
  const Temperament& temperament = situation.temperament;
  if (situation.known.buildings.empty()) return true;
  if (resting_since_ != 0 && situation.now() < resting_since_ + shortest_rest) return false;
  if (has_peaked(situation)) return true;
  if (situation.now() < temperament.first_attack || pressed_) return false;

  // The nearest enemy's army is the one to beat.
  const EntityView* nearest = least(situation.known.enemy_buildings, [&](const EntityView& building) {
    return distance_squared(building.position, main.intent.centre);
  });
  Force enemy(situation.view.rules());
  for (const Contact& contact : situation.known.contacts) {
    if (is_armed(contact) && (nearest == nullptr || contact.seat() == nearest->seat())) {
      situation.arsenal.add(enemy, contact.type, contact.health);
    }
  }
  const Tick waited = situation.now() - std::max(resting_since_, temperament.first_attack);
  const auto impatience = static_cast<i32>(waited / seconds(4));
  return situation.arsenal.odds(main.force, enemy) >= with_caution(situation, temperament.attack_odds) - impatience;
}

bool Army::meet_enemy(Situation& situation, Party& party, const std::vector<Party>& parties) {
  const bool fleeing = most_members(party, [&](const EntityView& unit) {
    const Errand errand = situation.dispatcher.errand_of(unit.id);
    return errand.purpose == Purpose::retreat && situation.now() - errand.given < retreat_time;
  });
  if (fleeing) return true;
  const Vec2 centre = party.intent.centre;
  const Fixed reach = party.spread + contact_reach;
  Skirmish skirmish = skirmish_at(situation, centre, reach);
  if (situation.arsenal.worth(skirmish.enemies) * 6 <= party.worth) return false;
  for (const Party& other : parties) {
    if (within(other.intent.centre, centre, reach + other.spread)) join(skirmish.friends, other.force);
  }

  const bool is_main = &party == &parties.front();
  const bool has_base = !situation.known.buildings.empty();
  const Vec2 refuge = !has_base                                 ? parties.front().intent.centre
                      : within(centre, rally_point_, reach * 2) ? situation.geography.home()
                                                                : rally_point_;
  const i32 odds = situation.arsenal.odds(skirmish.friends, skirmish.enemies);
  if (odds >= with_caution(situation, situation.temperament.retreat_odds) || within(centre, refuge, reach) ||
      (is_main && has_peaked(situation))) {
    // With no attack under way, it lets the enemy come to it.
    if (!attacking_ && !within(skirmish.centre, rally_point_, reach)) return false;
    const auto engaged = [](const EntityView* member) { return static_cast<bool>(member->target); };
    if (std::ranges::none_of(party.members, engaged) && attacking_) return false;
    lead(situation, party.members, Purpose::fight, skirmish.centre);
    return true;
  }
  lead(situation, party.members, Purpose::retreat, refuge);
  if (is_main && attacking_) {
    attacking_ = false;
    resting_since_ = situation.now();
  }
  return true;
}

void Army::advance(Situation& situation, Party& party, std::optional<Vec2> shared_target) {
  Party::Intent& intent = party.intent;
  const auto target = shared_target ? shared_target : choose_target(situation, party);
  if (!target) return;
  const i32 gap = tiles_between(intent.centre, *target);
  const bool busy =
      most_members(party, [](const EntityView& unit) { return unit.moved != Vec2{}; }) ||
      std::ranges::any_of(party.members, [](const EntityView* unit) { return static_cast<bool>(unit->target); });
  if (target != intent.target || gap < intent.closest || busy) {
    intent.closest = gap;
    intent.last_headway = situation.now();
  }
  intent.target = target;
  const bool breaching = most_members(party, [&](const EntityView& unit) {
    return situation.dispatcher.errand_of(unit.id).purpose == Purpose::breach &&
           (unit.order != OrderKind::stop || situation.dispatcher.in_transit(unit.id));
  });
  if (situation.now() - intent.last_headway > stall_time) {
    break_through(situation, party);
  } else if (!breaching && !regroup(situation, party)) {
    lead(situation, party.members, Purpose::assault, *target);
  }
}

bool Army::regroup(Situation& situation, Party& party) {
  Party::Intent& intent = party.intent;
  if (!situation.temperament.regroups || party.spread < 8_tiles + crowd_radius(party.members.size())) return false;
  if (situation.now() >= intent.regroup_until + march_between_halts) {
    const auto* const* head = least(party.members, [&](const EntityView* unit) {
      return cost_if(!unit->has(trait::flies), -situation.geography.walk_to(tile_at(unit->position)).value_or(0));
    });
    if (head == nullptr || !within((*head)->position, *intent.target, halt_distance)) return false;
    intent.halt = (*head)->position;
    intent.regroup_until = situation.now() + longest_halt;
  }
  if (situation.now() >= intent.regroup_until) return false;
  lead(situation, party.members, Purpose::fight, intent.halt);
  return true;
}

std::optional<Vec2> Army::choose_target(Situation& situation, const Party& party) {
  const Party::Intent& intent = party.intent;
  if (targets_.empty()) {
    const bool searching = intent.target && situation.view.visibility(tile_at(*intent.target)) != Visibility::visible;
    return searching ? intent.target : scouting_.claim_place(situation, intent.centre, false);
  }
  const bool flies = most_members(party, [](const EntityView& unit) { return unit.has(trait::flies); });
  return least(targets_,
               [&](const Target& target) {
                 // It keeps to one base, or the way round a wall could make another seem nearer, and back again.
                 const bool same_base = intent.target && within(*intent.target, target.position, base_reach);
                 const i32 cost = same_base ? tiles_between(*intent.target, target.position) - 2 * base_reach.floor()
                                            : tiles_between(intent.centre, target.position) + target.reluctance;
                 return cost + (target.on_foot || flies ? 0 : 2 * max_map_side);
               })
      ->position;
}

void Army::break_through(Situation& situation, Party& party) {
  const Knowledge& known = situation.known;
  const Vec2 target = *party.intent.target;
  party.intent.last_headway = situation.now();
  for (const Tile tile : situation.geography.route_to(target)) {
    if (situation.view.visibility(tile) == Visibility::unexplored) {
      // What is in the way has not been seen yet.
      return lead(situation, party.members, Purpose::breach, middle_of(tile));
    }
    for (const auto* list : {&known.obstacles, &known.enemy_buildings}) {
      const auto covers = [&](const EntityView& thing) {
        return thing.has(trait::harmable) && situation.footprint(thing).grown(1).contains(tile);
      };
      const auto barrier = std::ranges::find_if(*list, covers);
      if (barrier != list->end())
        return lead(situation, party.members, Purpose::breach, barrier->position, barrier->id);
    }
  }
  cut_off_.emplace_back(target, situation.now());
  party.intent.target.reset();
}

}  // namespace muster::sim::bot
