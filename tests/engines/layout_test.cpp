// The structs that C++ and GLSL share, against the offsets that the shader compiler gives their members.

#include <cstddef>
#include <map>
#include <regex>

#include <shaderc/shaderc.hpp>

#include "render/grid_constants.hpp"
#include "render/icons/icon_constants.hpp"
#include "sim/engines/gpu_common/shader_layouts.hpp"
#include "sim/engines/tuning.hpp"
#include "sim/gpu/shader_compiler.hpp"
#include "sim/search/device/kernel_layout.hpp"
#include "tests/support/catch.hpp"

namespace vklife::tests {
namespace {

using Offsets = std::map<std::string, std::size_t>;

// The members of a block or struct, with their braces.
std::string membersIn(const std::string& file, const std::string& name) {
  const std::string source = gpu::builtInShaders().at(file);
  const std::size_t start = source.find('{', source.find(' ' + name + " {"));
  return source.substr(start, source.find("};", start) + 2 - start);
}

// Push constants and storage buffers both follow std430.
Offsets offsetsIn(const std::string& file, const std::string& name) {
  const std::string glsl = "#version 450\nstruct Region " + membersIn("storage/storage.glsl", "Region") +
                           "\nlayout(std430, binding = 0) buffer Block " + membersIn(file, name) +
                           "\nvoid main() {}";
  const auto result =
      shaderc::Compiler().CompileGlslToSpvAssembly(glsl, shaderc_compute_shader, "layout", {});
  INFO(result.GetErrorMessage());
  REQUIRE(result.GetCompilationStatus() == shaderc_compilation_status_success);
  const std::string assembly(result.begin(), result.end());
  const std::regex member(R"re(OpMemberName %Block (\d+) "(\w+)")re");
  Offsets offsets;
  for (std::sregex_iterator found(assembly.begin(), assembly.end(), member), end; found != end; ++found) {
    const std::string decoration = "OpMemberDecorate %Block " + found->str(1) + " Offset ";
    offsets[found->str(2)] = std::stoul(assembly.substr(assembly.find(decoration) + decoration.size()));
  }
  return offsets;
}

#define VKLIFE_MEMBER(name) {#name, offsetof(Host, name)}

TEST_CASE("The tile kernels and the host agree on their layouts") {
  {
    using Host = RegionConstants;
    CHECK(offsetsIn("storage/storage.glsl", "Region") ==
          Offsets{VKLIFE_MEMBER(low), VKLIFE_MEMBER(end), VKLIFE_MEMBER(origin), VKLIFE_MEMBER(firstTile),
                  VKLIFE_MEMBER(endTile), VKLIFE_MEMBER(columns), VKLIFE_MEMBER(pitch)});
  }
  {
    using Host = WriteConstants;
    CHECK(offsetsIn("tiles/write.comp", "Constants") == Offsets{VKLIFE_MEMBER(region), VKLIFE_MEMBER(blend)});
  }
  {
    using Host = FillConstants;
    CHECK(offsetsIn("tiles/fill.comp", "Constants") == Offsets{VKLIFE_MEMBER(region), VKLIFE_MEMBER(key),
                                                               VKLIFE_MEMBER(threshold),
                                                               VKLIFE_MEMBER(periodMask)});
  }
  {
    using Host = ActivateConstants;
    CHECK(offsetsIn("activate_random_neighbors.comp", "Constants") ==
          Offsets{VKLIFE_MEMBER(region), VKLIFE_MEMBER(gridCorner), VKLIFE_MEMBER(gridSize),
                  VKLIFE_MEMBER(gridShift), VKLIFE_MEMBER(edges), VKLIFE_MEMBER(radius),
                  VKLIFE_MEMBER(threshold)});
  }
  {
    using Host = KeyedClick;
    CHECK(offsetsIn("activate_random_neighbors.comp", "Click") ==
          Offsets{VKLIFE_MEMBER(cell), VKLIFE_MEMBER(key)});
  }
  {
    using Host = SummarizeConstants;
    CHECK(offsetsIn("tiles/summarize.comp", "Constants") ==
          Offsets{VKLIFE_MEMBER(region), VKLIFE_MEMBER(workgroups), VKLIFE_MEMBER(firstTally)});
  }
  {
    using Host = Tally;
    CHECK(offsetsIn("tiles/tally.glsl", "Tally") ==
          Offsets{VKLIFE_MEMBER(low), VKLIFE_MEMBER(high), VKLIFE_MEMBER(population), VKLIFE_MEMBER(hash)});
  }
  {
    using Host = CountConstants;
    CHECK(offsetsIn("tiles/view_count.comp", "Constants") ==
          Offsets{VKLIFE_MEMBER(region), VKLIFE_MEMBER(viewCorner), VKLIFE_MEMBER(viewSize),
                  VKLIFE_MEMBER(level)});
  }
  {
    using Host = ShadeConstants;
    CHECK(offsetsIn("tiles/view_shade.comp", "Constants") ==
          Offsets{VKLIFE_MEMBER(wordCount), VKLIFE_MEMBER(level)});
  }
}

TEST_CASE("The step kernels, the graphics pass and the host agree on their layouts") {
  {
    using Host = CellConstants;
    CHECK(offsetsIn("cell/setup.glsl", "Constants") ==
          Offsets{VKLIFE_MEMBER(gridSize),
                  VKLIFE_MEMBER(gridShift),
                  {"birthCounts", offsetof(Host, counts.birth)},
                  {"survivalCounts", offsetof(Host, counts.survival)},
                  VKLIFE_MEMBER(states),
                  VKLIFE_MEMBER(branchCost),
                  VKLIFE_MEMBER(zero),
                  VKLIFE_MEMBER(table)});
  }
  {
    using Host = StepConstants;
    CHECK(offsetsIn("packed/setup.glsl", "Constants") ==
          Offsets{VKLIFE_MEMBER(gridLow), VKLIFE_MEMBER(gridEnd), VKLIFE_MEMBER(columns), VKLIFE_MEMBER(rows),
                  VKLIFE_MEMBER(firstRow), VKLIFE_MEMBER(endRow), VKLIFE_MEMBER(stripRows),
                  VKLIFE_MEMBER(firstCount), VKLIFE_MEMBER(generations), VKLIFE_MEMBER(startsOdd),
                  VKLIFE_MEMBER(rowLanes)});
  }
  {
    using Host = ViewConstants;
    CHECK(offsetsIn("packed/view_count.comp", "Constants") ==
          Offsets{VKLIFE_MEMBER(low), VKLIFE_MEMBER(end), VKLIFE_MEMBER(firstSquare),
                  VKLIFE_MEMBER(firstTexel), VKLIFE_MEMBER(texelEnd), VKLIFE_MEMBER(sideShift),
                  VKLIFE_MEMBER(texelShift), VKLIFE_MEMBER(columns), VKLIFE_MEMBER(viewWidth)});
  }
  {
    using Host = MarginConstants;
    CHECK(offsetsIn("packed/margins.comp", "Constants") ==
          Offsets{VKLIFE_MEMBER(gridLow), VKLIFE_MEMBER(sourceGridLow), VKLIFE_MEMBER(gridSize),
                  VKLIFE_MEMBER(gridShift), VKLIFE_MEMBER(low), VKLIFE_MEMBER(end), VKLIFE_MEMBER(gapLow),
                  VKLIFE_MEMBER(gap), VKLIFE_MEMBER(firstSourceRow), VKLIFE_MEMBER(endSourceRow),
                  VKLIFE_MEMBER(edges), VKLIFE_MEMBER(columns)});
  }
  {
    using Host = SparseStepConstants;
    CHECK(offsetsIn("sparse/step.comp", "Constants") ==
          Offsets{VKLIFE_MEMBER(generations), VKLIFE_MEMBER(startsOdd), VKLIFE_MEMBER(workgroups),
                  VKLIFE_MEMBER(wakesAll), VKLIFE_MEMBER(firstCount)});
  }
  {
    using Host = GrowConstants;
    CHECK(offsetsIn("sparse/grow.comp", "Constants") == Offsets{VKLIFE_MEMBER(generations),
                                                                VKLIFE_MEMBER(span), VKLIFE_MEMBER(mostAwake),
                                                                VKLIFE_MEMBER(mostTiles)});
  }
  {
    using Host = WorkListEntry;
    CHECK(offsetsIn("sparse/work_list.glsl", "Entry") ==
          Offsets{VKLIFE_MEMBER(wakingRound), VKLIFE_MEMBER(counts), VKLIFE_MEMBER(listed)});
  }
  {
    using Host = SparseControl;
    CHECK(offsetsIn("sparse/control.glsl", "Control") == Offsets{VKLIFE_MEMBER(slotsInUse),
                                                                 VKLIFE_MEMBER(requestCount),
                                                                 VKLIFE_MEMBER(rounds),
                                                                 VKLIFE_MEMBER(halted),
                                                                 VKLIFE_MEMBER(awake),
                                                                 VKLIFE_MEMBER(woken),
                                                                 VKLIFE_MEMBER(computed),
                                                                 VKLIFE_MEMBER(nearChanges),
                                                                 VKLIFE_MEMBER(computedGenerations),
                                                                 VKLIFE_MEMBER(nearChangesGenerations),
                                                                 {"requests", sizeof(Host)}});
  }
  {
    using Host = GridConstants;
    CHECK(offsetsIn("draw/grid_constants.glsl", "Constants") ==
          Offsets{VKLIFE_MEMBER(texelAtOrigin),
                  VKLIFE_MEMBER(viewSize),
                  VKLIFE_MEMBER(gridLow),
                  VKLIFE_MEMBER(gridEnd),
                  VKLIFE_MEMBER(workgroupCorner),
                  VKLIFE_MEMBER(workgroupPixels),
                  VKLIFE_MEMBER(middle),
                  VKLIFE_MEMBER(tenthTexel),
                  VKLIFE_MEMBER(originTexel),
                  VKLIFE_MEMBER(texelsPerPixel),
                  VKLIFE_MEMBER(lineStrength),
                  VKLIFE_MEMBER(boldStrength),
                  VKLIFE_MEMBER(markStrength),
                  {"lineRgba", offsetof(Host, line)},
                  {"axisRgba", offsetof(Host, axis)},
                  {"borderRgba", offsetof(Host, border)},
                  {"beyondRgba", offsetof(Host, beyond)},
                  {"markRgba", offsetof(Host, mark)}});
  }
  {
    using Host = IconConstants;
    CHECK(offsetsIn("draw/icons.frag", "Constants") == Offsets{VKLIFE_MEMBER(texelAtOrigin),
                                                               VKLIFE_MEMBER(viewSize),
                                                               VKLIFE_MEMBER(middle),
                                                               VKLIFE_MEMBER(texelsPerPixel),
                                                               VKLIFE_MEMBER(lineStrength),
                                                               VKLIFE_MEMBER(iconSide),
                                                               VKLIFE_MEMBER(iconScale),
                                                               VKLIFE_MEMBER(states),
                                                               {"lineRgba", offsetof(Host, line)}});
  }
}

TEST_CASE("The ladder's kernels and the host agree on their layout") {
  using Host = RungConstants;
  CHECK(offsetsIn(kRungFiles.back(), "Constants") ==
        Offsets{VKLIFE_MEMBER(size), VKLIFE_MEMBER(generations)});
}

TEST_CASE("The soup kernel and the host agree on their layouts") {
  {
    using Host = soup_layout::Constants;
    CHECK(offsetsIn("soups/settle.comp", "Constants") ==
          Offsets{VKLIFE_MEMBER(arenasAddress), VKLIFE_MEMBER(slotsAddress), VKLIFE_MEMBER(firstSeed),
                  VKLIFE_MEMBER(seedCount), VKLIFE_MEMBER(steps)});
  }
  {
    using Host = soup_layout::Counters;
    CHECK(offsetsIn("soups/settle.comp", "Counters") ==
          Offsets{VKLIFE_MEMBER(seedsTaken), VKLIFE_MEMBER(wordsReserved), VKLIFE_MEMBER(wordsWritten),
                  VKLIFE_MEMBER(busySlots), VKLIFE_MEMBER(timeIsUp)});
  }
  using Host = soup_layout::Seed;
  CHECK(offsetsIn("soups/settle.comp", "Seed") == Offsets{VKLIFE_MEMBER(bits), VKLIFE_MEMBER(box),
                                                          VKLIFE_MEMBER(number), VKLIFE_MEMBER(firstCell),
                                                          VKLIFE_MEMBER(cellCount)});
}

TEST_CASE("The bit-plane kernels and the host agree on their layout") {
  using Host = PlaneConstants;
  CHECK(offsetsIn("planes/setup.glsl", "Constants") ==
        Offsets{VKLIFE_MEMBER(gridLow), VKLIFE_MEMBER(gridSize), VKLIFE_MEMBER(gridShift),
                VKLIFE_MEMBER(edges), VKLIFE_MEMBER(pitch), VKLIFE_MEMBER(patchLow), VKLIFE_MEMBER(patchSize),
                VKLIFE_MEMBER(sumsPitch), VKLIFE_MEMBER(stripRows), VKLIFE_MEMBER(odd)});
}

}  // namespace
}  // namespace vklife::tests
