#include "app/desync/finding.hpp"

#include <fmt/core.h>

namespace muster::app {
namespace {

constexpr std::string_view compiler_name =
#if defined(__clang__)
    "clang " __clang_version__;
#else
    "g++ " __VERSION__;
#endif

constexpr std::string_view library_name =
#if defined(_LIBCPP_VERSION)
    "libc++";
#else
    "libstdc++";
#endif

}  // namespace

DesyncDetail Finding::detail() const {
  DesyncDetail detail{desync, phase};
  if (!states) return detail;
  detail.agreed_columns = sim::column_checksums(states->agreed);
  detail.odd_columns = sim::column_checksums(states->odd);
  for (const sim::Difference& first : states->differences(1)) {
    detail.agreed_value = first.a;
    detail.odd_value = first.b;
    const std::vector<sim::Vec2>& positions = states->agreed.entities.position;
    if (first.entity && first.row < positions.size()) detail.place = positions[first.row];
  }
  return detail;
}

std::string build_text() {
  return fmt::format("Muster {}, simulation {}, {}, {}, {}", MUSTER_VERSION, sim::simulation_version, compiler_name,
                     library_name, MUSTER_PLATFORM);
}

}  // namespace muster::app
