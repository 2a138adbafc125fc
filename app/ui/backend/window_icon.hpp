#pragma once

struct GLFWwindow;

namespace vklife {

// Gives title bars and task lists an icon even where no launcher entry is installed.
void setWindowIcon(GLFWwindow* window);

}  // namespace vklife
