cmake_minimum_required(VERSION 3.22)
project(best_openings LANGUAGES CXX)

find_package(winproof 1 REQUIRED)

add_executable(best-openings main.cpp)
target_link_libraries(best-openings PRIVATE winproof::solve)
