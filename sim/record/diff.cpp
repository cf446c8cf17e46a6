#include "sim/record/diff.hpp"

#include <algorithm>

#include "sim/record/columns.hpp"

namespace muster::sim {

std::vector<Difference> diff(const State& a, const State& b, std::size_t limit) {
  std::vector<ColumnBytes> columns_a;
  std::vector<ColumnBytes> columns_b;
  list_columns(a, columns_a);
  list_columns(b, columns_b);
  std::vector<Difference> differences;
  for (std::size_t column = 0; column < columns_a.size(); ++column) {
    const ColumnBytes& in_a = columns_a[column];
    const ColumnBytes& in_b = columns_b[column];
    const auto value = [](const ColumnBytes& in, u32 row) {
      return row < in.rows() ? in.bytes.subspan(row * in.value_size, in.value_size) : std::span<const std::byte>{};
    };
    const auto text = [](const ColumnBytes& in, u32 row) { return row < in.rows() ? in.text(row) : "absent"; };
    for (u32 row = 0; row < std::max(in_a.rows(), in_b.rows()) && differences.size() < limit; ++row) {
      if (std::ranges::equal(value(in_a, row), value(in_b, row))) continue;
      const EntityId entity = in_a.table == "entities" ? (row < in_a.rows() ? a : b).entities.id[row] : EntityId{};
      differences.push_back({in_a.table, in_a.name, row, entity, text(in_a, row), text(in_b, row)});
    }
  }
  return differences;
}

}  // namespace muster::sim
