add_library(vklife_ui STATIC
  actions.cpp
  bars.cpp
  charts.cpp
  dialogs.cpp
  display.cpp
  file_actions.cpp
  file_dialog.cpp
  fonts.cpp
  grid_input.cpp
  grid_overlay.cpp
  gui.cpp
  help.cpp
  kernel_controls.cpp
  lab_panel.cpp
  lab_results.cpp
  main_loop.cpp
  patterns_panel.cpp
  population_graph.cpp
  rule_editor.cpp
  run_window.cpp
  shell.cpp
  simulation_panel.cpp
  source_view.cpp
  statistics_panel.cpp
  theme.cpp
  timeline_bar.cpp
  tool_options.cpp
  widgets.cpp
  window.cpp
  window_icon.cpp)
target_link_libraries(vklife_ui PUBLIC vklife_library)
target_link_libraries(vklife_ui PUBLIC vklife_cli PRIVATE vklife_fonts vklife_icons vklife_desktop vklife_platform imgui::imgui glfw
                      PkgConfig::stb)
target_compile_definitions(vklife_ui PRIVATE GLFW_INCLUDE_VULKAN)
