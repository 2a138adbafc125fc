#include "app/editor/discover/synthesis_controls.hpp"

#include <cstddef>
#include <exception>
#include <utility>

#include <fmt/format.h>

#include "app/storage/recipe_file.hpp"
#include "sim/base/wording.hpp"
#include "sim/census/apgcodes.hpp"
#include "sim/census/object_names.hpp"
#include "sim/rules/marked_rules.hpp"

namespace vklife {
namespace {

constexpr double kSecondsToFindRecipe = 30;

}  // namespace

SynthesisControls::SynthesisControls(TabList& tabs, Discovery& discovery, FindOpener& opener,
                                     const LexiconLoader& lexicon, Toasts& toasts,
                                     std::filesystem::path recipeFile, WakeCallback wake)
    : tabs_(tabs),
      discovery_(discovery),
      opener_(opener),
      lexicon_(lexicon),
      toasts_(toasts),
      recipeFile_(std::move(recipeFile)),
      wake_(std::move(wake)) {}

void SynthesisControls::withChosenObject(std::function<void(const ChosenObject&)> use) {
  const PlacedObject* pointed = tabs_.front().pointer.object();
  const auto read = [apgcode = pointed != nullptr ? pointed->apgcode : ""](Session& session) {
    constexpr std::size_t kMaxTiles = 64;
    ChosenObject object{{}, plainRuleOf(session.rule())};
    if (const std::string why = whyNoObjects(object.rule); !why.empty()) throw InputError(why);
    const Rect selection = session.canvas().selection();
    if (selection.empty()) object.cells = cellsOfCode(apgcode);
    if (object.cells.empty()) {
      const std::optional<Pattern> cells = session.inspect([&](Engine& engine) {
        return engine.readAtMost(selection.empty() ? kEverywhere : selection, kMaxTiles);
      });
      if (cells) object.cells = shapeOf(liveCellsOf(*cells, session.rule()).cells);
    }
    if (wholeCodeOf(object.cells, object.rule)) return object;
    throw InputError(fmt::format(
        "{} Select a still life, an oscillator or a spaceship, or rest the pointer on one.",
        selection.empty() ? "Which object?" : "The selected cells are not an object that repeats."));
  };
  tabs_.front().tab.runner().ask(read, [use = std::move(use)](const std::optional<ChosenObject>& object) {
    if (object) use(*object);
  });
}

void SynthesisControls::makeChosenObject() {
  withChosenObject([this](const ChosenObject& object) { make(object.cells, object.rule); });
}

void SynthesisControls::hitChosenObject() {
  withChosenObject([this](const ChosenObject& object) { discovery_.collide(object.rule, 1, object.cells); });
}

void SynthesisControls::make(const Shape& object, const Rule& rule) {
  cancel();
  next_ = {object, rule};
}

void SynthesisControls::cancel() {
  next_.reset();
  isCancelled_ = true;
  task_.requestStop();
}

std::optional<JobProgress> SynthesisControls::progress() const {
  if (!task_.active() || isCancelled_ || shownFraction_ == 0) return std::nullopt;
  return JobProgress{.name = "Crashing gliders together in search of a recipe",
                     .share = shownFraction_,
                     .seconds = shownFraction_ * kSecondsToFindRecipe};
}

void SynthesisControls::show(const Answer& answer) {
  const Synthesis& synthesis = answer.synthesis;
  if (!answer.saveFailure.empty()) toasts_.showMessage({Message::Kind::Notice, answer.saveFailure});
  if (synthesis.recipe) return opener_.openRecipe(*synthesis.recipe, synthesis, answer.name);
  toasts_.showMessage({Message::Kind::Notice,
                       describeFailure(synthesis, "this " + objectTitle(answer.name, synthesis.apgcode))});
}

bool SynthesisControls::update() {
  // A dialog may be about the tab in front, so a recipe's tab waits for it.
  const bool finished = task_.finished() && !tabs_.suspended();
  if (finished) {
    try {
      if (const Answer answer = task_.take(); !isCancelled_) show(answer);
    } catch (const std::exception& error) {
      toasts_.showMessage({Message::Kind::Error, sentenceOf(error.what())});
    }
  }
  if (next_ && !task_.active()) {
    const auto find = [object = *next_, file = recipeFile_, openResources = discovery_.searchResources(),
                       lexicon = lexicon_.lazy()](const Task::Context& context) {
      RecipeBook book = loadRecipeBook(file);
      Synthesis synthesis = synthesize(object.cells, object.rule, book, kSecondsToFindRecipe, openResources,
                                       context.progressCallback());
      std::string name(commonNameOf(object.rule, synthesis.apgcode));
      if (name.empty()) name = lexicon.get().nameOf(object.rule, synthesis.apgcode);
      return Answer{std::move(synthesis), std::move(name), saveNewRecipes(file, book).failure};
    };
    task_ = Task(find, wake_);
    next_.reset();
    isCancelled_ = false;
  }
  const double before = std::exchange(shownFraction_, task_.progress());
  return finished || shownFraction_ != before;
}

}  // namespace vklife
