#include "sim/bot/wing.hpp"

#include <utility>

namespace muster::sim::bot {
namespace {

/// How far beyond a party's edge an enemy counts as near.
constexpr Fixed contact_reach = 16_tiles;
constexpr Tick retreat_time = seconds(10);
constexpr Tick stall_time = seconds(20);
constexpr Fixed halt_distance = 60_tiles;
constexpr Tick longest_halt = seconds(18);
constexpr Tick march_between_halts = seconds(40);
constexpr Tick caution_fades = minutes(14);
constexpr Tick caution_gone = minutes(22);

bool most_members(const Party& party, auto&& fits) {
  return 2 * std::ranges::count_if(party.members, [&](const EntityView* member) { return fits(*member); }) >
         std::ssize(party.members);
}

bool is_engaged(const Party& party) {
  return std::ranges::any_of(party.members, [](const EntityView* member) { return static_cast<bool>(member->target); });
}

bool is_out(const Situation& situation, const Party& party) {
  return most_members(
      party, [&](const EntityView& unit) { return is_attack(situation.dispatcher.errand_of(unit.id).purpose); });
}

/// Halts the head of a long column short of the target, so that it arrives as a crowd. Returns whether it waits.
bool regroup(Situation& situation, Party& party) {
  Party::Intent& intent = party.intent;
  if (!situation.temperament.regroups || party.spread < 8_tiles + crowd_radius(party.members.size())) return false;
  if (situation.now() >= intent.regroup_until + march_between_halts) {
    const EntityView* head = *least(party.members, [&](const EntityView* unit) {
      return -situation.geography.walk_to(tile_at(unit->position)).value_or(0);
    });
    const bool has_won = situation.arsenal.worth(situation.known.met) * 3 < party.worth;
    if (has_won || !within(head->position, *intent.target, halt_distance)) return false;
    intent.halt = head->position;
    intent.regroup_until = situation.now() + longest_halt;
  }
  if (situation.now() >= intent.regroup_until) return false;
  lead(situation, party.members, Purpose::fight, intent.halt);
  return true;
}

}  // namespace

bool has_peaked(const Situation& situation) {
  const auto busy = [](const EntityView& entity) { return entity.order != OrderKind::stop; };
  return situation.known.buildings.empty() ||
         situation.view.economy(*situation.view.seat()).units >= situation.view.setup().unit_cap * 9 / 10 ||
         (situation.now() > minutes(1) && std::ranges::none_of(situation.known.workers, busy) &&
          std::ranges::none_of(situation.known.buildings, busy));
}

i32 with_caution(const Situation& situation, i32 odds) {
  const Tick left = caution_gone - std::clamp(situation.now(), caution_fades, caution_gone);
  return static_cast<i32>(i64{odds} * left / (caution_gone - caution_fades));
}

void Wing::muster(const Situation& situation, std::span<const EntityView* const> available) {
  std::vector<const EntityView*> members;
  std::ranges::copy_if(available, std::back_inserter(members),
                       [&](const EntityView* unit) { return unit->has(trait::flies) == (layer_ == Layer::air); });
  parties_ = form_parties(situation, members, parties_);
}

void Wing::command(Situation& situation, Vec2 rally_point, const Wing& other) {
  rally_point_ = rally_point;
  i64 total_worth = 0;
  for (const Party& party : parties_) total_worth += party.worth;
  const bool must_go = has_peaked(situation) || targets_->empty() || targets_->only_by_air();
  bool any_out = false;
  for (Party& party : parties_) {
    // Reinforcements go in waves rather than one by one.
    const bool is_wave = party.worth * 4 >= total_worth && (party.worth * 7 >= situation.known.army_worth || must_go);
    const bool goes = attacking_ && (is_wave || is_out(situation, party) || situation.known.buildings.empty());
    any_out = any_out || goes;
    if (meet_enemy(situation, party, other)) {
      party.intent.last_headway = situation.now();
    } else if (goes) {
      advance(situation, party);
    } else {
      party.intent.target.reset();
      lead(situation, party.members, Purpose::rally, rally_point_);
    }
  }
  attacking_ = attacking_ && any_out;
}

bool Wing::meet_enemy(Situation& situation, Party& party, const Wing& other) {
  const bool fleeing = most_members(party, [&](const EntityView& unit) {
    const Errand errand = situation.dispatcher.errand_of(unit.id);
    return errand.purpose == Purpose::retreat && situation.now() - errand.given < retreat_time;
  });
  if (fleeing) return true;
  const Vec2 centre = party.intent.centre;
  const Fixed reach = party.spread + contact_reach;
  Skirmish skirmish = skirmish_at(situation, centre, reach);
  if (situation.arsenal.worth(skirmish.enemies) * 6 <= party.worth) return false;
  flanking_.note_fight(situation, skirmish.centre);
  for (const auto* parties : {&std::as_const(parties_), &other.parties_}) {
    for (const Party& near : *parties) {
      if (within(near.intent.centre, centre, reach + near.spread)) skirmish.friends += near.force;
    }
  }

  const bool is_main = &party == main();
  Vec2 refuge = within(centre, rally_point_, reach * 2) ? situation.geography.home() : rally_point_;
  if (situation.known.buildings.empty()) refuge = main()->intent.centre;
  const bool holds = situation.arsenal.odds(skirmish.friends, skirmish.enemies) >=
                     with_caution(situation, situation.temperament.retreat_odds);
  if (holds || within(centre, refuge, reach) || (is_main && has_peaked(situation))) {
    // An attack goes on until it is shot at, and with none under way the enemy must come to the rally point.
    if (attacking_ ? !is_engaged(party) : !within(skirmish.centre, rally_point_, reach)) return false;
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

void Wing::advance(Situation& situation, Party& party) {
  Party::Intent& intent = party.intent;
  const auto target = choose_target(situation, party);
  if (!target) return;
  const bool walking =
      most_members(party, [](const EntityView& unit) { return unit.order != OrderKind::stop && unit.moved != Vec2{}; });
  if (target != intent.target || walking || is_engaged(party)) intent.last_headway = situation.now();
  intent.target = target;
  const bool breaching = most_members(party, [&](const EntityView& unit) {
    return situation.dispatcher.errand_of(unit.id).purpose == Purpose::breach &&
           (unit.order != OrderKind::stop || situation.dispatcher.in_transit(unit.id));
  });
  if (layer_ == Layer::ground && situation.now() - intent.last_headway > stall_time)
    return break_through(situation, party);
  if (breaching || (layer_ == Layer::ground && regroup(situation, party))) return;
  if (!is_out(situation, party) && !situation.known.buildings.empty()) {
    const std::vector<Vec2> waypoints = layer_ == Layer::air ? air_waypoints(situation, intent.centre, *target)
                                                             : flanking_.waypoints(situation, intent.centre, *target);
    if (!waypoints.empty()) return situation.dispatcher.march(party.members, waypoints, *target);
  }
  lead(situation, party.members, Purpose::assault, *target);
}

std::optional<Vec2> Wing::choose_target(Situation& situation, const Party& party) {
  const Party::Intent& intent = party.intent;
  if (targets_->empty()) {
    const bool searching = intent.target && situation.view.visibility(tile_at(*intent.target)) != Visibility::visible;
    return searching ? intent.target : scouting_->claim_place(situation, intent.centre, layer_ == Layer::air);
  }
  // Against an enemy with an army to speak of, a party that sets out joins the main one.
  const bool follows = &party != main() && main()->intent.target && !intent.target &&
                       2 * party.worth < situation.arsenal.worth(situation.known.met);
  return follows ? main()->intent.target : targets_->best_for(party, layer_ == Layer::air);
}

void Wing::break_through(Situation& situation, Party& party) {
  const Knowledge& known = situation.known;
  const Vec2 target = *party.intent.target;
  party.intent.last_headway = situation.now();
  for (const Tile tile : situation.geography.route_to(target)) {
    if (situation.view.visibility(tile) == Visibility::unexplored) {
      // What is in the way has not been seen yet.
      return lead(situation, party.members, Purpose::breach, middle_of(tile));
    }
    for (const auto* list : {&known.obstacles, &known.enemy_buildings}) {
      const auto barrier = std::ranges::find_if(*list, [&](const EntityView& thing) {
        return thing.has(trait::harmable) && situation.footprint(thing).grown(1).contains(tile);
      });
      if (barrier != list->end())
        return lead(situation, party.members, Purpose::breach, barrier->position, barrier->id);
    }
  }
  targets_->note_cut_off(target, situation.now());
  party.intent.target.reset();
}

}  // namespace muster::sim::bot
