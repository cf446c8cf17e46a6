#pragma once

#include <cstdint>
#include <stdexcept>

namespace muster::sim {

/// A file or message that cannot be used. The text names the cause, after `file:line: ` where there is one.
class DataError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// In a file that a person wrote, an unknown key is a slip. In one that a replay embeds, it is from another version.
enum class UnknownKeys : std::uint8_t { refuse, ignore };

}  // namespace muster::sim
