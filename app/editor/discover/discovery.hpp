#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/editor/discover/background_search.hpp"
#include "app/editor/discover/find_list.hpp"
#include "app/editor/tabs/tab_list.hpp"
#include "app/storage/saved_searches.hpp"
#include "sim/base/background_task.hpp"

namespace vklife {

// The window's search of soups or collisions. It belongs to no tab, so it keeps running while the user looks
// at its finds. A haul is saved automatically unless it takes only a moment to run again, so closing one
// needs no confirmation. Nothing here waits for the search.
class Discovery {
 public:
  using Path = std::filesystem::path;

  // The soups that the next search will run. The rule is that of the tab in front.
  struct Plan {
    Symmetry symmetry{};
    std::string root = randomRoot();
    // This is for a search of collisions.
    int gliders = 4;
  };

  Discovery(TabList& tabs, const gpu::Instance& instance, Toasts& toasts, Path saveFolder, Path recipeFile,
            WakeCallback wake);

  // The search pauses while the lab measures, so as not to disturb the timings. Returns whether anything
  // shown has changed.
  bool update(bool pausedForLab);

  Plan& plan() { return plan_; }
  // Searches the rule of the tab in front. If the current haul is of that rule, its search resumes. Otherwise
  // it is closed, and a new one begins.
  void start();
  // Starts a new search of collisions. It runs them all if there are two bodies, and otherwise random ones.
  void collide(const Rule& rule, int gliders, const Shape& target = {});
  // Resumes the search of the current haul, whatever its rule.
  void resume();
  void stop() { searching_ = false; }
  bool searching() const { return searching_; }
  // Returns whether the haul has every soup that its source can give.
  bool isComplete() const;
  // Returns whether another haul is about to be shown.
  bool isLoading() const { return toLoad_ || loading_.active(); }
  // Stops the search and closes its haul, so that another can be planned.
  void close();

  Search::OpenResources searchResources() const;

  // Returns null if no haul is open.
  const Haul* haul() const { return progress_.haul.get(); }
  FindList& finds() { return finds_; }
  // Names the finds from the Lexicon, if it is not null. Call this after each update.
  void useLexicon(const Lexicon* lexicon) {
    if (haul() != nullptr) finds_.useLexicon(lexicon, haul()->rule);
  }
  // Returns text such as "2.10 k soups per second".
  std::string statusText() const;
  // Returns the device's name, or text such as "3 cores". This is empty until the search has run.
  const std::string& worker() const { return progress_.worker; }
  // Returns why the search ended or could not start. This is empty again after the next attempt.
  const std::string& failure() const { return progress_.failure; }
  const std::string& saveError() const { return progress_.saveError; }

  // Returns the automatically saved searches, with the latest first.
  const std::vector<SavedSearch>& savedSearches() const { return savedSearches_; }
  // These read and write the file format of `vklife search --out`. A resumed search writes only to the
  // automatically saved files, never to one of these.
  void open(const Path& file);
  void saveAs(const Path& file);

 private:
  struct LoadedHaul {
    Haul haul;
    FindList finds{};
    Path file{};
    bool resumes = false;
  };

  void show(LoadedHaul loaded);
  bool takeProgress();
  void startLoadingIfReady();
  void reportSave();
  bool takeLoaded();

  TabList& tabs_;
  const gpu::Instance& instance_;
  Toasts& toasts_;
  Path saveFolder_;
  Path recipeFile_;
  WakeCallback wake_;

  Plan plan_;
  BackgroundSearch::Progress progress_;
  FindList finds_;
  Path saveFile_;
  std::vector<SavedSearch> savedSearches_;
  bool searching_ = false;
  bool pausedForLab_ = false;
  std::unique_ptr<BackgroundSearch> search_;
  std::size_t noticesShown_ = 0;
  // The haul has been closed, and its search is saving it for the last time.
  bool searchIsClosing_ = false;
  std::function<LoadedHaul()> toLoad_;
  BackgroundTask<LoadedHaul> loading_;
  BackgroundTask<std::string> saving_;
};

}  // namespace vklife
