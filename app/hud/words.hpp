#pragma once

#include <string>
#include <string_view>

#include "app/input/actions.hpp"
#include "app/text/text.hpp"
#include "sim/player_view.hpp"

// The interface's words for the simulation's things, in the player's language. A name from someone else's rules or
// map is shown as it is written.
namespace muster::app {

/// A name from the rules, such as anti_air.
std::string display_name(std::string_view name);
/// What a type is good for. Empty if the string table does not know it.
std::string description_of(const sim::EntityType& type);
std::string seat_name(const sim::Setup& setup, sim::Seat seat);
/// Counted from 1.
std::string team_name(sim::Team team);
const std::string& bot_level_name(sim::BotLevel level);
std::string map_name(const sim::Map& map);
/// With its number of starts.
std::string map_title(const sim::Map& map);
std::string map_description(const sim::Map& map);
/// The text of a map's trigger, with the label of its key in place of each action's name in braces.
std::string map_message(const std::string& text, const Bindings& keys);
/// As minutes and seconds, with hours once there are any.
std::string clock_text(sim::Tick tick);
/// With its thousands set apart.
std::string count_text(sim::i64 count);
std::string action_title(KeyAction action);
const std::string& refusal_text(sim::Refusal refusal);

struct Caption {
  // Keys of the string table.
  std::string_view name_key;
  std::string_view help_key;
  /// One of the atlas's pictures.
  std::string_view symbol;

  const std::string& name() const { return tr(name_key); }
  const std::string& help() const { return tr(help_key); }
};

const Caption& caption_of(sim::OrderKind kind);
const Caption& caption_of(sim::Stance stance);
const Caption& caption_of(sim::Stat stat);

/// A number that describes a type.
struct Figure {
  Caption caption;
  std::string value;
};

/// With the upgrades of `seat`.
std::vector<Figure> figures_of(const sim::PlayerView& view, sim::Seat seat, sim::TypeId type);
/// A unit's armour, and what a weapon can hit.
std::string combat_summary(const sim::Rules& rules, const sim::EntityType& type);

}  // namespace muster::app
