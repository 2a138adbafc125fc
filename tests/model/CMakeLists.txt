vklife_add_tests(model vklife_rules
  count_test.cpp
  families_test.cpp
  notation_test.cpp
  orientation_test.cpp
  space_test.cpp
)
