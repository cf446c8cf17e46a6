#include "app/editor/model/triggers.hpp"

#include <map>

namespace muster::app::editor {

sim::Trigger with_kind(const sim::Trigger& trigger, sim::TriggerKind kind, const Referents& referents) {
  using enum sim::TriggerKind;
  sim::Trigger made{.when = kind, .actions = trigger.actions, .name = trigger.name, .after = trigger.after};
  if (kind == time) made.at = 60 * sim::ticks_per_second;
  if (kind == entered) made.area = referents.area;
  if (kind == destroyed) made.object = referents.object;
  if (kind == owns) made.type = referents.type;
  if (kind == owns || kind == mined) made.amount = kind == owns ? 1 : 1000;
  return made;
}

sim::TriggerAction new_action(sim::ActionKind kind, const Referents& referents) {
  using enum sim::ActionKind;
  switch (kind) {
    case spawn: return {.kind = kind, .type = referents.type, .area = referents.area, .amount = 5};
    case message: return {.kind = kind, .text = referents.text};
    case reveal: return {.kind = kind, .area = referents.area, .duration = 10 * sim::ticks_per_second};
    case grant: return {.kind = kind, .amount = 100};
    case damage: return {.kind = kind, .area = referents.area, .amount = 10};
    case remove: return {.kind = kind, .object = referents.object};
    case goal: return {.kind = kind, .text = referents.text, .area = referents.area};
    case win: break;
  }
  return {.kind = kind};
}

void drop_triggers(std::span<std::optional<sim::Trigger>> triggers,
                   const std::function<bool(const sim::Trigger&)>& doomed) {
  std::map<std::string, std::string> came_after;
  for (std::optional<sim::Trigger>& trigger : triggers) {
    if (!trigger) continue;
    if (const auto gone = came_after.find(trigger->after); gone != came_after.end()) trigger->after = gone->second;
    if (!doomed(*trigger)) continue;
    if (!trigger->name.empty()) came_after[trigger->name] = trigger->after;
    trigger.reset();
  }
}

}  // namespace muster::app::editor
