#include "app/editor/tabs/next_step.hpp"

#include "sim/census/apgcodes.hpp"

namespace vklife {
namespace {

bool isOutOfView(Tab& tab) {
  const std::optional<BigRect>& cells = tab.frame().summary.bounds;
  if (!cells || tab.navigator().following() || tab.navigator().widening()) return false;
  const BigRect seen = tab.navigator().camera().viewport().extent();
  const BigRect both = boundingBoxOf(seen, *cells);
  return both.width >= seen.width + cells->width || both.height >= seen.height + cells->height;
}

}  // namespace

NextStep nextStepOf(OpenDocument& document) {
  const SessionStatus& status = document.tab.status();
  if (document.playback.hasDiedOut()) return NextStep::GoBack;
  // A scene's caption says what to do.
  if (status.isScratch && !status.context->metadata.comments.empty()) return NextStep::None;
  if (document.tools.isTooSmallToSee()) return NextStep::ZoomIn;
  if (document.tab.runner().running() && isOutOfView(document.tab)) return NextStep::Follow;
  if (const PlacedObject* pointed = document.pointer.object(); !document.isDrawing)
    return pointed != nullptr && spellsCells(pointed->apgcode) && status.selection.empty()
               ? NextStep::UseGliders
               : NextStep::None;
  if (status.file)
    return status.modified || document.exporter.hasRecorded() ? NextStep::None : NextStep::Record;
  if (document.tab.frame().summary.population == 0) return NextStep::Draw;
  return document.files.hasAdvancedSinceEdit() ? NextStep::Save : NextStep::Play;
}

}  // namespace vklife
