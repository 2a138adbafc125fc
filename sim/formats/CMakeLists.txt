add_library(vklife_formats STATIC
  atomic_file.cpp
  decoding.cpp
  draft.cpp
  files.cpp
  gzip.cpp
  pattern_builder.cpp
  rle.cpp
  run_decoder.cpp
  text_input.cpp
)
target_link_libraries(vklife_formats PUBLIC vklife_model PRIVATE ZLIB::ZLIB)
