# scripts/on-gpu loads this layer.
add_library(kernel_layer MODULE kernel_layer.cpp)
target_link_libraries(kernel_layer PRIVATE Vulkan::Headers)
set_target_properties(kernel_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/kernel-layer)
configure_file(kernel_layer.json ${PROJECT_BINARY_DIR}/kernel-layer/kernel_layer.json COPYONLY)
