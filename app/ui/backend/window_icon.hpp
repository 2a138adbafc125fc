#pragma once

struct GLFWwindow;

namespace vklife {

// For title bars and task lists, even where no launcher entry is installed.
void setWindowIcon(GLFWwindow* window);

}  // namespace vklife
