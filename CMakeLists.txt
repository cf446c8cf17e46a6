cmake_minimum_required(VERSION 4.4)
project(Muster VERSION 0.1.0 DESCRIPTION "A peer-to-peer lockstep real-time strategy game" LANGUAGES C CXX)

option(MUSTER_GAME "Build the game; off leaves the simulation and network libraries" ${PROJECT_IS_TOP_LEVEL})
option(MUSTER_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(MUSTER_FUZZ "Build the fuzzers, which need clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# The cross compiler for Windows is a release behind.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16 AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Muster needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "Put a newer one first on PATH, or name it in CXX, and delete ${PROJECT_BINARY_DIR}.")
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and a file that is scanned for them cannot join a unity build.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# These find a library, unless a parent project or app/package/bundled.cmake has brought its own.
macro(muster_find package target)
  if(NOT TARGET ${target})
    find_package(${package} REQUIRED)
  endif()
endmacro()
macro(muster_find_module name module)
  if(NOT TARGET PkgConfig::${name})
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${module})
  endif()
endmacro()

# Lets TARGET include the headers that follow, of libraries that have nothing to link.
function(muster_headers target scope)
  foreach(header IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER ${header}_DIR folder)
    find_path(${folder} ${header} REQUIRED)
    target_include_directories(${target} SYSTEM ${scope} ${${folder}})
  endforeach()
endfunction()

muster_find(fmt fmt::fmt)

# Gives TARGET every .cpp file below the current folder, or below the folders that follow, and our warnings.
function(muster_sources target)
  set(folders ${ARGN})
  if(NOT folders)
    set(folders .)
  endif()
  list(TRANSFORM folders APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX _posix.cpp$)
  else()
    list(FILTER sources EXCLUDE REGEX _windows.cpp$)
  endif()
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_compile_definitions(${target} PRIVATE MSGPACK_NO_BOOST)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wnon-virtual-dtor
    -Wno-missing-field-initializers
    # g++ reports this for any pimpl in a unity build.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Defines `std::span<const muster::sim::EmbeddedFile> FUNCTION()` in TARGET, holding the files that follow.
function(muster_embed target function)
  string(MAKE_C_IDENTIFIER ${function} stem)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${stem}.cc)
  set(script ${PROJECT_SOURCE_DIR}/sim/data/embed.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${script} ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DFILES=${ARGN}" -DOUTPUT=${output} -P ${script})
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -w SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Generated headers hang on this target, so that the linter can have them without a build.
add_custom_target(muster_generated)

add_subdirectory(sim)
add_subdirectory(net)
if(MUSTER_GAME)
  add_subdirectory(render)
  add_subdirectory(app)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(app/package)
endif()
if(MUSTER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
