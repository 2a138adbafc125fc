add_library(vklife_gallery STATIC
  scenes.cpp
  starts.cpp
  surprise.cpp)
target_link_libraries(vklife_gallery PUBLIC vklife_session PRIVATE vklife_patterns)
