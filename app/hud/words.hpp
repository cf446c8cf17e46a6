#pragma once

#include <string>
#include <string_view>

#include "sim/player_view.hpp"

// The interface's words for the simulation's things.
namespace muster::app {

/// A name from the rules, such as "anti_air", as "Anti air".
std::string display_name(std::string_view name);
std::string seat_name(const sim::Setup& setup, sim::Seat seat);
/// As minutes and seconds.
std::string clock_text(sim::Tick tick);
std::string_view refusal_text(sim::Refusal refusal);

struct Caption {
  std::string_view name;
  /// One of the atlas's pictures.
  std::string_view symbol;
  std::string_view help;
};

const Caption& caption_of(sim::OrderKind kind);
const Caption& caption_of(sim::Stance stance);
const Caption& caption_of(sim::Stat stat);

/// A line for each thing worth knowing about a type, with the upgrades of `seat`.
std::vector<std::string> facts_about(const sim::PlayerView& view, sim::Seat seat, sim::TypeId type);

}  // namespace muster::app
