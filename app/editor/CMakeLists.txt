add_library(vklife_editor STATIC
  analysis.cpp
  autosaver.cpp
  exporter.cpp
  file_commands.cpp
  kernel_editor.cpp
  kernel_lab.cpp
  meters.cpp
  navigator.cpp
  opener.cpp
  paster.cpp
  playback.cpp
  recovery.cpp
  shared_clipboard.cpp
  tab.cpp
  tab_list.cpp
  toasts.cpp
  tools.cpp
  typed.cpp
  universe_setup.cpp)
target_link_libraries(vklife_editor PUBLIC vklife_gallery vklife_session vklife_formats vklife_render vklife_storage)
