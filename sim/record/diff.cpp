#include "sim/record/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace muster::sim {
namespace {

std::span<const std::byte> value_at(const ColumnBytes& in, u32 row) {
  return row < in.rows() ? in.bytes.subspan(row * in.value_size, in.value_size) : std::span<const std::byte>{};
}

std::string text_at(const ColumnBytes& in, u32 row) { return row < in.rows() ? in.text(row) : "absent"; }

}  // namespace

std::string Difference::name() const { return column_name(table, field); }

std::string Difference::text() const {
  const std::string place = table == entities_table
                                ? fmt::format("entity {} (seat {}, row {})", entity.raw, entity.seat(), row)
                                : fmt::format("row {}", row);
  return fmt::format("{} of {}: {} against {}", name(), place, a, b);
}

std::vector<Difference> diff(const State& a, const State& b, std::size_t limit) {
  std::vector<RowRange> everything(columns_of(a).size());
  for (u32 column = 0; RowRange& range : everything) range = {column++, 0, no_row};
  return diff(a, b, everything, limit);
}

std::vector<Difference> diff(const State& a, const State& b, std::span<const RowRange> within, std::size_t limit) {
  const std::vector<ColumnBytes> columns_a = columns_of(a);
  const std::vector<ColumnBytes> columns_b = columns_of(b);
  std::vector<Difference> differences;
  for (const bool of_entities : {true, false}) {
    for (const RowRange& range : within) {
      if (range.column >= columns_a.size()) continue;
      const ColumnBytes& in_a = columns_a[range.column];
      const ColumnBytes& in_b = columns_b[range.column];
      if ((in_a.table == entities_table) != of_entities) continue;
      const std::size_t end = std::min<std::size_t>(range.end, std::max(in_a.rows(), in_b.rows()));
      for (u32 row = range.first; row < end && differences.size() < limit; ++row) {
        if (std::ranges::equal(value_at(in_a, row), value_at(in_b, row))) continue;
        const EntityId entity = of_entities ? (row < in_a.rows() ? a : b).entities.id[row] : EntityId{};
        differences.push_back({in_a.table, in_a.name, row, entity, text_at(in_a, row), text_at(in_b, row)});
      }
    }
  }
  return differences;
}

bool same_state(const State& a, const State& b) {
  return std::ranges::equal(columns_of(a), columns_of(b), [](const ColumnBytes& in_a, const ColumnBytes& in_b) {
    const std::size_t size = in_a.bytes.size();
    return size == in_b.bytes.size() && (size == 0 || std::memcmp(in_a.bytes.data(), in_b.bytes.data(), size) == 0);
  });
}

void xor_state(State& state, const State& base) {
  const std::vector<std::span<std::byte>> columns = writable_columns(state);
  for (std::size_t index = 0; const ColumnBytes& column : columns_of(base)) xor_bytes(columns[index++], column.bytes);
}

}  // namespace muster::sim
