#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "app/ui/app_state.hpp"

namespace vklife {

// Something that the user can ask for. One table of these feeds the menus, the toolbar, the keys and the
// help.
struct Action {
  std::string_view menu;
  std::string name;
  // The first is the one shown.
  std::vector<std::string> keys;
  std::function<void()> perform;
  // Set for a switch.
  std::function<bool()> isOn{};
  // Whether a key that is held down repeats it.
  bool repeats = false;

  std::string shortcut() const { return keys.empty() ? "" : keys.front(); }
};

using Actions = std::vector<Action>;

// In the order of the menus. Those with no menu have only their keys.
Actions actionsOf(AppState& app);

const Action& actionNamed(const Actions& actions, std::string_view name);
void performKey(const Actions& actions, const KeyEvent& key);

}  // namespace vklife
