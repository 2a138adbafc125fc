add_library(vklife_platform STATIC
  descriptor.cpp
  environment.cpp
  file_lock.cpp
  interruption.cpp
  message_box.cpp
  replace_file.cpp
  standard_error.cpp)

# These are apart, so that only the window needs X11 and the font libraries.
add_library(vklife_desktop STATIC display_loss.cpp system_fonts.cpp)
target_link_libraries(vklife_desktop PRIVATE X11::X11 PkgConfig::fonts)
