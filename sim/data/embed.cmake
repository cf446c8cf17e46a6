# Run by muster_embed: writes OUTPUT, which defines FUNCTION to return the contents of FILES.
string(REGEX MATCH "^(.*)::([a-z_]+)$" _ ${FUNCTION})
set(scope ${CMAKE_MATCH_1})
set(function ${CMAKE_MATCH_2})
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SIZE ${path} size)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <span>
#include \"sim/data/embedded.hpp\"
namespace ${scope} {
std::span<const muster::sim::EmbeddedFile> ${function}() {
  static constexpr muster::sim::EmbeddedFile files[]{
${entries}  };
  return files;
}
}
")
