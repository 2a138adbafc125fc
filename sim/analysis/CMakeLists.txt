add_library(vklife_analysis STATIC
  confirmation.cpp
  identify.cpp
  identity.cpp
  lookahead.cpp
  population_csv.cpp
  population_log.cpp
  portrait.cpp
  repeat_watch.cpp
  same_cells.cpp
  saved_state.cpp
  seen_states.cpp
  shape_key.cpp)
target_link_libraries(vklife_analysis PUBLIC vklife_census vklife_engines)
