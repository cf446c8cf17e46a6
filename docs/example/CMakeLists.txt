cmake_minimum_required(VERSION 4.4)
project(HunterBot LANGUAGES CXX)

find_package(Muster 0.1 REQUIRED)
add_executable(hunter hunter.cpp)
target_link_libraries(hunter PRIVATE muster::sim)
