muster_find_module(sodium libsodium)

add_library(muster_net STATIC)
add_library(muster::net ALIAS muster_net)
muster_sources(muster_net)
muster_headers(muster_net PRIVATE asio.hpp msgpack.hpp xxhash.h)
target_link_libraries(muster_net PRIVATE fmt::fmt PkgConfig::sodium Threads::Threads)
if(WIN32)
  target_link_libraries(muster_net PRIVATE ws2_32 mswsock iphlpapi)
  # The macros of windows.h must not reach the rest of a batch.
  set_source_files_properties(transport/interfaces_windows.cpp transport/udp_socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
