#include "sim/data/map_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "sim/data/text.hpp"
#include "sim/data/toml_value.hpp"

namespace muster::sim {
namespace {

/// Each check returns the cause of a fault, or empty text.
class FaultFinder {
 public:
  FaultFinder(const Map& map, const Rules* rules) : map_(map), rules_(rules) {}

  std::string in_whole() const {
    if (std::min(map_.width, map_.height) < 1 || std::max(map_.width, map_.height) > max_map_side) {
      return fmt::format("each side must be from 1 to {} tiles", max_map_side);
    }
    if (std::ssize(map_.terrain) != std::ptrdiff_t{map_.width} * map_.height) return "the terrain does not fill it";
    if (map_.starts.size() > max_seats) return fmt::format("it may have at most {} starts", max_seats);
    if (map_.objects.size() > max_map_objects) return fmt::format("it may have at most {} objects", max_map_objects);
    if (map_.triggers.size() > max_triggers) return fmt::format("it may have at most {} triggers", max_triggers);
    return first_of({bad_text("the name", map_.name, max_title_length),
                     bad_text("the author", map_.author, max_title_length),
                     bad_text("the description", map_.description, max_description_length)});
  }

  std::string in_start(const Tile& start) const {
    if (std::ranges::count(map_.starts, start) > 1) return fmt::format("two starts are at [{}, {}]", start.x, start.y);
    return off_map("the start", start);
  }

  std::string in_object(const MapObject& object) {
    std::string cause =
        first_of({off_map("the object", object.at), bad_text("a name", object.name), bad_type_name(object.type)});
    if (!cause.empty()) return cause;
    if (object.seat > neutral_seat) return unknown_seat();
    if (object.ore && (*object.ore < 1 || *object.ore > max_amount)) return bad_amount(max_amount);
    if (!object.name.empty() && !names_.insert(object.name).second) {
      return fmt::format("two objects are called {}", excerpt(object.name));
    }
    if (rules_ == nullptr) return {};

    const std::optional<TypeId> id = rules_->find_type(object.type);
    if (!id) return unknown_type(object.type);
    const EntityType& type = rules_->types[*id];
    const bool can_be_owned = type.category == Category::unit || type.category == Category::building;
    if (!can_be_owned && object.seat != neutral_seat) return "only a unit or a building can have a seat";
    if (object.ore && type.category != Category::deposit) return "only a deposit can hold ore";
    return bad_area(tiles_under(object, type));
  }

  /// Call after `in_object` for every object.
  std::string in_trigger(const Trigger& trigger) {
    if (trigger.actions.size() > max_trigger_actions) {
      return fmt::format("a trigger may have at most {} actions", max_trigger_actions);
    }
    actions_ += trigger.actions.size();
    if (actions_ > max_map_actions) return fmt::format("a map may have at most {} actions", max_map_actions);
    if (std::max(trigger.at, trigger.repeat) > Tick{max_trigger_time}) return too_long();
    if (trigger.by >= max_seats) return unknown_seat();
    if (std::string cause = bad_text("a name", trigger.name); !cause.empty()) return cause;
    if (!trigger.after.empty() && !trigger_names_.contains(trigger.after))
      return "no earlier trigger is called " + excerpt(trigger.after);
    if (!trigger.name.empty() && !trigger_names_.insert(trigger.name).second)
      return fmt::format("two triggers are called {}", excerpt(trigger.name));
    const bool counts = trigger.when == TriggerKind::owns || trigger.when == TriggerKind::mined;
    if (trigger.amount < (counts ? 1 : 0) || trigger.amount > max_amount) return bad_amount(max_amount);
    if (trigger.when == TriggerKind::owns) return bad_type(trigger.type);
    if (trigger.when == TriggerKind::entered) return bad_area(trigger.area);
    if (trigger.when == TriggerKind::destroyed) return unknown_object(trigger.object);
    return {};
  }

  std::string in_action(const TriggerAction& action) const {
    if (action.seat >= max_seats) return unknown_seat();
    if (action.duration > Tick{max_trigger_time}) return too_long();
    const i32 most = action.kind == ActionKind::spawn ? max_spawn_count : max_amount;
    const bool counts =
        action.kind == ActionKind::spawn || action.kind == ActionKind::grant || action.kind == ActionKind::damage;
    if (action.amount < (counts ? 1 : 0) || action.amount > most) return bad_amount(most);
    if (action.kind == ActionKind::reveal && action.duration == 0) return "a reveal must last some time";
    if (action.kind == ActionKind::remove) return unknown_object(action.object);
    const bool has_area = action.kind == ActionKind::spawn || action.kind == ActionKind::reveal ||
                          action.kind == ActionKind::damage || action.kind == ActionKind::goal;
    return first_of({action.kind == ActionKind::spawn ? bad_type(action.type) : "",
                     bad_text("a text", action.text, max_message_length), has_area ? bad_area(action.area) : ""});
  }

