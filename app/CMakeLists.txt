find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
# Its headers lie beside those of SDL, and its pkg-config flags would redefine _XOPEN_SOURCE.
find_library(SDL2_MIXER SDL2_mixer REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
find_path(NOTO_FONTS NotoSans-Regular.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/noto noto google-noto REQUIRED)

# All but main(), so that tests can link it.
add_library(muster_app STATIC)
muster_sources(muster_app audio bench cli desync files hud input match overlay scenes settings text)
target_link_libraries(muster_app PUBLIC muster::sim muster::net PRIVATE fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json
                                                            Threads::Threads)
target_link_libraries(muster_app PUBLIC muster::render PkgConfig::imgui PkgConfig::sdl2)
muster_embed(muster_app muster::app::embedded_fonts ${NOTO_FONTS}/NotoSans-Regular.ttf ${NOTO_FONTS}/NotoSans-Bold.ttf)
file(GLOB english CONFIGURE_DEPENDS text/en/*.toml)
muster_embed(muster_app muster::app::embedded_english ${english})
file(GLOB german CONFIGURE_DEPENDS text/de/*.toml)
muster_embed(muster_app muster::app::embedded_german ${german})
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
target_link_libraries(muster_app PRIVATE PkgConfig::stb ${SDL2_MIXER})
file(GLOB shipped_maps CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/*.toml)
muster_embed(muster_app muster::app::embedded_maps ${shipped_maps})
target_compile_definitions(muster_app PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
set_source_files_properties(desync/finding.cpp PROPERTIES COMPILE_DEFINITIONS
                            MUSTER_PLATFORM="${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}")
# Declaring options runs once, and optimising CLI11 would double the time that these take to build.
set_source_files_properties(cli/bench_commands.cpp cli/command_line.cpp cli/match_commands.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(muster main.cpp)
target_link_libraries(muster PRIVATE muster_app)
set_target_properties(muster PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
