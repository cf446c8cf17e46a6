#pragma once

#include <fstream>
#include <sstream>
#include <string>

namespace muster::sim {

/// Empty if it cannot be read.
inline std::string whole_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace muster::sim
