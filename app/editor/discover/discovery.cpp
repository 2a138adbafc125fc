#include "app/editor/discover/discovery.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/launch/search_setup.hpp"
#include "app/storage/haul_file.hpp"
#include "sim/base/text.hpp"
#include "sim/base/wording.hpp"
#include "sim/census/census.hpp"
#include "sim/os/paths.hpp"
#include "sim/rules/marked_rules.hpp"

namespace vklife {

Discovery::Discovery(TabList& tabs, const gpu::Instance& instance, Toasts& toasts, Path saveFolder,
                     Path recipeFile, WakeCallback wake)
    : tabs_(tabs),
      instance_(instance),
      toasts_(toasts),
      saveFolder_(std::move(saveFolder)),
      recipeFile_(std::move(recipeFile)),
      wake_(std::move(wake)),
      savedSearches_(listSavedSearches(saveFolder_)) {}

void Discovery::show(LoadedHaul loaded) {
  close();
  saveFile_ = std::ranges::count(savedSearches_, loaded.file, &SavedSearch::file) > 0 ? loaded.file : Path();
  progress_.haul = std::make_shared<const Haul>(std::move(loaded.haul));
  finds_ = std::move(loaded.finds);
  if (std::holds_alternative<Collisions>(haul()->source)) finds_.setQuery({FindList::Order::Cleanest});
  if (loaded.resumes) resume();
}

void Discovery::start() {
  if (isLoading()) return;
  const Rule rule = plainRuleOf(tabs_.front().tab.status().context->rule);
  if (haul() == nullptr || haul()->rule != rule || isComplete()) {
    if (const std::string why = whyNoObjects(rule); !why.empty())
      return toasts_.showMessage({Message::Kind::Error, why});
    // A file cannot hold a root that is empty or has control characters.
    plan_.root = plan_.root.empty() ? randomRoot() : printable(plan_.root);
    show({{rule, RandomSoups(plan_.root, plan_.symmetry)}});
  }
  resume();
}

void Discovery::collide(const Rule& rule, int gliders, const Shape& target) {
  searching_ = false;
  toLoad_ = [=] {
    SoupOptions options;
    options.rule = rule;
    options.gliders = gliders;
    // Listing the collisions of three bodies can take seconds, while random ones show their first finds at
    // once.
    if (gliders > (target.empty() ? 2 : 1)) options.root = randomRoot();
    const Document document{patternOf(target), rule, {}, 0, {}};
    return LoadedHaul{
        .haul = emptyCollisionHaulOf(options, target.empty() ? std::nullopt : std::optional(document)),
        .resumes = true};
  };
}

bool Discovery::isComplete() const {
  return haul() != nullptr && haul()->soups.size() == soupCountOf(haul()->source);
}

void Discovery::resume() {
  if (isLoading() || haul() == nullptr || isComplete()) return;
  progress_.failure.clear();
  searching_ = true;
}

void Discovery::close() {
  // The same root would only give the same soups again.
  const auto* soups = haul() != nullptr ? std::get_if<RandomSoups>(&haul()->source) : nullptr;
  if (soups != nullptr && haul()->soups.size() > 0 && soups->root() == plan_.root) plan_.root = randomRoot();
  searching_ = false;
  searchIsClosing_ = search_ != nullptr;
  progress_ = {};
  finds_ = {};
  savedSearches_ = listSavedSearches(saveFolder_);
}

bool Discovery::takeProgress() {
  const BackgroundSearch::Progress latest = search_->progress();
  for (; noticesShown_ < latest.notices.size(); ++noticesShown_)
    toasts_.showMessage({Message::Kind::Notice, latest.notices[noticesShown_]});
  if (!latest.saveError.empty() && latest.saveError != progress_.saveError && !searchIsClosing_)
    toasts_.showMessage(
        {Message::Kind::Error, fmt::format("The finds are not being kept ({}).", latest.saveError)});
  const bool changed = !searchIsClosing_ && latest.haul != progress_.haul;
  if (changed) finds_.update(*latest.haul);
  if (!searchIsClosing_) {
    progress_ = latest;
    saveFile_ = latest.file;
  }
  if (!latest.finished) return changed;

  search_.reset();
  searching_ = searching_ && !isComplete();
  noticesShown_ = 0;
  savedSearches_ = listSavedSearches(saveFolder_);
  if (std::exchange(searchIsClosing_, false) || latest.failure.empty()) return true;
  searching_ = false;
  toasts_.showMessage({Message::Kind::Error, latest.failure});
  if (latest.haul->soups.size() == 0) close();
  progress_.failure = latest.failure;
  return true;
}

void Discovery::startLoadingIfReady() {
  // The file to open may be the one that the search is still writing.
  if (!toLoad_ || search_ || loading_.active()) return;
  const auto load = [make = std::exchange(toLoad_, {})] {
    LoadedHaul loaded = make();
    loaded.finds.update(loaded.haul);
    // This builds the tables of collisions, which the window must not wait for, and finds any fault in them.
    if (const auto* collisions = std::get_if<Collisions>(&loaded.haul.source)) {
      const std::span ranges = loaded.haul.soups.ranges();
      collisions->startOf(ranges.empty() ? 0 : ranges.back().end - 1);
    }
    return loaded;
  };
  loading_ = BackgroundTask<LoadedHaul>(load, wake_);
}

bool Discovery::takeLoaded() {
  if (!loading_.finished()) return false;
  try {
    // The user may have asked for another meanwhile.
    if (LoadedHaul loaded = loading_.take(); !toLoad_) show(std::move(loaded));
  } catch (const std::exception& error) {
    toasts_.showMessage({Message::Kind::Error, error.what()});
  }
  return true;
}

void Discovery::reportSave() {
  if (!saving_.finished()) return;
  try {
    toasts_.showMessage({Message::Kind::Notice, saving_.take()});
  } catch (const std::exception& error) {
    toasts_.showMessage({Message::Kind::Error, error.what()});
  }
}

bool Discovery::update(bool pausedForLab) {
  pausedForLab_ = pausedForLab;
  if (search_ && (!searching_ || pausedForLab || searchIsClosing_)) search_->stop();
  const bool changed = search_ && takeProgress();
  const bool loaded = takeLoaded();
  if (!search_ && searching_ && !pausedForLab) {
    if (saveFile_.empty()) saveFile_ = newSavedSearchPath(saveFolder_, *haul());
    search_ =
        std::make_unique<BackgroundSearch>(searchResources(), progress_.haul, saveFile_, recipeFile_, wake_);
  }
  reportSave();
  startLoadingIfReady();
  return loaded || changed;
}

Search::OpenResources Discovery::searchResources() const {
  return searchResourcesBesideWindow(instance_, tabs_.front().tab.frame().device);
}

std::string Discovery::statusText() const {
  if (isLoading()) return "starting…";
  if (isComplete()) return "finished";
  if (!searching_) return search_ ? "stopping…" : "stopped";
  if (pausedForLab_) return "waiting for the lab";
  if (!search_ || progress_.soupsPerSecond == 0) return "starting…";
  return fmt::format("{} {}s per second", describeCount(progress_.soupsPerSecond), nounOf(haul()->source));
}

void Discovery::open(const Path& file) {
  searching_ = false;
  toLoad_ = [file] { return LoadedHaul{loadHaul(file), {}, file}; };
}

void Discovery::saveAs(const Path& file) {
  if (haul() == nullptr) return;
  // The user must still learn how an earlier save ended.
  saving_.wait();
  reportSave();
  const auto save = [file, haul = progress_.haul] {
    saveHaul(file, *haul);
    return fmt::format("Saved the census as {}.", printable(textOf(file.filename())));
  };
  saving_ = BackgroundTask<std::string>(save, wake_);
}

}  // namespace vklife
