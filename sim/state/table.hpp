#pragma once

#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "sim/math/integers.hpp"

namespace muster::sim {

// A table is a struct of equally long vectors, with a `columns()` that describes each. That one description yields
// the checksum, the snapshot, the diff and the inspector.

template <class Table, class Value>
struct Column {
  static_assert(std::has_unique_object_representations_v<Value>, "padding would reach the checksum");

  std::string_view name;
  std::vector<Value> Table::* values;
  Value initial{};
};

template <class Table, class Value>
constexpr Column<Table, Value> column(std::string_view name, std::vector<Value> Table::* values, Value initial = {}) {
  return {name, values, initial};
}

/// Calls `visit(description, values)` for each column.
template <class Table>
constexpr void for_each_column(Table& table, auto&& visit) {
  static_assert(sizeof(Table) == std::tuple_size_v<decltype(Table::columns())> * sizeof(std::vector<u8>),
                "every member of a table must be in its columns()");
  std::apply([&](const auto&... columns) { (visit(columns, table.*columns.values), ...); }, Table::columns());
}

template <class Table>
u32 row_count(const Table& table) {
  return static_cast<u32>((table.*std::get<0>(Table::columns()).values).size());
}

void resize_rows(auto& table, std::size_t rows) {
  for_each_column(table, [&](const auto& described, auto& values) { values.resize(rows, described.initial); });
}

u32 add_row(auto& table) {
  const u32 row = row_count(table);
  resize_rows(table, row + 1);
  return row;
}

void reset_row(auto& table, u32 row) {
  for_each_column(table, [&](const auto& described, auto& values) { values[row] = described.initial; });
}

/// Calls `keep(row)` once for each row in order, and closes up the rows that pass.
void keep_rows(auto& table, auto&& keep) {
  const u32 rows = row_count(table);
  u32 kept = 0;
  for (u32 row = 0; row < rows; ++row) {
    if (!keep(row)) continue;
    if (kept != row) for_each_column(table, [&](const auto&, auto& values) { values[kept] = values[row]; });
    ++kept;
  }
  if (kept != rows) resize_rows(table, kept);
}

}  // namespace muster::sim
