#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>

namespace muster::app {

enum class ExitStatus : std::uint8_t { success = 0, check_failed = 1, bad_input = 2, network_failure = 3 };

/// Ends the program with a message and that status. Any other exception counts as `bad_input`.
class CommandError : public std::runtime_error {
 public:
  CommandError(ExitStatus status, const std::string& message) : std::runtime_error(message), status_(status) {}

  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

/// What every command takes, before or after its name.
struct GlobalOptions {
  std::filesystem::path data_dir;
  /// Confines every socket to this interface, unless it is empty.
  std::string interface_name;
  bool json = false;
};

/// The body of a command, with its own options bound.
using Action = std::function<ExitStatus(const GlobalOptions&)>;

}  // namespace muster::app
