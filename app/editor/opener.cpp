#include "app/editor/opener.hpp"

#include <fstream>

#include <fmt/format.h>

#include "render/palette.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {

void stage(OpenDocument& document, const GalleryScene& scene) {
  const Context& context = *document.tab.status().context;
  Navigator& navigator = document.tab.navigator();
  navigator.setFollowing(false);
  if (scene.framing == Framing::Still || scene.framing == Framing::Widen) {
    navigator.fit(scene.view);
    navigator.setWidening(scene.framing == Framing::Widen);
  } else {
    navigator.cover(context.topology.area());
    if (scene.framing == Framing::Dive) navigator.dive();
  }
  document.colorScheme = colorSchemeNamed(scene.palette);
  document.tools.choose(Tool::Seed);
  if (scene.start.fillsTheGrid()) document.setup.soupDensity() = scene.start.density;
  if (scene.goal > 0) document.tab.runner().pauseAt(scene.goal);
  document.playback.setSpeed(scene.speed);
  if (!document.tab.runner().running()) document.playback.toggleRunning();
}

void Opener::openWith(Replace replace, std::function<void(OpenDocument&)> onOpened) {
  OpenDocument& front = tabs_.front();
  front.tools.release();
  // The status says nothing of edits that are still waiting.
  openIn(!front.tab.status().disposable || !front.tab.settled(), std::move(replace), std::move(onOpened));
}

OpenDocument* Opener::openIn(bool adds, Replace replace, std::function<void(OpenDocument&)> onOpened) {
  ++requests_;
  OpenDocument* document = adds ? tabs_.add() : &tabs_.front();
  if (document == nullptr) return nullptr;
  const auto work = [replace = std::move(replace)](Session& session, const ProgressCallback& onProgress) {
    replace(session, onProgress);
    return interestingCellsOf(session);
  };
  const auto done = [this, adds, document,
                     onOpened = std::move(onOpened)](const std::optional<BigRect>& cells) {
    if (!cells) {
      if (adds) tabs_.close(*document);
      return;
    }
    document->tab.navigator().setWidening(false);
    document->tab.navigator().fit(*cells);
    if (std::exchange(document->colorScheme, std::nullopt))
      document->playback.setSpeed(Playback::kUsualSpeed);
    if (onOpened) onOpened(*document);
  };
  document->tab.runner().ask({"Opening"}, work, done);
  return document;
}

OpenDocument* Opener::openInNewTab(Document document, std::function<void(OpenDocument&)> onOpened) {
  const auto replace = [document = std::move(document)](Session& session,
                                                        const ProgressCallback& /*onProgress*/) {
    session.preferEngine(std::nullopt);
    session.open(InitialState{document});
  };
  return openIn(true, replace, std::move(onOpened));
}

void Opener::startAnew() {
  if (OpenDocument* document = tabs_.add()) document->tools.choose(Tool::Draw);
}

void Opener::open(const Path& path) {
  Tab& tab = tabs_.front().tab;
  if (lowercase(textOf(path.extension())) == ".rule") {
    tab.runner().ask([path](Session& session) {
      std::ifstream file(path, std::ios::binary);
      adoptRuleFile(session, readRuleText(file, textOf(path)), textOf(path));
    });
    return;
  }
  try {
    if (std::vector<std::string> patterns = patternsInArchive(path); patterns.size() > 1) {
      archiveQuestion_ = {path, std::move(patterns)};
      return;
    }
  } catch (const InputError& error) {
    return tab.tell({Message::Kind::Error, fmt::format("{}: {}", printable(textOf(path)), error.what())});
  }
  const Overrides overrides{std::nullopt, std::nullopt, std::nullopt, {tab.ruleFolders()}};
  openWith([path, overrides](Session& session, const ProgressCallback& onProgress) {
    session.open([&] { return loadDocument(path, overrides, onProgress); }, archiveOf(path).value_or(path));
  });
}

void Opener::open(std::function<Loaded()> load, const std::optional<Path>& file) {
  openWith([load = std::move(load), file](Session& session, const ProgressCallback& /*onProgress*/) {
    session.open(load, file);
  });
}

void Opener::openClipboard() {
  if (const SharedClipboard::Source own = clipboard_.ownCopy()) {
    return openWith([own](Session& session, const ProgressCallback& onProgress) {
      const std::shared_ptr<const Clip> clip = own(onProgress);
      if (!clip) throw InputError("Nothing was copied, so there is nothing to open.");
      session.open({{clip->cells, clip->rule, {}, 0, {}}});
    });
  }
  Tab& tab = tabs_.front().tab;
  const std::string text = clipboard_.text();
  if (!adoptPastedRule(tab, text))
    open([text, rules = tab.ruleSearch()] { return readClipboardText(text, rules); }, std::nullopt);
}

void Opener::openLabSoup(std::function<void(OpenDocument&)> onOpened) {
  const auto replace = [](Session& session, const ProgressCallback& /*onProgress*/) {
    const Topology grid = Topology::torus(kDefaultSize);
    session.open(
        {{{}, {}, grid, 0, {}}, {Filling{grid.area(), {kDefaultDensity, 1}}}, Purpose::Playground, true});
  };
  openWith(replace, [onOpened = std::move(onOpened)](OpenDocument& document) {
    document.playback.toggleRunning();
    onOpened(document);
  });
}

void Opener::openScene(const GalleryScene& scene) {
  const auto replace = [&scene, seed = absorb(tabs_.front().tools.brush().seed, requests_)](
                           Session& session, const ProgressCallback& /*onProgress*/) {
    session.preferEngine(std::nullopt);
    session.open(scene.initialState(session.device()->info(), seed));
  };
  openWith(replace, [&scene](OpenDocument& document) { stage(document, scene); });
}

void Opener::surprise() {
  const auto begin = [](OpenDocument& document) {
    if (!document.tab.runner().running()) document.playback.toggleRunning();
    document.tools.choose(Tool::Seed);
    document.setup.surprise();
  };
  if (tabs_.front().tab.status().playing) return begin(tabs_.front());
  const auto replace = [](Session& session, const ProgressCallback& /*onProgress*/) {
    session.open({{{}, {}, Topology::torus(kDefaultSize), 0, {}}, {}, Purpose::Playground, true});
  };
  openWith(replace, begin);
}

void Opener::recover(const std::shared_ptr<const Autosave>& orphan) {
  const auto replace = [orphan](Session& session, const ProgressCallback& /*onProgress*/) {
    session.open([&] { return loadAutosave(orphan->path()); }, orphan->original());
    session.noteRecovered();
  };
  openWith(replace, [orphan](OpenDocument& document) { document.autosaver.adopt(orphan); });
}

}  // namespace vklife
