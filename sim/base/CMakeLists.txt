add_library(vklife_base STATIC
  text.cpp
  wording.cpp)
target_link_libraries(vklife_base PUBLIC fmt::fmt PRIVATE utf8proc::utf8proc)
