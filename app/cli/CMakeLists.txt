add_library(vklife_cli STATIC
  bench.cpp
  devices.cpp
  headless.cpp
  options.cpp
  startup.cpp
  terminal.cpp
  values.cpp)
target_link_libraries(vklife_cli
  PUBLIC vklife_run vklife_formats vklife_render
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(vklife_cli PUBLIC VKLIFE_VERSION="${PROJECT_VERSION}")
