add_library(vklife_cli STATIC
  bench.cpp
  bench_report.cpp
  devices.cpp
  frames_suite.cpp
  headless.cpp
  headless_outputs.cpp
  headless_pictures.cpp
  headless_report.cpp
  options.cpp
  population_file.cpp
  terminal.cpp)
target_link_libraries(vklife_cli
  PUBLIC vklife_editor vklife_launch
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(vklife_cli PUBLIC VKLIFE_VERSION="${PROJECT_VERSION}")
