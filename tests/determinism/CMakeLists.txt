# The simulation alone, with nothing to link but the standard library, so that any cross compiler can build it.
cmake_minimum_required(VERSION 4.4)
project(MusterDeterminism LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24)
get_filename_component(root ../.. ABSOLUTE)

# A cross compiler must see these headers and no others of the host.
set(libraries ${CMAKE_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${libraries})
foreach(name fmt toml++ msgpack msgpack.hpp xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${libraries}/${name} SYMBOLIC)
endforeach()

set(rules ${root}/sim/data/standard_rules.toml)
add_custom_command(OUTPUT rules.cc DEPENDS ${rules} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFUNCTION=muster::sim::embedded_rules -DFILES=${rules} -DOUTPUT=rules.cc
          -P ${root}/sim/data/embed.cmake)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/sim/*.cpp)
list(FILTER sources EXCLUDE REGEX "/sim/(bot/|record/compression)")
# For the reason that sim/CMakeLists.txt gives.
set_source_files_properties(${root}/sim/record/packing.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
add_library(sim STATIC ${sources} stored.cpp rules.cc)
target_include_directories(sim PUBLIC ${root})
target_include_directories(sim SYSTEM PUBLIC ${libraries})
target_compile_definitions(sim PUBLIC FMT_HEADER_ONLY MSGPACK_NO_BOOST)
if(CMAKE_CROSSCOMPILING)
  target_compile_definitions(sim PRIVATE XXH_INLINE_ALL)
  target_link_options(sim PUBLIC -static)
else()
  # As in the game, which hashes with the widest vectors that the processor has.
  target_link_libraries(sim PUBLIC xxhash)
endif()

add_executable(play_games play_games.cpp)
target_link_libraries(play_games sim)

file(GLOB bots CONFIGURE_DEPENDS ${root}/sim/bot/*.cpp)
add_executable(record_games EXCLUDE_FROM_ALL record_games.cpp ${root}/tests/sim/arena.cpp ${root}/tests/sim/chaos.cpp ${bots})
target_compile_definitions(record_games PRIVATE MUSTER_SOURCE_DIR="${root}")
target_compile_options(record_games PRIVATE -O1)
target_link_libraries(record_games sim)
