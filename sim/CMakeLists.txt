find_package(tomlplusplus REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

add_library(muster_sim STATIC)
add_library(muster::sim ALIAS muster_sim)
muster_sources(muster_sim)
target_link_libraries(muster_sim PRIVATE fmt::fmt tomlplusplus::tomlplusplus msgpackc-cxx PkgConfig::xxhash
                                         PkgConfig::zstd)
muster_embed(muster_sim muster::sim::embedded_rules ${CMAKE_CURRENT_SOURCE_DIR}/data/standard_rules.toml)
# The loops over every unit rely on the vectoriser, which g++ 12 holds back at -O2.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  file(GLOB hot_sources CONFIGURE_DEPENDS space/*.cpp systems/*.cpp)
  set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()
