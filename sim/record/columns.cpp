#include "sim/record/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <functional>

#include "sim/record/value_types.hpp"

namespace muster::sim {
namespace {

/// Five decimals tell any two values apart.
std::string text_of(Fixed value) {
  const i64 size = std::abs(i64{value.raw});
  return fmt::format("{}{}.{:05}", value.raw < 0 ? "-" : "", size / Fixed::one,
                     size % Fixed::one * 100'000 / Fixed::one);
}
std::string text_of(std::integral auto value) { return fmt::to_string(value); }
std::string text_of(Vec2 value) { return fmt::format("({}, {})", text_of(value.x), text_of(value.y)); }
std::string text_of(Step value) { return text_of(value.vec()); }
std::string text_of(Angle value) { return text_of(value.raw); }
std::string text_of(EntityId value) { return text_of(value.raw); }
std::string text_of(TileRect value) {
  return fmt::format("[{}, {}, {}, {}]", value.left, value.top, value.right, value.bottom);
}

template <class Enum>
std::string name_among(Enum value, std::initializer_list<std::string_view> names) {
  const auto index = static_cast<std::size_t>(value);
  return index < names.size() ? std::string{std::data(names)[index]} : text_of(index);
}
std::string text_of(Stance value) { return name_among(value, {"aggressive", "defensive", "hold_fire"}); }
std::string text_of(OrderKind value) {
  return name_among(value, {"stop", "move", "attack_move", "attack", "hold", "patrol", "guard", "gather", "repair",
                            "defend", "produce", "reorder", "research"});
}

template <class Value>
std::string print_value(const std::byte* bytes) {
  Value value;
  std::memcpy(&value, bytes, sizeof value);
  return text_of(value);
}

}  // namespace

void list_columns(const State& state, std::vector<ColumnBytes>& columns) {
  columns.clear();
  for_each_table(state, [&](std::string_view table_name, const auto& table) {
    for_each_column(table, [&]<class Value>(const auto& described, const std::vector<Value>& values) {
      columns.push_back({table_name, described.name, type_name<Value>(), sizeof(Value),
                         std::as_bytes(std::span{values}), print_value<Value>});
    });
  });
}

std::vector<ColumnBytes> columns_of(const State& state) {
  std::vector<ColumnBytes> columns;
  list_columns(state, columns);
  return columns;
}

std::vector<std::span<std::byte>> writable_columns(State& state) {
  std::vector<std::span<std::byte>> columns;
  for (const ColumnBytes& column : columns_of(state))
    columns.emplace_back(const_cast<std::byte*>(column.bytes.data()), column.bytes.size());
  return columns;
}

std::size_t state_bytes(const State& state) {
  std::size_t bytes = 0;
  for_each_table(state, [&](std::string_view, const auto& table) {
    for_each_column(table, [&](const auto&, const auto& values) { bytes += std::span{values}.size_bytes(); });
  });
  return bytes;
}

std::string column_name(std::string_view table, std::string_view column) {
  return table == entities_table ? std::string{column} : fmt::format("{}.{}", table, column);
}

void xor_bytes(std::span<std::byte> bytes, std::span<const std::byte> with) {
  std::ranges::transform(bytes, with, bytes.begin(), std::bit_xor{});
}

std::vector<Field> inspect(const State& state, Row row) {
  std::vector<Field> fields;
  for_each_column(state.entities, [&](const auto& described, const auto& values) {
    fields.push_back({described.name, text_of(values[row])});
  });
  return fields;
}

}  // namespace muster::sim
