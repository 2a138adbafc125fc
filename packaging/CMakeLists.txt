# What `cmake --install` installs, and what each package adds to it.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(data ${CMAKE_INSTALL_DATADIR})
set(generated ${CMAKE_CURRENT_BINARY_DIR})

# A maintainer is compulsory. The project has no address, so this one is in a reserved domain.
set(CPACK_PACKAGE_CONTACT "The vklife authors <vklife@example.org>")
set(CPACK_PACKAGE_DESCRIPTION
"A fast simulator of Conway's Game of Life and related rules, on bounded grids
and the unbounded plane. It has an editor with undo and a timeline, searches
for objects and glider syntheses, custom automata in GLSL, Python scripts, and
a lab for learning what makes a Vulkan compute kernel fast. It reads RLE,
plaintext, Life, macrocell and MCell files, and also runs with no window.")

# The bundled libraries are found from wherever the program is. The build has the same path, since CMake
# would otherwise reserve room for it with empty entries, which stand for the current folder.
set(bundle_folder lib/vklife)
set_target_properties(vklife PROPERTIES
  INSTALL_RPATH "$ORIGIN/../${bundle_folder}" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS vklife)

install(FILES vklife.desktop DESTINATION ${data}/applications)
install(FILES mime.xml DESTINATION ${data}/mime/packages RENAME vklife.xml)
install(FILES ../assets/icon/vklife.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
foreach(side 16 24 32 48 64 128 256)
  install(FILES ../assets/icon/${side}.png DESTINATION ${data}/icons/hicolor/${side}x${side}/apps RENAME vklife.png)
endforeach()

# SOURCE_DATE_EPOCH overrides these.
string(TIMESTAMP iso_date "%Y-%m-%d" UTC)
string(TIMESTAMP mail_date "%a, %d %b %Y %H:%M:%S +0000" UTC)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS vklife.desktop)
file(STRINGS vklife.desktop launcher_types REGEX "^MimeType=")
string(REGEX MATCHALL "[a-z]+/[a-z-]+" media_types "${launcher_types}")
list(TRANSFORM media_types REPLACE ".+" "<mediatype>\\0</mediatype>")
list(JOIN media_types "\n    " media_types)
configure_file(metainfo.xml.in org.example.vklife.metainfo.xml @ONLY)
install(FILES ${generated}/org.example.vklife.metainfo.xml DESTINATION ${data}/metainfo)

# The manual and the completions come from the built program's --help.
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND python3 -B
  [[${CMAKE_CURRENT_SOURCE_DIR}/describe.py]] [[$<TARGET_FILE:vklife>]] ${iso_date} [[${generated}]])")
install(FILES ${generated}/vklife.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/vklife.bash DESTINATION ${data}/bash-completion/completions RENAME vklife)
install(FILES ${generated}/vklife.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _vklife)
install(FILES ${generated}/vklife.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(PROGRAMS slurm/slurm-search DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

# Both packages hold the notices of what is built into the program.
set(built_in ${VKLIFE_BUILT_IN} ${VKLIFE_TEXT_FONT} ${VKLIFE_ICON_FONT} ${VKLIFE_CODE_FONT} imgui/imgui.h CLI/CLI.hpp)
configure_file(Extras.cmake.in Extras.cmake @ONLY)
configure_file(changelog.in changelog @ONLY)
foreach(package deb tarball)
  install(CODE "set(program [[$<TARGET_FILE:vklife>]])
                include([[${generated}/Extras.cmake]])
                install_${package}_extras()" COMPONENT ${package} EXCLUDE_FROM_ALL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME vklife-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/Components.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Game of Life simulator for the GPU")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the program loads by name, and what tells a desktop of its files, is beyond dpkg-shlibdeps.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd, zenity | kdialog | x11-utils")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "desktop-file-utils, hicolor-icon-theme, libxcursor1, libxrandr2, shared-mime-info, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, python3, vulkan-validationlayers")
include(CPack)
