#pragma once

#include <vector>

#include "app/cli/option_group.hpp"
#include "app/cli/options.hpp"

// Each of these declares some options, which fill in `options` as they are parsed.
namespace vklife {

// These are in universe_options.cpp.
void addSize(OptionGroup& group, const char* help, Options& options);
void addUniverseOptions(CLI::App& app, Options& options);

// These are in engine_options.cpp. The first returns the options that only the cell engine heeds.
std::vector<CLI::Option*> addCellOptions(CLI::App& command, Options& options);
OptionGroup addDeviceOptions(CLI::App& command, Options& options);
void addThreads(OptionGroup& group, const char* help, Options& options);
void addEngineOptions(CLI::App& app, Options& options);

// These are in output_options.cpp. The second returns --steps.
void addColorOptions(CLI::App& app, Options& options);
CLI::Option* addHeadlessOptions(CLI::App& app, Options& options);

// Each subcommand has a file of its own.
CLI::App* addBench(CLI::App& app, Options& options);
CLI::App* addSearch(CLI::App& app, Options& options);

}  // namespace vklife
