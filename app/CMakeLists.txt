add_subdirectory(cli)

add_executable(vklife main.cpp)
target_link_libraries(vklife PRIVATE vklife_cli)
