add_library(vklife_formats STATIC)
target_link_libraries(vklife_formats PUBLIC vklife_model PRIVATE ZLIB::ZLIB)
