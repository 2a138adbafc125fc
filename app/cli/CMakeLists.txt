add_library(vklife_cli STATIC
  bench.cpp
  bench_report.cpp
  devices.cpp
  frames_suite.cpp
  headless.cpp
  headless_outputs.cpp
  headless_pictures.cpp
  headless_report.cpp
  headless_run.cpp
  options.cpp
  population_file.cpp
  startup.cpp
  terminal.cpp
  values.cpp)
target_link_libraries(vklife_cli
  PUBLIC vklife_editor
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(vklife_cli PUBLIC VKLIFE_VERSION="${PROJECT_VERSION}")
