add_library(vklife_model STATIC
  count_notation.cpp
  grid_notation.cpp
  hensel.cpp
  map_notation.cpp
  named_rules.cpp
  notation.cpp
  pattern.cpp
  rule.cpp
  text.cpp
  topology.cpp
)
target_link_libraries(vklife_model PUBLIC fmt::fmt)
