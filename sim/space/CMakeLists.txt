add_library(vklife_space STATIC
  fitted_grid.cpp
  orientation.cpp
  pattern.cpp
  speed.cpp
  state_array.cpp
  summary.cpp
  topology.cpp
  view.cpp)
target_link_libraries(vklife_space PUBLIC vklife_base)
