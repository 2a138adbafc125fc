add_library(vklife_storage STATIC
  autosave_file.cpp
  folders.cpp
  settings_file.cpp
  shader_cache.cpp
  stored_file.cpp
  tuning_file.cpp)
target_link_libraries(vklife_storage PUBLIC vklife_engines vklife_formats vklife_os)
