#include "sim/data/map.hpp"

#include <fmt/format.h>

#include <array>

#include "sim/data/map_faults.hpp"
#include "sim/data/terrain_rows.hpp"
#include "sim/data/toml_value.hpp"

namespace muster::sim {
namespace {

constexpr i32 map_format = 1;
/// Half as many again as the most objects, triggers and actions come to.
constexpr std::size_t max_map_values = 250'000;

constexpr std::array<TerrainLetter, terrain_kinds> map_alphabet{{{'.', Terrain::grass},
                                                                 {'d', Terrain::dirt},
                                                                 {'s', Terrain::sand},
                                                                 {'r', Terrain::rock},
                                                                 {'W', Terrain::water},
                                                                 {'C', Terrain::cliff},
                                                                 {'F', Terrain::forest}}};

// In the order of their enums.
constexpr std::array<std::string_view, 5> trigger_names{"time", "entered", "destroyed", "owns", "mined"};
constexpr std::array<std::string_view, 8> action_names{"spawn",  "message", "reveal", "grant",
                                                       "damage", "remove",  "win",    "goal"};

/// Reading and writing both follow these, so they cannot drift apart.
std::vector<std::string_view> keys_of(TriggerKind kind) {
  switch (kind) {
    case TriggerKind::time: return {"name", "after", "when", "at", "repeat", "actions"};
    case TriggerKind::entered: return {"name", "after", "when", "area", "by", "repeat", "actions"};
    case TriggerKind::owns: return {"name", "after", "when", "type", "amount", "by", "repeat", "actions"};
    case TriggerKind::mined: return {"name", "after", "when", "amount", "by", "repeat", "actions"};
    case TriggerKind::destroyed: break;
  }
  return {"name", "after", "when", "object", "actions"};
}

std::vector<std::string_view> keys_of(ActionKind kind) {
  switch (kind) {
    case ActionKind::spawn: return {"do", "type", "amount", "area", "seat"};
    case ActionKind::message: return {"do", "text", "seat"};
    case ActionKind::reveal: return {"do", "area", "duration", "seat"};
    case ActionKind::grant: return {"do", "amount", "seat"};
    case ActionKind::damage: return {"do", "amount", "area"};
    case ActionKind::remove: return {"do", "object"};
    case ActionKind::goal: return {"do", "text", "area", "seat"};
    case ActionKind::win: break;
  }
  return {"do", "seat"};
}

/// Any that fits: `find_fault` has the better words for one that is off the map.
i32 read_coordinate(const TomlValue& value) { return value.integer(-max_amount, max_amount); }

Tile read_tile(const TomlValue& value) {
  const std::vector<TomlValue> parts = value.tuple({"x", "y"});
  return {read_coordinate(parts[0]), read_coordinate(parts[1])};
}

TileRect read_tile_area(const TomlValue& value) {
  const std::vector<TomlValue> sides = value.tuple({"left", "top", "right", "bottom"});
  return {read_coordinate(sides[0]), read_coordinate(sides[1]), read_coordinate(sides[2]), read_coordinate(sides[3])};
}

std::optional<Seat> read_optional_seat(const TomlValue& value) {
  return value ? std::optional{static_cast<Seat>(value.integer(0, max_seats - 1))} : std::nullopt;
}

MapObject read_object(const TomlValue& table) {
  table.allow_keys({"type", "at", "seat", "ore", "name"});
  MapObject object{table["type"].name(), read_tile(table["at"]),
                   read_optional_seat(table["seat"]).value_or(neutral_seat)};
  if (table["ore"]) object.ore = table["ore"].integer(1, max_amount);
  if (table["name"]) object.name = table["name"].name();
  return object;
}

TriggerAction read_action(const TomlValue& table) {
  TriggerAction action{.kind = static_cast<ActionKind>(table["do"].choice(action_names))};
  table.allow_keys(keys_of(action.kind));
  for (const std::string_view key : keys_of(action.kind)) {
    const TomlValue value = table[key];
    if (key == "seat") action.seat = read_optional_seat(value);
    if (key == "type") action.type = value.name();
    if (key == "text") action.text = value.text(max_message_length);
    if (key == "object") action.object = value.name();
    if (key == "area") action.area = read_tile_area(value);
    if (key == "amount") action.amount = value.integer(1, max_amount);
    if (key == "duration") action.duration = value.ticks(1, max_trigger_time);
  }
  return action;
}

Trigger read_trigger(const TomlValue& table) {
  Trigger trigger{.when = static_cast<TriggerKind>(table["when"].choice(trigger_names))};
  table.allow_keys(keys_of(trigger.when));
  for (const std::string_view key : keys_of(trigger.when)) {
    const TomlValue value = table[key];
    if (key == "name" && value) trigger.name = value.name();
    if (key == "after" && value) trigger.after = value.name();
    if (key == "type") trigger.type = value.name();
    if (key == "amount") trigger.amount = value.integer(1, max_amount);
    if (key == "at") trigger.at = value.ticks(0, max_trigger_time);
    if (key == "area") trigger.area = read_tile_area(value);
    if (key == "object") trigger.object = value.name();
    if (key == "by") trigger.by = read_optional_seat(value);
    if (key == "repeat") trigger.repeat = value.ticks(0, max_trigger_time, 0);
  }
  for (const TomlValue& action : table["actions"].items(max_trigger_actions)) {
    trigger.actions.push_back(read_action(action));
  }
  return trigger;
}

TomlValue place_of(const MapFault& fault, const TomlValue& file) {
  switch (fault.part) {
    case MapFault::Part::whole: return file;
    case MapFault::Part::start: return file["starts"].items(max_seats)[fault.index];
    case MapFault::Part::object: return file["objects"].items(max_map_objects)[fault.index];
    case MapFault::Part::trigger: break;
  }
  const TomlValue trigger = file["trigger"].items(max_triggers)[fault.index];
  return fault.action ? trigger["actions"].items(max_trigger_actions)[*fault.action] : trigger;
}

std::string tile_text(Tile tile) { return fmt::format("[{}, {}]", tile.x, tile.y); }

std::string area_text(const TileRect& area) {
  return fmt::format("[{}, {}, {}, {}]", area.left, area.top, area.right, area.bottom);
}

std::string object_text(const MapObject& object) {
  std::string text = fmt::format("{{ type = {}, at = {}", toml_string(object.type), tile_text(object.at));
  if (object.seat != neutral_seat) text += fmt::format(", seat = {}", object.seat);
  if (object.ore) text += fmt::format(", ore = {}", *object.ore);
  if (!object.name.empty()) text += ", name = " + toml_string(object.name);
  return text + " }";
}

std::string action_text(const TriggerAction& action) {
  std::string text = "{ do = " + toml_string(action_names[static_cast<u8>(action.kind)]);
  for (const std::string_view key : keys_of(action.kind)) {
    const auto add = [&](const auto& value) { text += fmt::format(", {} = {}", key, value); };
    if (key == "seat" && action.seat) add(*action.seat);
    if (key == "type") add(toml_string(action.type));
    if (key == "text") add(toml_string(action.text));
    if (key == "object") add(toml_string(action.object));
    if (key == "area") add(area_text(action.area));
    if (key == "amount") add(action.amount);
    if (key == "duration") add(toml_seconds(action.duration));
  }
  return text + " }";
}

/// An item a line, so that a change to one is a change to one line.
template <class Item>
std::string list_text(const std::vector<Item>& items, const auto& item_text) {
  std::string text;
  for (const Item& item : items) text += fmt::format("  {},\n", item_text(item));
  return items.empty() ? "[]" : fmt::format("[\n{}]", text);
}

std::string trigger_text(const Trigger& trigger) {
  std::string text = "[[trigger]]\n";
  for (const std::string_view key : keys_of(trigger.when)) {
    const auto add = [&](const auto& value) { text += fmt::format("{} = {}\n", key, value); };
    if (key == "when") add(toml_string(trigger_names[static_cast<u8>(trigger.when)]));
    if (key == "name" && !trigger.name.empty()) add(toml_string(trigger.name));
    if (key == "after" && !trigger.after.empty()) add(toml_string(trigger.after));
    if (key == "type") add(toml_string(trigger.type));
    if (key == "amount") add(trigger.amount);
    if (key == "at") add(toml_seconds(trigger.at));
    if (key == "area") add(area_text(trigger.area));
    if (key == "object") add(toml_string(trigger.object));
    if (key == "by" && trigger.by) add(*trigger.by);
    if (key == "repeat" && trigger.repeat != 0) add(toml_seconds(trigger.repeat));
    if (key == "actions") add(list_text(trigger.actions, action_text));
  }
  return text;
}

}  // namespace

Map parse_map(std::string_view text, std::string_view source, UnknownKeys unknown_keys) {
  const TomlValue file = TomlValue::parse(text, source, unknown_keys, max_map_values);
  file.check_format(map_format);
  file.allow_keys(
      {"format", "name", "author", "description", "width", "height", "starts", "objects", "terrain", "trigger"});

  Map map;
  map.name = file["name"].text(max_title_length, "");
  map.author = file["author"].text(max_title_length, "");
  map.description = file["description"].text(max_description_length, "");
  map.width = file["width"].integer(1, max_map_side);
  map.height = file["height"].integer(1, max_map_side);
  LineReader rows = file["terrain"].lines();
  read_terrain_rows(rows, map_alphabet, map);
  for (const TomlValue& start : file["starts"].items(max_seats)) map.starts.push_back(read_tile(start));
  for (const TomlValue& object : file["objects"].items(max_map_objects)) map.objects.push_back(read_object(object));
  for (const TomlValue& trigger : file["trigger"].items(max_triggers)) map.triggers.push_back(read_trigger(trigger));

  if (const std::optional<MapFault> fault = find_fault(map)) place_of(*fault, file).fail(fault->cause);
  return map;
}

std::string write_map(const Map& map) {
  std::string text = fmt::format("format = {}\nname = {}\n", map_format, toml_string(map.name));
  if (!map.author.empty()) text += fmt::format("author = {}\n", toml_string(map.author));
  if (!map.description.empty()) text += fmt::format("description = {}\n", toml_string(map.description));
  text += fmt::format("width = {}\nheight = {}\n\nstarts = {}\n\nobjects = {}\n\n", map.width, map.height,
                      list_text(map.starts, tile_text), list_text(map.objects, object_text));
  text += "# Open: . grass, d dirt, s sand, r rock. Blocked: W water, C cliff, F forest.\n";
  text += fmt::format("terrain = '''\n{}'''\n", write_terrain_rows(map, map_alphabet));
  for (const Trigger& trigger : map.triggers) text += "\n" + trigger_text(trigger);
  return text;
}

}  // namespace muster::sim
