#include <span>

#include "sim/data/embedded.hpp"
#include "sim/data/rules.hpp"

namespace muster::sim {

std::span<const EmbeddedFile> embedded_rules();

std::string_view standard_rules_text() { return embedded_rules().front().bytes; }

}  // namespace muster::sim
