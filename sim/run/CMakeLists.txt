add_library(vklife_run STATIC
  findings.cpp
  lab.cpp
  measurement.cpp
  pacing.cpp
  runner.cpp
  shader_folder.cpp
  simulation.cpp
  speed_suite.cpp
  tuner.cpp)
target_link_libraries(vklife_run PUBLIC vklife_engines Threads::Threads)
