#pragma once

#include <string_view>

namespace muster::sim {

/// A file that the build put into the program; see `muster_embed` in the top CMakeLists.txt.
struct EmbeddedFile {
  /// Without its folder.
  std::string_view name;
  std::string_view bytes;
};

}  // namespace muster::sim
