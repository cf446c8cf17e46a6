#pragma once

#include <functional>
#include <span>

#include "app/editor/model/patch.hpp"

namespace muster::app::editor {

/// Pointers to the areas that it uses, its own first.
template <class Trigger>
auto areas_of(Trigger& trigger) {
  std::vector<decltype(&trigger.area)> areas;
  if (!trigger.area.empty()) areas.push_back(&trigger.area);
  for (auto& action : trigger.actions) {
    if (!action.area.empty()) areas.push_back(&action.area);
  }
  return areas;
}

/// The same for the names of objects.
template <class Trigger>
auto objects_of(Trigger& trigger) {
  std::vector<decltype(&trigger.object)> names;
  if (!trigger.object.empty()) names.push_back(&trigger.object);
  for (auto& action : trigger.actions) {
    if (!action.object.empty()) names.push_back(&action.object);
  }
  return names;
}

/// What a new trigger or action refers to, where its kind needs it.
struct Referents {
  TileRect area;
  std::string type;
  std::string object;
  std::string text;
};

// These set the members that the kind uses, and only those, since no others are saved.
/// Keeps its names and its actions.
sim::Trigger with_kind(const sim::Trigger& trigger, sim::TriggerKind kind, const Referents& referents);
sim::TriggerAction new_action(sim::ActionKind kind, const Referents& referents);

/// Empties the places of those that are `doomed`. One that came after such a trigger comes after what that did.
void drop_triggers(std::span<std::optional<sim::Trigger>> triggers,
                   const std::function<bool(const sim::Trigger&)>& doomed);

}  // namespace muster::app::editor
