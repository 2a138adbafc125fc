add_library(vklife_editor STATIC
  autosaver.cpp
  clip.cpp
  editing.cpp
  filing.cpp
  lab_bench.cpp
  lab_job.cpp
  meters.cpp
  navigator.cpp
  observatory.cpp
  paster.cpp
  pictures.cpp
  stroke.cpp
  toasts.cpp
  tools.cpp
  typed.cpp
  undo_list.cpp
  workspace.cpp
  workspace_files.cpp)
target_link_libraries(vklife_editor PUBLIC vklife_run vklife_formats vklife_render vklife_storage)
