find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Vulkan REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(X11 REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_package(GIF 5.1 REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET fontconfig freetype2)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Debian describes ImGui to pkg-config, and conda-forge and vcpkg to CMake.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()

# Debian 12's libshaderc.so crashes, and its static libraries refer to each other in a circle.
pkg_check_modules(shaderc REQUIRED IMPORTED_TARGET shaderc)
find_library(VKLIFE_SHADERC_COMBINED shaderc_combined PATHS ${shaderc_LIBDIR} NO_DEFAULT_PATH)
pkg_check_modules(spirv QUIET spirv)
add_library(vklife_shaderc INTERFACE)
if(VKLIFE_SHADERC_COMBINED AND spirv_FOUND)
  list(JOIN spirv_LINK_LIBRARIES "," spirv_libraries)
  target_link_libraries(vklife_shaderc INTERFACE "$<LINK_GROUP:RESCAN,${VKLIFE_SHADERC_COMBINED},${spirv_libraries}>")
else()
  target_link_libraries(vklife_shaderc INTERFACE PkgConfig::shaderc)
endif()

find_file(VKLIFE_TEXT_FONT NAMES Inter-Regular.otf Inter-Regular.ttf REQUIRED
          PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter rsms-inter-fonts inter)
find_file(VKLIFE_ICON_FONT fontawesome-webfont.ttf REQUIRED
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/font-awesome fontawesome)
