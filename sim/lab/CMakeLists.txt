add_library(vklife_lab STATIC
  copy_speed.cpp
  experiments.cpp
  findings.cpp
  kernel_check.cpp
  kernel_details.cpp
  lab_job.cpp
  ladder.cpp
  line_diff.cpp
  measurement.cpp
  shader_folder.cpp
  speed_suite.cpp
  timer.cpp
  tuner.cpp
  verifier.cpp
  wrong_cells.cpp)
target_link_libraries(vklife_lab PUBLIC vklife_engines Threads::Threads)
