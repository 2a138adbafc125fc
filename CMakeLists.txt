cmake_minimum_required(VERSION 3.24)
project(vklife VERSION 0.1.0 DESCRIPTION "The Game of Life on the GPU" LANGUAGES CXX)

option(VKLIFE_TESTS "Build the tests" ON)
option(VKLIFE_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${VKLIFE_WERROR}>:-Werror>)
include_directories(${PROJECT_SOURCE_DIR})

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)

add_subdirectory(assets)
add_subdirectory(shaders)
add_subdirectory(sim/model)
add_subdirectory(sim/formats)
add_subdirectory(sim/gpu)
add_subdirectory(sim/engines)

if(VKLIFE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
