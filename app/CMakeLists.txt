find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# All but main(), so that tests can link it.
add_library(muster_app STATIC)
muster_sources(muster_app match)
target_link_libraries(muster_app PUBLIC muster::sim PRIVATE fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json
                                                            Threads::Threads)
