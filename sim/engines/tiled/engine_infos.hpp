#pragma once

#include "sim/engines/engine_info.hpp"

namespace vklife {

EngineInfo cellEngineInfo();
EngineInfo packedEngineInfo();
EngineInfo sparseEngineInfo();
EngineInfo ladderEngineInfo();

}  // namespace vklife
