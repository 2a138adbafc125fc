add_library(vklife_lab STATIC
  experiments.cpp
  findings.cpp
  kernel_details.cpp
  lab_job.cpp
  measurement.cpp
  shader_folder.cpp
  speed_suite.cpp
  timer.cpp
  tuner.cpp
  verifier.cpp)
target_link_libraries(vklife_lab PUBLIC vklife_engines Threads::Threads)
