cmake_minimum_required(VERSION 3.22)
project(first_player_wins LANGUAGES CXX)

find_package(winproof 1 REQUIRED)

add_executable(first-player-wins main.cpp)
target_link_libraries(first-player-wins PRIVATE winproof::winproof)
