#pragma once

#include <string_view>

#include "sim/state/tables.hpp"

namespace muster::sim {

/// What snapshots call the type of a column's values.
template <class Value>
constexpr std::string_view type_name() {
  if constexpr (std::is_enum_v<Value>) {
    return type_name<std::underlying_type_t<Value>>();
  } else if constexpr (std::is_integral_v<Value>) {
    constexpr std::array<std::string_view, 8> names{"u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64"};
    return names[std::countr_zero(sizeof(Value)) + (std::is_signed_v<Value> ? 4 : 0)];
  } else if constexpr (std::is_same_v<Value, EntityId>) {
    return "id";
  } else if constexpr (std::is_same_v<Value, Angle>) {
    return "angle";
  } else if constexpr (std::is_same_v<Value, Step>) {
    return "step";
  } else if constexpr (std::is_same_v<Value, Vec2>) {
    return "vec2";
  } else {
    static_assert(std::is_same_v<Value, TileRect>, "give the new type a name here, and a text in columns.cpp");
    return "rect";
  }
}

}  // namespace muster::sim
