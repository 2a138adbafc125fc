add_library(vklife_session STATIC
  checkpoints.cpp
  edit.cpp
  edit_keeper.cpp
  frames.cpp
  history.cpp
  initial_state.cpp
  pacer.cpp
  runner.cpp
  simulation.cpp
  simulation_recovery.cpp
  simulation_travel.cpp
  universe.cpp)
target_link_libraries(vklife_session PUBLIC vklife_analysis vklife_formats vklife_lab)
