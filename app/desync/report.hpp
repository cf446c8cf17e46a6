#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/desync/finding.hpp"
#include "sim/data/setup.hpp"

namespace muster::app {

// A desync report is text for a person, a zero byte, and then data for `muster diff`: the format, the replay, and each
// finding's two states.

inline constexpr sim::u32 report_format = 1;

/// Such as "Desync at tick 450 on seat 1 (Ann), in health of entity 77. Healed with the majority's state."
std::string describe(const Desync& desync, const sim::Setup& setup);

std::string report_text(const Settlement& settlement, const sim::Setup& setup);
std::string pack_report(const Settlement& settlement, const sim::Setup& setup, std::span<const sim::u8> replay);

struct Report {
  struct Case {
    sim::Tick tick = 0;
    /// The odd state is that of the report's writer.
    bool local = false;
    StatePair states;
  };

  /// Empty if none was recorded.
  std::vector<sim::u8> replay;
  /// The findings whose states are known.
  std::vector<Case> cases;
};

bool is_report(std::string_view file);
/// `source` names the file in errors. Throws `sim::DataError`.
Report read_report(std::string_view file, std::string_view source);

}  // namespace muster::app
