add_library(vklife_editor STATIC
  analysis.cpp
  autosaver.cpp
  file_commands.cpp
  kernel_lab.cpp
  meters.cpp
  navigator.cpp
  paster.cpp
  playback.cpp
  tab.cpp
  toasts.cpp
  tools.cpp
  typed.cpp
  universe_setup.cpp)
target_link_libraries(vklife_editor PUBLIC vklife_session vklife_formats vklife_render vklife_storage)
