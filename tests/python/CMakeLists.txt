add_test(NAME python COMMAND ${Python_EXECUTABLE} -B -m unittest discover -v -p *_test.py
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python PROPERTIES
  ENVIRONMENT "VKLIFE=$<TARGET_FILE:vklife>;PYTHONPATH=${PROJECT_BINARY_DIR}/python;${test_folders}")
