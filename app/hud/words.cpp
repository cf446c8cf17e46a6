#include "app/hud/words.hpp"

#include <fmt/format.h>

#include "render/geometry.hpp"

namespace muster::app {
namespace {

std::string weapon_facts(const sim::Rules& rules, const sim::Weapon& weapon, const sim::Stats& stats) {
  const std::string_view reach = !weapon.hits_air ? "ground" : weapon.hits_ground ? "ground and air" : "air";
  return fmt::format("{} {} damage every {:.1f} s{}, range {:.2g}, hits {}", stats.damage,
                     rules.damage_kinds[weapon.kind].name, static_cast<float>(weapon.reload) / sim::ticks_per_second,
                     weapon.splash > sim::Fixed{} ? " with splash" : "", render::to_float(stats.range), reach);
}

}  // namespace

std::string display_name(std::string_view name) {
  std::string text{name};
  std::ranges::replace(text, '_', ' ');
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

std::string seat_name(const sim::Setup& setup, sim::Seat seat) {
  if (seat >= setup.seats.size()) return "Neutral";
  return setup.seats[seat].name.empty() ? fmt::format("Seat {}", seat) : setup.seats[seat].name;
}

std::string clock_text(sim::Tick tick) {
  const sim::Tick seconds = tick / sim::ticks_per_second;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string_view refusal_text(sim::Refusal refusal) {
  switch (refusal) {
    case sim::Refusal::none: break;
    case sim::Refusal::invalid: return "Nothing selected can do that there";
    case sim::Refusal::unseen_target: return "That target is out of sight";
    case sim::Refusal::no_ore: return "Not enough ore";
    case sim::Refusal::missing_need: return "Another building or upgrade must come first";
    case sim::Refusal::already_researched: return "Already researched or under way";
    case sim::Refusal::queue_full: return "The queue is full";
    case sim::Refusal::unit_cap: return "The unit cap is reached";
    case sim::Refusal::entity_limit: return "The match cannot hold any more";
    case sim::Refusal::unexplored: return "That ground is unexplored";
    case sim::Refusal::blocked_ground: return "The ground is blocked";
    case sim::Refusal::near_deposit: return "Too close to ore";
    case sim::Refusal::unreachable: return "There is no way there";
    case sim::Refusal::exit_blocked: return "A building's exit is blocked";
  }
  return {};
}

const Caption& caption_of(sim::OrderKind kind) {
  static constexpr auto captions = std::to_array<Caption>({
      {"Stop", "symbol_stop", "Drops all orders."},
      {"Move", "symbol_move",
       "Goes there without stopping to fight. Drag to form a line; hold Ctrl to arrive together."},
      {"Attack-move", "symbol_attack_move", "Goes there, fighting whatever it meets. Drag to form a line."},
      {"Attack", "symbol_attack", "Attacks one enemy or obstacle."},
      {"Hold", "symbol_hold", "Stands its ground, and shoots what comes in range."},
      {"Patrol", "symbol_patrol", "Goes back and forth, fighting whatever it meets."},
      {"Guard", "symbol_guard", "Follows a friend and defends it."},
      {"Gather", "symbol_gather", "Mines a deposit, and hauls the ore to the nearest depot."},
      {"Repair", "symbol_repair", "Mends a friend, or helps to build a site."},
  });
  // What the simulation orders by itself is shown as an attack.
  return captions[static_cast<sim::u8>(kind <= sim::last_player_order ? kind : sim::OrderKind::attack)];
}

const Caption& caption_of(sim::Stance stance) {
  static constexpr auto captions = std::to_array<Caption>({
      {"Aggressive", "symbol_aggressive", "Chases the enemies it sees."},
      {"Defensive", "symbol_defensive", "Chases a short way, then returns."},
      {"Hold fire", "symbol_hold_fire", "Attacks only when told to."},
  });
  return captions[static_cast<sim::u8>(stance)];
}

const Caption& caption_of(sim::Stat stat) {
  static constexpr auto captions = std::to_array<Caption>({
      {"damage", "symbol_aggressive"},
      {"range", "symbol_attack"},
      {"speed", "symbol_speed"},
      {"sight", "symbol_sight"},
      {"toughness", "symbol_guard"},
      {"cargo", "symbol_gather"},
  });
  return captions[static_cast<sim::u8>(stat)];
}

std::vector<std::string> facts_about(const sim::PlayerView& view, sim::Seat seat, sim::TypeId type) {
  const sim::Rules& rules = view.rules();
  const sim::EntityType& kind = rules.types[type];
  const sim::Stats& stats = view.stats(seat, type);
  std::vector<std::string> facts;
  if (kind.weapon) facts.push_back(weapon_facts(rules, *kind.weapon, stats));
  if (kind.worker) facts.push_back(fmt::format("Builds, repairs, and hauls {} ore a trip", stats.carry));
  if (kind.category == sim::Category::unit) {
    facts.push_back(fmt::format("{} armour, speed {:.1f}", display_name(rules.armour_kinds[kind.armour]),
                                render::to_float(stats.speed) * sim::ticks_per_second));
  } else if (!kind.makes.empty()) {
    std::vector<std::string> wares(kind.makes.size());
    std::ranges::transform(kind.makes, wares.begin(),
                           [&](sim::TypeId made) { return display_name(rules.types[made].name); });
    facts.push_back(fmt::format("Makes: {}", fmt::join(wares, ", ")));
  }
  if (!kind.researches.empty()) facts.emplace_back("Researches upgrades");
  if (kind.depot) facts.emplace_back("Workers deliver ore here");
  if (kind.power != 0)
    facts.push_back(fmt::format("{} {} power", kind.power > 0 ? "Supplies" : "Draws", std::abs(kind.power)));
  if (kind.miners > 0) facts.push_back(fmt::format("{} workers can mine it at once", kind.miners));
  if (kind.category == sim::Category::obstacle) facts.emplace_back("Blocks the way until it is shot away");
  return facts;
}

}  // namespace muster::app
