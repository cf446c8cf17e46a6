#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/record/checksum.hpp"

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

  /// The field alone if it is an entity's, otherwise `TABLE.FIELD`.
  std::string name() const;
  /// Such as "health of entity 8388608 (seat 0, row 0): 120 against 119".
  std::string text() const;
};

/// The first `limit` values that differ, column by column. Those of entities come first, since the other tables
/// mostly follow from them.
std::vector<Difference> diff(const State& a, const State& b, std::size_t limit);
/// The same within some rows, which may be any.
std::vector<Difference> diff(const State& a, const State& b, std::span<const RowRange> within, std::size_t limit);

bool same_state(const State& a, const State& b);

/// Leaves zeros wherever `state` equals `base`, so that its snapshot is tiny. Doing it again undoes it.
void xor_state(State& state, const State& base);

}  // namespace muster::sim
