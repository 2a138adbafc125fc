#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/editor/tab_list.hpp"
#include "app/gallery/scenes.hpp"

namespace vklife {

// Sets a tab's camera, speed, brush and palette for the scene that it holds, and runs it.
void stage(OpenDocument& document, const GalleryScene& scene);

// Opens documents, each in a new tab, unless the one in front holds only a soup, a scene or empty space. A
// new tab that gets no document is closed again.
class Opener {
 public:
  using Path = std::filesystem::path;

  // A zip archive has several patterns, and one is to be opened.
  struct ArchiveQuestion {
    Path archive;
    std::vector<std::string> patterns;
  };

  Opener(TabList& tabs, SharedClipboard& clipboard) : tabs_(tabs), clipboard_(clipboard) {}

  std::optional<ArchiveQuestion>& archiveQuestion() { return archiveQuestion_; }

  // Counts the documents that have been asked for.
  std::uint64_t requests() const { return requests_; }

  // This always adds a tab.
  void startAnew();
  // A .rule file is installed, and becomes the rule of the pattern in front.
  void open(const Path& path);
  // `load` runs on the runner's thread. `file` is where saves are to go.
  void open(std::function<Loaded()> load, const std::optional<Path>& file);
  // Returns null if no tab could be added. The cells are there once `onOpened` is called.
  OpenDocument* openInNewTab(Document document, std::function<void(OpenDocument&)> onOpened);
  void openClipboard();
  void openScene(const GalleryScene& scene);
  // Runs Life on a torus that every kernel of the lab can take.
  void openLabSoup(std::function<void(OpenDocument&)> onOpened);
  // Runs a soup under a surprising rule. The user's own pattern is left alone.
  void surprise();
  void recover(const std::shared_ptr<const Autosave>& orphan);

 private:
  using Replace = std::function<void(Session&, const ProgressCallback&)>;

  void openWith(Replace replace, std::function<void(OpenDocument&)> onOpened = {});
  OpenDocument* openIn(bool adds, Replace replace, std::function<void(OpenDocument&)> onOpened);

  TabList& tabs_;
  SharedClipboard& clipboard_;
  std::optional<ArchiveQuestion> archiveQuestion_;
  std::uint64_t requests_ = 0;
};

}  // namespace vklife
