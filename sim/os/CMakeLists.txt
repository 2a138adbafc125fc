add_library(vklife_os STATIC
  descriptor.cpp
  environment.cpp
  file_lock.cpp
  interruption.cpp
  message_box.cpp
  replace_file.cpp
  standard_error.cpp)
target_link_libraries(vklife_os PUBLIC Threads::Threads)

# This is apart, so that only the window needs X11.
add_library(vklife_display_loss STATIC display_loss.cpp)
target_link_libraries(vklife_display_loss PRIVATE X11::X11)
