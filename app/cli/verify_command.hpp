#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "app/cli/command.hpp"

namespace muster::app {

struct VerifyOptions {
  std::filesystem::path replay;
  std::uint32_t threads = 1;
  std::optional<std::filesystem::path> checksums;
};

ExitStatus verify_replay(const VerifyOptions& options, const GlobalOptions& global);

}  // namespace muster::app
