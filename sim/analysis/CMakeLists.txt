add_library(vklife_analysis STATIC
  identify.cpp
  identity.cpp
  population_csv.cpp
  population_log.cpp
  repeat_watch.cpp
  same_cells.cpp
  seen_states.cpp
  shape_key.cpp)
target_link_libraries(vklife_analysis PUBLIC vklife_engines)
