#include "app/hud/words.hpp"

#include <fmt/format.h>

#include "render/geometry.hpp"

namespace muster::app {
namespace {

std::string decimal_text(float value) {
  std::string text = fmt::format("{:.1f}", value);
  if (text.ends_with('0')) return text.substr(0, text.size() - 2);
  return text.replace(text.size() - 2, 1, tr("common.decimal_mark"));
}

/// Maps are written in English, and the string table translates the sentences that it knows.
std::string map_text(const std::string& english) {
  for (const auto& [key, text] : strings_of(Language::english)) {
    if ((key.starts_with("map.") || key.starts_with("style.")) && text == english) return tr(key);
  }
  return english;
}

}  // namespace

std::string display_name(std::string_view name) {
  std::string text{name};
  if (const std::string* known = find_text("rules." + text)) return *known;
  std::ranges::replace(text, '_', ' ');
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

std::string description_of(const sim::EntityType& type) {
  const std::string* known = find_text("rules." + type.name + "_help");
  return known != nullptr ? *known : "";
}

std::string seat_name(const sim::Setup& setup, sim::Seat seat) {
  if (seat >= setup.seats.size()) return tr("game.neutral");
  return setup.seats[seat].name.empty() ? tr("game.seat", seat) : setup.seats[seat].name;
}

std::string team_name(sim::Team team) { return tr("game.team", team + 1); }

const std::string& bot_level_name(sim::BotLevel level) {
  return tr(std::array{"game.easy", "game.normal", "game.hard", "game.passive"}[static_cast<sim::u8>(level)]);
}

std::string map_name(const sim::Map& map) {
  // A generated map's name ends in its seed.
  const std::size_t words = map.name.find_last_not_of(" 0123456789") + 1;
  return map_text(map.name.substr(0, words)) + map.name.substr(words);
}

std::string map_title(const sim::Map& map) { return tr("game.map_title", map_name(map), map.starts.size()); }
std::string map_description(const sim::Map& map) { return map_text(map.description); }

std::string map_message(const std::string& text, const Bindings& keys) {
  std::string message = map_text(text);
  for (int index = 0; index < static_cast<int>(action_count) && message.contains('{'); ++index) {
    const KeyAction action = KeyAction{} + index;
    const std::string placeholder = '{' + action_name(action) + '}';
    for (std::size_t at = 0; (at = message.find(placeholder)) != std::string::npos;)
      message.replace(at, placeholder.size(), keys.label(action));
  }
  return message;
}

std::string clock_text(sim::Tick tick) {
  const sim::Tick seconds = tick / sim::ticks_per_second;
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string count_text(sim::i64 count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{}{}{:03}", count_text(count / 1000), tr("common.thousands_mark"), count % 1000);
}

std::string action_title(KeyAction action) {
  const std::string name = action_name(action);
  if (action < KeyAction::first_card_slot) return tr("action." + name);
  const std::size_t split = name.find('_');
  return tr("action." + name.substr(0, split), name.substr(split + 1));
}

const std::string& refusal_text(sim::Refusal refusal) {
  switch (refusal) {
    case sim::Refusal::none:
    case sim::Refusal::invalid: break;
    case sim::Refusal::unseen_target: return tr("refusal.unseen_target");
    case sim::Refusal::no_ore: return tr("refusal.no_ore");
    case sim::Refusal::missing_need: return tr("refusal.missing_need");
    case sim::Refusal::already_researched: return tr("refusal.already_researched");
    case sim::Refusal::queue_full: return tr("refusal.queue_full");
    case sim::Refusal::unit_cap: return tr("refusal.unit_cap");
    case sim::Refusal::entity_limit: return tr("refusal.entity_limit");
    case sim::Refusal::unexplored: return tr("refusal.unexplored");
    case sim::Refusal::blocked_ground: return tr("refusal.blocked_ground");
    case sim::Refusal::near_deposit: return tr("refusal.near_deposit");
    case sim::Refusal::unreachable: return tr("refusal.unreachable");
    case sim::Refusal::exit_blocked: return tr("refusal.exit_blocked");
  }
  return tr("refusal.invalid");
}

const Caption& caption_of(sim::OrderKind kind) {
  static constexpr auto captions = std::to_array<Caption>({
      {"card.stop", "card.stop_help", "symbol_stop"},
      {"card.move", "card.move_help", "symbol_move"},
      {"card.attack_move", "card.attack_move_help", "symbol_attack_move"},
      {"card.attack", "card.attack_help", "symbol_attack"},
      {"card.hold", "card.hold_help", "symbol_hold"},
      {"card.patrol", "card.patrol_help", "symbol_patrol"},
      {"card.guard", "card.guard_help", "symbol_guard"},
      {"card.gather", "card.gather_help", "symbol_gather"},
      {"card.repair", "card.repair_help", "symbol_repair"},
  });
  // What the simulation orders by itself is shown as an attack.
  return captions[static_cast<sim::u8>(kind <= sim::last_player_order ? kind : sim::OrderKind::attack)];
}

const Caption& caption_of(sim::Stance stance) {
  static constexpr auto captions = std::to_array<Caption>({
      {"card.aggressive", "card.aggressive_help", "symbol_aggressive"},
      {"card.defensive", "card.defensive_help", "symbol_defensive"},
      {"card.hold_fire", "card.hold_fire_help", "symbol_hold_fire"},
  });
  return captions[static_cast<sim::u8>(stance)];
}

const Caption& caption_of(sim::Stat stat) {
  static constexpr auto captions = std::to_array<Caption>({
      {"game.damage", "game.damage_help", "symbol_aggressive"},
      {"game.range", "game.range_help", "symbol_attack"},
      {"game.speed", "game.speed_help", "symbol_speed"},
      {"game.sight", "game.sight_help", "symbol_sight"},
      {"game.toughness", "game.toughness_help", "symbol_guard"},
      {"game.cargo", "game.cargo_help", "symbol_gather"},
  });
  return captions[static_cast<sim::u8>(stat)];
}

std::vector<Figure> figures_of(const sim::PlayerView& view, sim::Seat seat, sim::TypeId type) {
  using enum sim::Stat;
  const sim::EntityType& kind = view.rules().types[type];
  const sim::Stats& stats = view.stats(seat, type);
  std::vector<Figure> figures;
  const auto add = [&](const Caption& caption, float value) { figures.push_back({caption, decimal_text(value)}); };
  if (kind.weapon) {
    add(caption_of(damage),
        static_cast<float>(stats.damage) * sim::ticks_per_second / static_cast<float>(kind.weapon->reload));
    add(caption_of(range), render::to_float(stats.range));
  }
  if (kind.worker) add(caption_of(carry), static_cast<float>(stats.carry));
  if (kind.category == sim::Category::unit)
    add(caption_of(speed), render::to_float(stats.speed) * sim::ticks_per_second);
  if (kind.sight > sim::Fixed{}) add(caption_of(sight), render::to_float(stats.sight));
  if (kind.power != 0)
    figures.push_back({{"game.power", "game.power_help", "symbol_power"}, fmt::format("{:+}", kind.power)});
  if (kind.miners > 0) add({"game.miners", "game.miners_help", "symbol_units"}, static_cast<float>(kind.miners));
  return figures;
}

std::string combat_summary(const sim::Rules& rules, const sim::EntityType& type) {
  std::vector<std::string> parts;
  if (type.category == sim::Category::unit) {
    const std::string& armour = rules.armour_kinds[type.armour];
    const std::string* known = find_text("rules." + armour + "_armour");
    parts.push_back(tr("game.armour", known != nullptr ? *known : armour));
  }
  if (const std::optional<sim::Weapon>& weapon = type.weapon) {
    parts.push_back(tr(!weapon->hits_air     ? "game.hits_ground"
                       : weapon->hits_ground ? "game.hits_both"
                                             : "game.hits_air"));
    if (weapon->splash > sim::Fixed{}) parts.push_back(tr("game.splash"));
  }
  return fmt::format("{}", fmt::join(parts, "  ·  "));
}

}  // namespace muster::app
