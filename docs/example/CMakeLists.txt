cmake_minimum_required(VERSION 3.25)
project(HunterBot LANGUAGES CXX)

find_package(Muster 0.1 REQUIRED)
add_executable(hunter hunter.cpp)
target_link_libraries(hunter PRIVATE muster::sim)
