#pragma once

#include "app/python/devices.hpp"

namespace vklife::python {

// One call from Python, which runs on a thread of its own and never touches the interpreter.
struct Call {
  Cancelled cancelled;
  Devices& devices;
  // These become warnings.
  Notices notices{};

  void notify(const Notices& more) { notices.insert(notices.end(), more.begin(), more.end()); }
};

}  // namespace vklife::python
