add_library(vklife_model STATIC)
target_link_libraries(vklife_model PUBLIC fmt::fmt)
