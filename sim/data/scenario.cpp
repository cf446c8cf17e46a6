#include "sim/data/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "sim/data/error.hpp"
#include "sim/data/toml_value.hpp"

namespace muster::sim {
namespace {

constexpr i32 scenario_format = 1;
constexpr std::size_t max_scenario_orders = 65'536;
constexpr std::size_t max_path_length = 4096;

// In the order of their enums.
constexpr std::array<std::string_view, 9> order_names{"stop",   "move",  "attack_move", "attack", "hold",
                                                      "patrol", "guard", "gather",      "repair"};
constexpr std::array<std::string_view, 3> stance_names{"aggressive", "defensive", "hold_fire"};

/// Runs `load`, and puts the line of `value` before any error.
auto loaded_for(const TomlValue& value, const auto& load) {
  try {
    return load();
  } catch (const DataError& error) {
    value.fail(error.what());
  }
}

std::optional<Stance> read_stance(const TomlValue& value) {
  return value ? std::optional{static_cast<Stance>(value.choice(stance_names))} : std::nullopt;
}

class ScenarioReader {
 public:
  Scenario read(const TomlValue& file, const ScenarioLoader& load) && {
    file.check_format(scenario_format);
    file.allow_keys({"format", "map", "rules", "seed", "army", "order"});
    const std::string map = file["map"].text(max_path_length);
    setup_.map = loaded_for(file["map"], [&] { return load.map(map); });
    const auto rules = file["rules"] ? std::optional{file["rules"].text(max_path_length)} : std::nullopt;
    setup_.rules = loaded_for(file["rules"], [&] { return load.rules(rules); });
    if (file["seed"]) setup_.seed = static_cast<u64>(file["seed"].wide_integer(0, std::numeric_limits<i64>::max()));

    add_seats_up_to(0);
    for (const TomlValue& army : file["army"].items(max_armies)) read_army(army);
    for (const TomlValue& order : file["order"].items(max_scenario_orders)) read_order(order);
    std::ranges::stable_sort(orders_, {}, &ScenarioOrder::tick);
    loaded_for(file["map"], [&] { validate(setup_); });
    return {std::make_shared<const Setup>(std::move(setup_)), std::move(orders_)};
  }

 private:
  void add_seats_up_to(Seat last) {
    for (auto seat = static_cast<Seat>(setup_.seats.size()); seat <= last; ++seat) {
      setup_.seats.push_back({.name = fmt::format("Seat {}", seat), .team = seat, .colour = seat});
    }
  }

  Vec2 read_on_map(const TomlValue& x, const TomlValue& y) const {
    return {x.number({}, Fixed::whole(setup_.map->width)), y.number({}, Fixed::whole(setup_.map->height))};
  }

  Vec2 read_point(const TomlValue& value) const {
    const std::vector<TomlValue> parts = value.tuple({"x", "y"});
    return read_on_map(parts[0], parts[1]);
  }

  Box read_box(const TomlValue& value) const {
    const std::vector<TomlValue> sides = value.tuple({"left", "top", "right", "bottom"});
    const Box box{read_on_map(sides[0], sides[1]), read_on_map(sides[2], sides[3])};
    if (box.min.x > box.max.x || box.min.y > box.max.y) {
      value.fail("`area` ends before it begins; it must be [left, top, right, bottom]");
    }
    return box;
  }

  TypeId read_army_type(const TomlValue& value) const {
    std::vector<std::string_view> names;
    for (const EntityType& type : setup_.rules->types) {
      if (type.category <= Category::building) names.push_back(type.name);
    }
    return *setup_.rules->find_type(names[value.choice(names)]);
  }

  void read_army(const TomlValue& table) {
    table.allow_keys({"seat", "unit", "count", "area", "stance"});
    const Army army{static_cast<Seat>(table["seat"].integer(0, max_seats - 1)), read_army_type(table["unit"]),
                    table["count"].integer(1, max_entities), read_box(table["area"])};
    entities_ += army.count;
    if (entities_ > max_entities) {
      table["count"].fail(fmt::format("the armies together pass the limit of {} entities", max_entities));
    }
    if (table["stance"]) orders_.push_back({.army = setup_.armies.size(), .stance = read_stance(table["stance"])});
    add_seats_up_to(army.seat);
    setup_.armies.push_back(army);
  }

  std::size_t read_army_number(const TomlValue& value) const {
    if (setup_.armies.empty()) value.fail("an order needs an army, and the scenario has none");
    return static_cast<std::size_t>(value.integer(0, static_cast<i32>(setup_.armies.size()) - 1));
  }

  /// One army, or a list of them that moves as one group.
  void read_ordered_armies(const TomlValue& value, ScenarioOrder& timed) const {
    const std::vector<TomlValue> listed = value.is_list() ? value.items(max_armies) : std::vector{value};
    if (listed.empty()) value.fail("`army` must name at least one army");
    timed.army = read_army_number(listed.front());
    for (const TomlValue& item : std::span(listed).subspan(1)) {
      const std::size_t other = read_army_number(item);
      if (setup_.armies[other].seat != setup_.armies[timed.army].seat) item.fail("these armies are of different seats");
      if (other == timed.army || std::ranges::count(timed.with_armies, other) != 0)
        item.fail("an army is listed twice");
      timed.with_armies.push_back(other);
    }
  }

  void read_order(const TomlValue& table) {
    table.allow_keys({"tick", "army", "kind", "to", "line_end", "target", "queued", "together", "stance"});
    ScenarioOrder& timed = orders_.emplace_back();
    timed.tick = static_cast<Tick>(table["tick"].integer(0, std::numeric_limits<i32>::max(), 0));
    read_ordered_armies(table["army"], timed);
    timed.stance = read_stance(table["stance"]);
    if (timed.stance && !table["kind"]) {
      table.allow_keys({"tick", "army", "stance"});
      return;
    }

    Order& order = timed.order.emplace();
    order.kind = static_cast<OrderKind>(table["kind"].choice(order_names));
    order.queued = table["queued"].flag(false);
    order.together = table["together"].flag(false);
    const bool to_place =
        order.kind == OrderKind::move || order.kind == OrderKind::attack_move || order.kind == OrderKind::patrol;
    const bool on_target = !to_place && order.kind != OrderKind::stop && order.kind != OrderKind::hold;
    if (on_target || table["target"]) timed.target_army = read_army_number(table["target"]);
    if (!on_target && table["target"]) table["target"].fail("this kind of order takes no `target`");
    if (to_place || table["to"]) order.to = read_point(table["to"]);
    if (table["line_end"]) order.line_end = read_point(table["line_end"]);
  }

  Setup setup_{.mode = Mode::scenario};
  std::vector<ScenarioOrder> orders_;
  i32 entities_ = 0;
};

}  // namespace

Scenario parse_scenario(std::string_view text, std::string_view source, const ScenarioLoader& load) {
  return ScenarioReader().read(TomlValue::parse(text, source), load);
}

}  // namespace muster::sim
