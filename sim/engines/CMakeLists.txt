add_library(vklife_engines STATIC
  auto/auto_engine.cpp
  auto/gpu_forecast.cpp
  auto/hashlife_trial.cpp
  bitplanes/bit_plane_engine.cpp
  bitplanes/bit_plane_step.cpp
  bitplanes/range_circuit.cpp
  cell/cell_engine.cpp
  cell/occupancy.cpp
  circuits/annealing.cpp
  circuits/building.cpp
  circuits/circuit.cpp
  circuits/factored_table.cpp
  circuits/signals.cpp
  gpu_common/cpu_comparison.cpp
  gpu_common/divergence.cpp
  gpu_common/engine_factory.cpp
  gpu_common/grid_engine.cpp
  gpu_common/growing_engine.cpp
  gpu_common/population_counts.cpp
  gpu_common/rule_shader.cpp
  gpu_common/storage_piece.cpp
  gpu_common/summarizer.cpp
  gpu_common/table_circuit.cpp
  gpu_common/table_shader.cpp
  gpu_common/tile_batch.cpp
  gpu_common/tiled_engine.cpp
  gpu_common/tiled_engine_checks.cpp
  hashlife/base_case.cpp
  hashlife/collector.cpp
  hashlife/deferred_base_case.cpp
  hashlife/gate_program.cpp
  hashlife/hashlife_engine.cpp
  hashlife/helper_threads.cpp
  hashlife/step_size.cpp
  hashlife/stepper.cpp
  hashlife/tree_base_case.cpp
  hashlife/worker.cpp
  ladder/ladder_engine.cpp
  ladder/rung_kernel.cpp
  leaf_engine.cpp
  packed/packed_engine.cpp
  packed/packed_layout.cpp
  packed/packed_margins.cpp
  packed/packed_plan.cpp
  reference/cpu_engine.cpp
  reference/generation.cpp
  registry.cpp
  sparse/sparse_engine.cpp
  sparse/sparse_step.cpp
  sparse/tile_pool.cpp
  tuning.cpp)
target_link_libraries(vklife_engines PUBLIC vklife_rules vklife_tree vklife_gpu)
# The compiler limits how much it inlines in one file, and the inner loops need all of that.
set_source_files_properties(hashlife/base_case.cpp hashlife/tree_base_case.cpp hashlife/worker.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize=)
  # The reference's inner loop would otherwise take most of a sanitized test's time. It has no threads for TSan to watch.
  set_source_files_properties(reference/generation.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=thread")
endif()
