add_library(vklife_platform STATIC
  descriptor.cpp
  detach.cpp
  environment.cpp
  file_lock.cpp
  interruption.cpp
  replace_file.cpp
  standard_error.cpp
  system_fonts.cpp)
target_include_directories(vklife_platform SYSTEM PRIVATE ${fonts_INCLUDE_DIRS})
target_link_libraries(vklife_platform PRIVATE ${CMAKE_DL_LIBS})

# Apart, so that only the program itself needs X11.
add_library(vklife_message_window STATIC display_loss.cpp message_window.cpp)
target_link_libraries(vklife_message_window PRIVATE X11::X11)
