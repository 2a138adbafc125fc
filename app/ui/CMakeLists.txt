add_library(vklife_ui STATIC
  actions.cpp
  backend/display.cpp
  backend/fonts.cpp
  backend/gui.cpp
  backend/window.cpp
  backend/window_icon.cpp
  file_actions.cpp
  grid_input.cpp
  main_loop.cpp
  panels/bars.cpp
  panels/dialogs.cpp
  panels/editor_panel.cpp
  panels/export_dialogs.cpp
  panels/gallery_page.cpp
  panels/grid_overlay.cpp
  panels/help.cpp
  panels/hierarchy_overlay.cpp
  panels/kernel_controls.cpp
  panels/lab_panel.cpp
  panels/lab_results.cpp
  panels/ladder_panel.cpp
  panels/life_card.cpp
  panels/pattern_tiles.cpp
  panels/patterns_panel.cpp
  panels/rule_editor.cpp
  panels/simulation_panel.cpp
  panels/state_palette.cpp
  panels/statistics_panel.cpp
  panels/tab_strip.cpp
  panels/timeline_bar.cpp
  panels/tool_options.cpp
  run_window.cpp
  shell.cpp
  widgets/charts.cpp
  widgets/choices.cpp
  widgets/code_box.cpp
  widgets/file_dialog.cpp
  widgets/population_graph.cpp
  widgets/theme.cpp
  widgets/widgets.cpp)
target_link_libraries(vklife_ui
  PUBLIC vklife_cli vklife_library
  PRIVATE vklife_desktop vklife_fonts vklife_gallery_pictures vklife_icons imgui::imgui glfw)
target_compile_definitions(vklife_ui PRIVATE GLFW_INCLUDE_NONE GLFW_INCLUDE_VULKAN)
