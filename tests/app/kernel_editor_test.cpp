// Editing kernels, with the real runner and no window.

#include <fstream>

#include "sim/gpu/errors.hpp"
#include "tests/support/desk.hpp"
#include "tests/support/edited_kernel.hpp"

namespace vklife::tests {
namespace {

TEST_CASE_METHOD(Desk,
                 "A saved edit is swapped in, a broken one is reported, and the check tells them apart") {
  const auto edit = [&](const std::string& code) {
    std::ofstream(folder / "shaders" / "game_of_life.comp") << code;
  };
  editor.copyOutAndWatch(folder / "shaders");
  CHECK(editor.drafts().edits().empty());
  editor.check();
  waitToBeTold("gives the cpu engine's cells");

  edit(wrongKernel());
  waitUntil([&] { return !workspace.tab().frame().tuning.cell.editedShaders.empty(); });
  editor.check();
  waitToBeTold("The kernel is wrong");

  edit("#version 450\n\nvoid main() { oops; }\n");
  waitToBeTold("game_of_life.comp:3");
  // The glider's five cells, and the two that are born beside them.
  workspace.playback().step(1);
  CHECK(saved().cells.population() == 7);

  editor.copyOutAndWatch(folder / "shaders");
  CHECK_THAT(editor.drafts().edits().at("game_of_life.comp"), ContainsSubstring("oops"));
  edit(gpu::builtInShaders().at("game_of_life.comp"));
  waitUntil([&] { return workspace.tab().frame().tuning.cell.editedShaders.empty(); });
  CHECK(workspace.tab().shaderError().empty());
}

TEST_CASE_METHOD(Desk, "A wrong edit of a rung is marked and timed, and so is its repair") {
  const auto attempt = [&](const std::string& from, const std::string& to) {
    editor.drafts().setText(editor.file(), editOf(editor.file(), from, to).at(editor.file()));
    const std::size_t before = editor.attempts().size();
    editor.run();
    waitUntil([&] { return editor.attempts().size() > before && editor.attempts().front().timing.finished; });
    REQUIRE(editor.attempts().front().timing.results.size() == 2);
    CHECK(editor.attempts().front().timing.results.front().verified);
    return editor.attempts().front().timing.results.back().verified;
  };
  editor.file() = kRungFiles.at(5);
  CHECK_FALSE(attempt("low.ones | row.middle", "low.ones"));
  waitUntil([&] { return workspace.tab().frame().wrongCells.has_value(); });
  // The glider's grid does not suit the ladder, so it is left alone.
  CHECK(tabCount() == 2);
  CHECK(workspace.tab().frame().engine == kLadderEngine);

  CHECK(attempt("low.ones | row.middle", "row.middle | low.ones"));
  waitUntil([&] { return !workspace.tab().frame().wrongCells; });
  const std::string repaired = editor.drafts().files().at(editor.file());
  editor.restore(editor.attempts().back());
  CHECK(editor.drafts().files().at(editor.file()) != repaired);
  editor.takeBack();
  CHECK(editor.drafts().files().at(editor.file()) == repaired);
}

TEST_CASE("An edit is on the disk before it runs, and is only a draft in the next run") {
  const ScratchFolder kept;
  Desk first;
  first.editor.keepIn(kept / "shaders");
  first.editor.drafts().setText(kCellKernelFile, wrongKernel());
  first.editor.run();

  Desk second;
  second.editor.keepIn(kept / "shaders");
  CHECK(second.editor.drafts().edits() == gpu::ShaderFiles{{kCellKernelFile, wrongKernel()}});
  second.workspace.playback().step(4);
  CHECK(second.saved().cells.flatten() == glider({1, 1}));
  second.editor.revert();
  second.editor.run();
  CHECK_FALSE(std::filesystem::exists(kept / "shaders" / kCellKernelFile));
}

TEST_CASE_METHOD(Desk, "A lost device takes the edited kernel out, and leaves its text") {
  editor.drafts().setText(kCellKernelFile, wrongKernel());
  editor.run();
  waitUntil([&] { return workspace.setup().tuning().edited() && workspace.tab().settled(); });
  workspace.tab().runner().ask([](Session& /*session*/) { throw gpu::DeviceLost("lost"); });
  waitToBeTold("device was lost");
  CHECK_FALSE(workspace.setup().tuning().edited());
  CHECK(editor.drafts().isEdited(kCellKernelFile));
}

}  // namespace
}  // namespace vklife::tests
