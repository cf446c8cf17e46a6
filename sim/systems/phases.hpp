#pragma once

#include <span>

#include "sim/systems/context.hpp"

namespace muster::sim {

// The phases of a tick. `Simulation::step` gives their order.

void apply_commands(Context& context, std::span<const SeatCommand> commands);
/// Chooses targets, turns weapons and fires them.
void aim_and_fire(Context& context);
/// Applies the shots just fired and those that land.
void deal_damage(Context& context);
/// Chooses the point that each walker steers for.
void navigate(Context& context);
/// Searches for those who asked, a party at a time, within each seat's budget.
void find_routes(Context& context);
/// Turns goals into intended steps, and moves on to the next order.
void steer(Context& context);
/// Works out what units that touch do to each other.
void collide(Context& context);
/// Takes the steps, as far as other units and walls allow.
void move_units(Context& context);
/// Lists workers and buildings for the next three phases, and balances power.
void take_stock(Context& context);
void gather_ore(Context& context);
void build_and_repair(Context& context);
void produce(Context& context);
void run_triggers(Context& context);
void remove_doomed(Context& context);
void judge_defeat(Context& context);
void rebuild_tree(Context& context);
void update_fog(Context& context);
void record_history(Context& context);

}  // namespace muster::sim
