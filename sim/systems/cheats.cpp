#include "sim/systems/cheats.hpp"

#include "sim/data/map_faults.hpp"
#include "sim/systems/triggers.hpp"

namespace muster::sim {
namespace {

/// A cheat can do only what a map's trigger could.
std::optional<TriggerAction> action_for(const World& world, const Cheat& cheat) {
  const TileRect map = world.map().bounds();
  const auto around = [&](i32 reach) { return TileRect::square(tile_at(cheat.at), 1).grown(reach).clipped_to(map); };
  if (cheat.amount < 1 || cheat.amount > max_amount || !map.contains(tile_at(cheat.at))) return std::nullopt;
  switch (cheat.kind) {
    case CheatKind::ore: return TriggerAction{.kind = ActionKind::grant, .amount = cheat.amount};
    case CheatKind::spawn: {
      if (cheat.type >= world.rules().types.size() || cheat.amount > max_spawn_count) break;
      const EntityType& type = world.rules().types[cheat.type];
      const auto abreast = static_cast<i32>(square_root(static_cast<u64>(cheat.amount - 1))) + 1;
      return TriggerAction{.kind = ActionKind::spawn,
                           .type = type.name,
                           .area = around(abreast * (type.radius * 2).ceil() / 2),
                           .amount = cheat.amount};
    }
    case CheatKind::destroy:
      return TriggerAction{.kind = ActionKind::damage, .area = around(cheat.amount), .amount = max_amount};
    case CheatKind::reveal:
      return TriggerAction{.kind = ActionKind::reveal,
                           .area = map,
                           .duration = static_cast<Tick>(std::min(cheat.amount * ticks_per_second, max_trigger_time))};
    case CheatKind::win: return TriggerAction{.kind = ActionKind::win};
  }
  return std::nullopt;
}

}  // namespace

Refusal apply_cheat(Context& context, const Cheat& cheat) {
  if (!context.world.setup->cheats || cheat.seat >= context.world.seat_count()) return Refusal::invalid;
  const std::optional<TriggerAction> action = action_for(context.world, cheat);
  if (!action) return Refusal::invalid;
  perform_action(context, *action, 0, cheat.seat);
  return Refusal::none;
}

}  // namespace muster::sim
