add_library(vklife_launch STATIC
  headless_run.cpp
  search_setup.cpp
  startup.cpp
  values.cpp)
target_link_libraries(vklife_launch PUBLIC vklife_gallery vklife_session vklife_storage)
