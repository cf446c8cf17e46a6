pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

add_library(muster_net STATIC)
add_library(muster::net ALIAS muster_net)
muster_sources(muster_net)
target_link_libraries(muster_net PRIVATE fmt::fmt msgpackc-cxx PkgConfig::sodium Threads::Threads)
