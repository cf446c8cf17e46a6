find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Builds the tests in FOLDER as FOLDER_tests, linked with the libraries that follow.
function(muster_tests folder)
  add_executable(${folder}_tests)
  muster_sources(${folder}_tests ${folder})
  target_link_libraries(${folder}_tests PRIVATE GTest::gmock_main rapidcheck fmt::fmt Threads::Threads ${ARGN})
  target_compile_definitions(${folder}_tests PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests spend their time in the libraries, so optimising them would only slow the build.
  target_compile_options(${folder}_tests PRIVATE -O0)
  # clang reports RapidCheck's use of std::aligned_storage.
  target_compile_options(${folder}_tests PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST
                       PROPERTIES ENVIRONMENT_MODIFICATION "MUSTER_INTERFACE=set:lo" ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

muster_tests(sim muster::sim)
muster_tests(net muster::net)

# Builds fuzz/FOLDER as FOLDER_fuzz, and adds a short seeded run with the arguments that follow as the test Fuzz.FOLDER.
function(muster_fuzzer folder)
  add_executable(${folder}_fuzz)
  muster_sources(${folder}_fuzz fuzz/${folder})
  target_compile_options(${folder}_fuzz PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${folder}_fuzz PRIVATE -fsanitize=fuzzer)
  # It writes its first inputs into a corpus that does not exist, so each run starts from the same ones.
  add_test(NAME Fuzz.${folder} COMMAND sh -c
           "rm -rf ${folder}_corpus && $<TARGET_FILE:${folder}_fuzz> -seed=1 -timeout=20 ${ARGN} ${folder}_corpus")
endfunction()

if(MUSTER_FUZZ)
  target_compile_options(muster_net PRIVATE -fsanitize=fuzzer-no-link)
  muster_fuzzer(net "-runs=20000 -max_len=4096")
  target_link_libraries(net_fuzz PRIVATE muster::net)

  # Only the counters, since tracing every comparison would slow the simulation's tests several times over.
  target_compile_options(muster_sim PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  muster_fuzzer(files "-runs=3000")
  pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
  target_sources(files_fuzz PRIVATE sim/arena.cpp sim/chaos.cpp)
  target_compile_definitions(files_fuzz PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(files_fuzz PRIVATE muster::sim PkgConfig::xxhash)
endif()
if(MUSTER_GAME)
  find_package(nlohmann_json REQUIRED)
  muster_tests(app muster_app nlohmann_json::nlohmann_json)
  target_compile_definitions(app_tests PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>")
  target_sources(app_tests PRIVATE sim/arena.cpp sim/chaos.cpp)
  add_dependencies(app_tests muster)
  # For its window, which gives them an OpenGL context.
  muster_tests(render muster_app)

  add_executable(screenshots bench/screenshots.cpp)
  target_link_libraries(screenshots PRIVATE muster_app fmt::fmt)

  add_test(NAME Package.TheExampleBuildsAgainstTheInstalledLibrary COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/library ${PROJECT_BINARY_DIR})
  foreach(place manual help)
    add_test(NAME ShownCommands.${place} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/shown_commands $<TARGET_FILE:muster> ${place})
    set_tests_properties(ShownCommands.${place} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
  # Only so that the linter reads it.
  add_library(example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/example/hunter.cpp)
  target_link_libraries(example PRIVATE muster::sim)

  find_package(Boost REQUIRED)
  add_executable(paths_bench bench/paths_bench.cpp ${PROJECT_SOURCE_DIR}/app/files/files.cpp
                 ${PROJECT_SOURCE_DIR}/app/files/durable_file.cpp)
  target_link_libraries(paths_bench PRIVATE muster::sim Boost::headers fmt::fmt)
  add_executable(overlaps_bench bench/overlaps_bench.cpp)
  target_link_libraries(overlaps_bench PRIVATE muster::sim fmt::fmt)
endif()
