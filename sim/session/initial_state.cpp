#include "sim/session/initial_state.hpp"

namespace vklife {

Rect soupRegion(const Topology& grid, Size size) {
  return Rect::centered({grid.size.width > 0 ? grid.size.width : size.width,
                         grid.size.height > 0 ? grid.size.height : size.height});
}

}  // namespace vklife
