#include "sim/engines/tiled/branch_counting.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <vector>

#include "sim/gpu/glsl_tokens.hpp"

namespace vklife {

std::string withBranchesCounted(std::string_view kernel) {
  const std::vector<gpu::GlslToken> tokens = gpu::codeTokensOf(kernel);
  const auto textAt = [&](std::size_t index) { return index < tokens.size() ? tokens[index].text : ""; };
  const auto placeOf = [&](std::size_t index) {
    return static_cast<std::size_t>(tokens[index].text.data() - kernel.data());
  };

  // The last place comes first, so that no insertion moves those still to be made.
  std::multimap<std::size_t, const char*, std::greater<>> insertions;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (textAt(index) == "#version") {
      insertions.emplace(std::min(kernel.find('\n', placeOf(index)), kernel.size()),
                         "\n#extension GL_KHR_shader_subgroup_ballot : require"
                         "\n#define main countedMain"
                         "\nbool noteBranch(bool taken);");
    }
    if (textAt(index) != "if" || textAt(index + 1) != "(") continue;
    std::size_t last = index + 1;
    for (int depth = 1; depth > 0 && ++last < tokens.size();)
      depth += static_cast<int>(textAt(last) == "(") - static_cast<int>(textAt(last) == ")");
    const std::size_t body = last + (textAt(last + 1) == "{" ? 2 : 1);
    // Lanes that leave have no arm of their own to wait for.
    if (last == tokens.size() || (textAt(body) == "return" && textAt(body + 1) == ";")) continue;
    insertions.emplace(placeOf(index + 1), "(noteBranch");
    insertions.emplace(placeOf(last), ")");
  }

  std::string counted(kernel);
  for (const auto& [place, text] : insertions) counted.insert(place, text);
  return counted + "\n#undef main\n#include \"lab/count_divergence.glsl\"\n";
}

}  // namespace vklife
