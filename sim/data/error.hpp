#pragma once

#include <stdexcept>

namespace muster::sim {

/// A file or message that cannot be used. The text names the cause, after `file:line: ` where there is one.
class DataError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace muster::sim