 private:
  static std::string first_of(std::initializer_list<std::string> causes) {
    const auto* const cause = std::ranges::find_if(causes, [](const std::string& text) { return !text.empty(); });
    return cause == causes.end() ? "" : *cause;
  }

  static std::string bad_text(std::string_view what, std::string_view text, std::size_t longest = max_name_length) {
    if (text.size() > longest) return fmt::format("{} may be at most {} bytes long", what, longest);
    return is_utf8(text) ? "" : fmt::format("{} must be UTF-8 text, not {}", what, excerpt(text));
  }

  static std::string bad_type_name(std::string_view type) {
    return type.empty() ? "the type is missing" : bad_text("a type's name", type);
  }

  std::string bad_type(std::string_view type) const {
    return rules_ != nullptr && !rules_->find_type(type) ? unknown_type(type) : bad_type_name(type);
  }

  static std::string unknown_seat() { return fmt::format("a seat must be from 0 to {}", max_seats - 1); }
  static std::string bad_amount(i32 most) { return fmt::format("the amount must be from 1 to {}", most); }
  static std::string unknown_type(std::string_view type) { return "the rules have no type called " + excerpt(type); }
  static std::string too_long() {
    return fmt::format("a time may be at most {} seconds", max_trigger_time / ticks_per_second);
  }

  std::string unknown_object(std::string_view name) const {
    return names_.contains(name) ? "" : "no object is called " + excerpt(name);
  }

  std::string off_map(std::string_view what, Tile tile) const {
    if (map_.bounds().contains(tile)) return {};
    return fmt::format("{} at [{}, {}] is off the map, which is {} by {}", what, tile.x, tile.y, map_.width,
                       map_.height);
  }

  std::string bad_area(const TileRect& area) const {
    if (!area.empty() && area.clipped_to(map_.bounds()) == area) return {};
    return fmt::format("the area [{}, {}, {}, {}] {}", area.left, area.top, area.right, area.bottom,
                       area.empty() ? "is empty: it is left, top, right, bottom" : "reaches off the map");
  }

  const Map& map_;
  const Rules* rules_;
  std::set<std::string_view> names_;
  std::set<std::string_view> trigger_names_;
  std::size_t actions_ = 0;
};

template <class Item>
std::optional<MapFault> first_fault(MapFault::Part part, const std::vector<Item>& items, const auto& check) {
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (std::string cause = check(items[index]); !cause.empty()) return MapFault{part, index, {}, std::move(cause)};
  }
  return {};
}

}  // namespace

std::string MapFault::text() const {
  constexpr std::array<std::string_view, 4> part_names{"", "start", "object", "trigger"};
  if (part == Part::whole) return cause;
  const std::string within = action ? fmt::format(", action {}", *action) : "";
  return fmt::format("{} {}{}: {}", part_names[static_cast<u8>(part)], index, within, cause);
}

std::optional<MapFault> find_fault(const Map& map, const Rules* rules) {
  using Part = MapFault::Part;
  FaultFinder finder(map, rules);
  if (std::string cause = finder.in_whole(); !cause.empty()) return MapFault{.cause = std::move(cause)};

  auto fault = first_fault(Part::start, map.starts, [&](Tile start) { return finder.in_start(start); });
  if (!fault) fault = first_fault(Part::object, map.objects, [&](const auto& one) { return finder.in_object(one); });
  if (!fault) fault = first_fault(Part::trigger, map.triggers, [&](const auto& one) { return finder.in_trigger(one); });
  for (std::size_t trigger = 0; !fault && trigger < map.triggers.size(); ++trigger) {
    const auto in_action = first_fault(Part::trigger, map.triggers[trigger].actions,
                                       [&](const TriggerAction& action) { return finder.in_action(action); });
    if (in_action) fault = MapFault{Part::trigger, trigger, in_action->index, in_action->cause};
  }
  return fault;
}

TileRect base_tiles(const Rules& rules, Tile start) {
  const i32 side = rules.types[rules.start_building].footprint;
  return TileRect::square(start - Tile{side / 2, side / 2}, side);
}

}  // namespace muster::sim
