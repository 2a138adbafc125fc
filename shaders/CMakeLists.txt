file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.comp *.vert *.frag *.glsl)
list(TRANSFORM shaders REPLACE "^.+$" "\\0=${CMAKE_CURRENT_SOURCE_DIR}/\\0")
vklife_embed(vklife_shaders shaders ${shaders})
