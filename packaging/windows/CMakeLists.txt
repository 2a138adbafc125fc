# The two programs with their resources, and the target `packages`, which writes the installer and the zip.
enable_language(RC)
set(VKLIFE_PACKAGES ${PROJECT_BINARY_DIR}/packages CACHE PATH "Where the packages go")
set(generated ${CMAKE_CURRENT_BINARY_DIR})

set(icons ${PROJECT_SOURCE_DIR}/assets/icon)
add_custom_command(OUTPUT vklife.ico WORKING_DIRECTORY ${icons} VERBATIM DEPENDS ${icons}/256.png
  COMMAND icotool --create --output=${generated}/vklife.ico 16.png 24.png 32.png 48.png 64.png --raw=256.png)
configure_file(vklife.manifest.in vklife.manifest @ONLY)
configure_file(vklife.rc.in vklife.rc @ONLY)
add_library(vklife_resources OBJECT ${generated}/vklife.rc ${generated}/vklife.ico)
set_source_files_properties(${generated}/vklife.rc PROPERTIES OBJECT_DEPENDS "${generated}/vklife.ico;${generated}/vklife.manifest")

# A Windows program either opens a console or cannot use one, so there are two.
set_target_properties(vklife PROPERTIES WIN32_EXECUTABLE ON)
target_sources(vklife PRIVATE $<TARGET_OBJECTS:vklife_resources>)
add_dependencies(vklife vklife_resources)
add_executable(vklife-cli)
target_link_libraries(vklife-cli PRIVATE vklife_main vklife_resources)

file(GLOB source_packages ${VKLIFE_SOURCES}/*)
set(runtime /usr/x86_64-w64-mingw32/lib)
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.a OUTPUT_VARIABLE libstdcxx OUTPUT_STRIP_TRAILING_WHITESPACE)
set(name vklife-${PROJECT_VERSION}-win64)
file(MAKE_DIRECTORY ${generated}/${name})
add_custom_target(packages VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${VKLIFE_PACKAGES}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:vklife> $<TARGET_FILE:vklife-cli> ${CMAKE_CURRENT_SOURCE_DIR}/README.txt ${name}
  COMMAND python3 -B ${PROJECT_SOURCE_DIR}/packaging/notices.py --with-common-licenses ${source_packages}
          ${VKLIFE_TEXT_FONT} ${VKLIFE_ICON_FONT} ${VKLIFE_CODE_FONT} ${libstdcxx} ${runtime}/libwinpthread.a ${runtime}/libz.a
          /usr/share/nsis/Include/MUI2.nsh boost/version.hpp CLI/CLI.hpp fmt/format.h glm/glm.hpp nlohmann/json.hpp
          spirv/unified1/spirv.hpp stb/stb_image.h vulkan/vulkan.hpp > ${name}/LICENSE.txt
  COMMAND ${CMAKE_COMMAND} -E tar cf ${VKLIFE_PACKAGES}/${name}.zip --format=zip ${name}
  COMMAND makensis -V2 -WX -DVERSION=${PROJECT_VERSION} -DFILES=${generated}/${name} -DICON=${generated}/vklife.ico
          -DOUTPUT=${VKLIFE_PACKAGES}/${name}.exe ${CMAKE_CURRENT_SOURCE_DIR}/installer.nsi)
