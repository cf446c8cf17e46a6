#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/state/tables.hpp"

namespace muster::sim {

struct Difference {
  std::string_view table;
  std::string_view field;
  u32 row = 0;
  /// Set for the entities' table.
  EntityId entity;
  /// "absent" where that state has fewer rows.
  std::string a;
  std::string b;
};

/// The first `limit` values that differ, column by column.
std::vector<Difference> diff(const State& a, const State& b, std::size_t limit);

}  // namespace muster::sim
