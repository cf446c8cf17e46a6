# For the packages: builds the libraries from the sources that app/package/make has fetched, to be linked statically.
include(ExternalProject)
set(sources ${PROJECT_SOURCE_DIR}/build/bundled/sources)
set(BUILD_SHARED_LIBS OFF)
# Debian's SDL predates both CMake 4 and C23.
set(CMAKE_POLICY_VERSION_MINIMUM 3.13)
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(unity ${CMAKE_UNITY_BUILD})
set(CMAKE_UNITY_BUILD OFF)

# A cross compiler must see these headers and no others of the host.
set(CMAKE_INCLUDE_PATH ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${CMAKE_INCLUDE_PATH})
foreach(name asio asio.hpp CLI glm msgpack msgpack.hpp nlohmann spdlog stb toml++ xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${CMAKE_INCLUDE_PATH}/${name} SYMBOLIC)
endforeach()

# A static library that the rest of the build knows as ALIAS.
function(bundle name alias)
  cmake_parse_arguments(PARSE_ARGV 2 its "" "" "SOURCES;HEADERS;USES")
  file(GLOB files ${its_SOURCES})
  if(files)
    add_library(${name} STATIC ${files})
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${name} SYSTEM ${scope} ${its_HEADERS})
  target_link_libraries(${name} ${scope} ${its_USES})
  add_library(${alias} ALIAS ${name})
endfunction()

# SDL still loads the system's display and sound libraries when it runs.
foreach(part HAPTIC HIDAPI JOYSTICK KMSDRM LIBSAMPLERATE SENSOR SHARED SNDIO TEST VULKAN)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
foreach(part CMD FLAC INSTALL MIDI MOD MP3 OPUS SAMPLES VORBIS)
  set(SDL2MIXER_${part} OFF CACHE BOOL "")
endforeach()
add_subdirectory(${sources}/libsdl2 sdl2 EXCLUDE_FROM_ALL SYSTEM)
add_subdirectory(${sources}/libsdl2-mixer sdl2_mixer EXCLUDE_FROM_ALL SYSTEM)
bundle(sdl2 PkgConfig::sdl2 USES SDL2::SDL2-static)
set(SDL2_MIXER SDL2_mixer)

bundle(fmt fmt::fmt SOURCES ${sources}/fmtlib/src/format.cc HEADERS ${sources}/fmtlib/include)
bundle(spdlog spdlog::spdlog HEADERS ${CMAKE_INCLUDE_PATH} USES fmt)
bundle(toml tomlplusplus::tomlplusplus HEADERS ${CMAKE_INCLUDE_PATH})
bundle(xxhash PkgConfig::xxhash SOURCES ${sources}/xxhash/xxhash.c HEADERS ${sources}/xxhash)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_sources(xxhash PRIVATE ${sources}/xxhash/xxh_x86dispatch.c)
endif()
set(zstd ${sources}/libzstd/lib)
bundle(zstd PkgConfig::zstd SOURCES ${zstd}/common/*.c ${zstd}/compress/*.c ${zstd}/decompress/*.c HEADERS ${zstd})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
bundle(stb PkgConfig::stb SOURCES ${CMAKE_CURRENT_LIST_DIR}/stb.c HEADERS ${CMAKE_INCLUDE_PATH} ${CMAKE_INCLUDE_PATH}/stb)
set(imgui ${sources}/imgui)
bundle(imgui PkgConfig::imgui HEADERS ${imgui} ${imgui}/misc/cpp USES sdl2 ${CMAKE_DL_LIBS}
       SOURCES ${imgui}/*.cpp ${imgui}/misc/cpp/*.cpp ${imgui}/backends/imgui_impl_opengl3.cpp
               ${imgui}/backends/imgui_impl_sdl.cpp ${imgui}/backends/imgui_impl_sdl2.cpp)

set(sodium ${PROJECT_BINARY_DIR}/sodium)
execute_process(COMMAND ${CMAKE_C_COMPILER} -dumpmachine OUTPUT_VARIABLE machine OUTPUT_STRIP_TRAILING_WHITESPACE)
ExternalProject_Add(sodium_build SOURCE_DIR ${sources}/libsodium PREFIX ${sodium} BUILD_BYPRODUCTS ${sodium}/lib/libsodium.a
  CONFIGURE_COMMAND <SOURCE_DIR>/configure --host=${machine} --prefix=${sodium} --disable-shared --disable-ssp
                    CC=${CMAKE_C_COMPILER} CFLAGS=-O2
  BUILD_COMMAND make -C src install INSTALL_COMMAND "" LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON)
file(MAKE_DIRECTORY ${sodium}/include)
bundle(sodium PkgConfig::sodium HEADERS ${sodium}/include USES ${sodium}/lib/libsodium.a)
target_compile_definitions(sodium INTERFACE SODIUM_STATIC)
add_dependencies(sodium sodium_build)

add_link_options(-static-libstdc++ -static-libgcc)
set(CMAKE_UNITY_BUILD ${unity})
set(MUSTER_BUNDLED ON)
