#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/tables.hpp"

namespace muster::sim {

/// A column with its type erased.
struct ColumnBytes {
  std::string_view table;
  std::string_view name;
  std::string_view type;
  std::size_t value_size = 0;
  std::span<const std::byte> bytes;
  std::string (*print)(const std::byte* value) = nullptr;

  std::size_t rows() const { return bytes.size() / value_size; }
  std::string text(std::size_t row) const { return print(&bytes[row * value_size]); }
};

/// Fills `columns` with every column of `state`, always in the same order.
void list_columns(const State& state, std::vector<ColumnBytes>& columns);

std::vector<ColumnBytes> columns_of(const State& state);
/// In the same order.
std::vector<std::span<std::byte>> writable_columns(State& state);

std::size_t state_bytes(const State& state);

inline constexpr std::string_view entities_table = "entities";
/// As reports spell it: an entity's column alone, and any other as `TABLE.COLUMN`.
std::string column_name(std::string_view table, std::string_view column);

/// As far as both reach.
void xor_bytes(std::span<std::byte> bytes, std::span<const std::byte> with);

struct Field {
  std::string_view name;
  std::string value;
};

/// Every column of one entity, for an inspector.
std::vector<Field> inspect(const State& state, Row row);

}  // namespace muster::sim
