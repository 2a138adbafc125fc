vklife_add_tests(os vklife_os files_test.cpp)
target_link_libraries(os_tests PRIVATE fmt::fmt)
