add_library(vklife_engines STATIC
  batcher.cpp
  reference/cpu_engine.cpp
  registry.cpp
  tiled/cell_engine.cpp
  tiled/circuit.cpp
  tiled/engine_infos.cpp
  tiled/packed_engine.cpp
  tiled/packed_layout.cpp
  tiled/packed_plan.cpp
  tiled/rule_shader.cpp
  tiled/sparse_engine.cpp
  tiled/tile_batch.cpp
  tiled/tile_pool.cpp
  tiled/tiled_engine.cpp
  tiled/tube_engine.cpp
  tuning.cpp)
target_link_libraries(vklife_engines PUBLIC vklife_rules vklife_gpu)
