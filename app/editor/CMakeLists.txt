add_library(vklife_editor STATIC
  analysis.cpp
  autosaver.cpp
  clip.cpp
  editing.cpp
  filing.cpp
  kernel_lab.cpp
  meters.cpp
  navigator.cpp
  paster.cpp
  stroke.cpp
  toasts.cpp
  tools.cpp
  typed.cpp
  undo_list.cpp
  workspace.cpp
  workspace_files.cpp)
target_link_libraries(vklife_editor PUBLIC vklife_session vklife_formats vklife_render vklife_storage)
