#pragma once

// The one header that brings in the JSON library, which is slow to compile: include it only where a report is printed.
#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <optional>

namespace muster::app {

using Json = nlohmann::ordered_json;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// As one line of standard output.
inline void print_json(const Json& json) {
  fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace muster::app
