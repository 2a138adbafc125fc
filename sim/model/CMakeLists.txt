add_library(vklife_model STATIC
  count_notation.cpp
  grid_notation.cpp
  hensel.cpp
  map_notation.cpp
  named_rules.cpp
  notation.cpp
  orientation.cpp
  pattern.cpp
  rule.cpp
  summary.cpp
  text.cpp
  topology.cpp
  view.cpp
  wording.cpp
)
target_link_libraries(vklife_model PUBLIC fmt::fmt)
target_link_libraries(vklife_model PRIVATE PkgConfig::utf8proc)
