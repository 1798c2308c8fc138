cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

if(GRUNDY_URL)
  include(FetchContent)
  FetchContent_Declare(grundy GIT_REPOSITORY ${GRUNDY_URL} GIT_TAG main)
  FetchContent_MakeAvailable(grundy)
else()
  find_package(grundy 0.1 REQUIRED)
endif()

add_executable(own_game own_game.cpp)
target_link_libraries(own_game PRIVATE grundy::grundy)
