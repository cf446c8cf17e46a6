muster_find(tomlplusplus tomlplusplus::tomlplusplus)
muster_find_module(xxhash libxxhash)
muster_find_module(zstd libzstd)

add_library(muster_sim STATIC)
add_library(muster::sim ALIAS muster_sim)
muster_sources(muster_sim)
muster_headers(muster_sim PRIVATE msgpack.hpp)
target_link_libraries(muster_sim PRIVATE fmt::fmt tomlplusplus::tomlplusplus PkgConfig::xxhash PkgConfig::zstd)
muster_embed(muster_sim muster::sim::embedded_rules ${CMAKE_CURRENT_SOURCE_DIR}/data/standard_rules.toml)
# On Windows msgpack brings in windows.h, whose macros take names such as `near`.
set_source_files_properties(record/packing.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
# The loops over every unit rely on the vectoriser, which g++ holds back at -O2.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  file(GLOB hot_sources CONFIGURE_DEPENDS space/*.cpp systems/*.cpp)
  set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()
