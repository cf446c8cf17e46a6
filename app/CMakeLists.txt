muster_find(spdlog spdlog::spdlog)
muster_find_module(sdl2 sdl2)
muster_find_module(imgui imgui)
# Its headers lie beside those of SDL, and its pkg-config flags would redefine _XOPEN_SOURCE.
find_library(SDL2_MIXER SDL2_mixer REQUIRED)
find_path(PLAY_FONTS Play-Regular.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/play play REQUIRED)
find_file(CJK_FONT wqy-microhei.ttc PATHS /usr/share/fonts PATH_SUFFIXES truetype/wqy wqy-microhei REQUIRED)

# All but main(), so that tests can link it.
add_library(muster_app STATIC)
muster_sources(muster_app audio bench cli desync editor files hud input lan log match overlay prediction replay scenes settings text)
muster_headers(muster_app PRIVATE asio.hpp CLI/CLI.hpp nlohmann/json.hpp)
target_link_libraries(muster_app PUBLIC muster::sim muster::net muster::render PkgConfig::imgui PkgConfig::sdl2
                      PRIVATE fmt::fmt spdlog::spdlog PkgConfig::stb PkgConfig::xxhash ${SDL2_MIXER} Threads::Threads)
muster_embed(muster_app muster::app::embedded_fonts ${PLAY_FONTS}/Play-Regular.ttf ${PLAY_FONTS}/Play-Bold.ttf ${CJK_FONT})
file(GLOB window_drawings CONFIGURE_DEPENDS hud/art/*.svg)
foreach(drawing IN LISTS window_drawings)
  cmake_path(GET drawing STEM name)
  add_custom_command(OUTPUT ${name}.png DEPENDS ${drawing} COMMAND ${RSVG_CONVERT} --output ${name}.png ${drawing} VERBATIM)
  list(APPEND window_art ${CMAKE_CURRENT_BINARY_DIR}/${name}.png)
endforeach()
muster_embed(muster_app muster::app::embedded_window_art ${window_art})
file(GLOB english CONFIGURE_DEPENDS text/en/*.toml)
muster_embed(muster_app muster::app::embedded_english ${english})
file(GLOB german CONFIGURE_DEPENDS text/de/*.toml)
muster_embed(muster_app muster::app::embedded_german ${german})
file(GLOB shipped_maps CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/*.toml)
muster_embed(muster_app muster::app::embedded_maps ${shipped_maps})
file(GLOB lessons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/lessons/*.toml)
muster_embed(muster_app muster::app::embedded_lessons ${lessons})
target_compile_definitions(muster_app PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
set_source_files_properties(desync/finding.cpp PROPERTIES COMPILE_DEFINITIONS
                            MUSTER_PLATFORM="${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}")
# Declaring options runs once, and optimising CLI11 would double the time that these take to build.
set_source_files_properties(cli/bench_commands.cpp cli/command_line.cpp cli/match_commands.cpp PROPERTIES COMPILE_OPTIONS -O0)
if(WIN32)
  # The macros of windows.h must not reach the rest of a batch.
  set_source_files_properties(bench/studio.cpp files/durable_file.cpp log/log.cpp match/thread_executor.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

add_executable(muster main.cpp)
target_link_libraries(muster PRIVATE muster_app)
set_target_properties(muster PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
