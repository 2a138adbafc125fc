add_library(vklife_rules STATIC
  count_notation.cpp
  grid_notation.cpp
  hensel.cpp
  map_notation.cpp
  named_rules.cpp
  notation.cpp
  rule.cpp)
target_link_libraries(vklife_rules PUBLIC vklife_space)
