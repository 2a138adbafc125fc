#pragma once

#include <stdexcept>

namespace vklife {

// A bad option, rule or file, or input past a limit. The message names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A result could not be written. What was there before is still whole.
class WriteError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace vklife
