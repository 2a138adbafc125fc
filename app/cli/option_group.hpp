#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <CLI/CLI.hpp>

namespace vklife {

// The options under one heading of --help. An InputError from a `take` gets the option's name in front.
class OptionGroup {
 public:
  using Take = std::function<void(const std::string&)>;

  OptionGroup(CLI::App& command, const char* title) : command_(command), title_(title) {}

  CLI::Option* value(const std::string& name, const std::string& placeholder, const std::string& help,
                     const Take& take);
  // `take` gets the index of the name given.
  CLI::Option* choice(const std::string& name, const std::vector<std::string_view>& names,
                      const std::string& help, const std::function<void(std::size_t)>& take);
  CLI::Option* path(const std::string& name, const char* placeholder, const std::string& help,
                    std::optional<std::filesystem::path>& target);
  CLI::Option* flag(const std::string& name, const std::string& help, bool& target);

 private:
  CLI::App& command_;
  const char* title_;
};

}  // namespace vklife
