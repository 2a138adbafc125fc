add_subdirectory(cli)
add_subdirectory(editor)
add_subdirectory(library)
add_subdirectory(storage)
add_subdirectory(ui)

add_executable(vklife failure_report.cpp main.cpp)
target_link_libraries(vklife PRIVATE vklife_ui)
