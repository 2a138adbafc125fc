#include "app/editor/autosaver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/errors.hpp"

namespace vklife {
namespace {

// Writing takes no more than this share of the time.
constexpr double kWritingShare = 0.05;
constexpr double kSecondsBetweenWrites = 2;
constexpr double kSecondsAfterFailure = 30;

}  // namespace

Autosaver::Autosaver(Workspace& workspace, std::filesystem::path folder)
    : workspace_(workspace), folder_(std::move(folder)) {
  workspace_.post([](Session& session) { session.simulation.keepEditsOfAtMost(kMostTiles); });
  Notices notices;
  orphans_ = Autosave::claimOrphans(folder_, notices);
  for (std::string& notice : notices) workspace_.notify(std::move(notice));
}

bool Autosaver::outdated() const { return workspace_.status().modified && written_ != lastEdit(); }

bool Autosaver::watchful() const { return writing_.valid() || outdated(); }

void Autosaver::retryLater() {
  written_.reset();
  leastPause_ = kSecondsAfterFailure;
}

void Autosaver::update() {
  if (writing_.valid()) {
    if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    try {
      leastPause_ = writing_.get() / kWritingShare;
      complained_ = false;
    } catch (const std::exception& error) {
      complain(error.what());
      retryLater();
    }
  }
  if (taking_) return;
  if (!workspace_.status().modified) {
    discard();
    return;
  }
  if (outdated() && sinceWrite_.seconds() >= std::max(kSecondsBetweenWrites, leastPause_)) takeCells();
}

void Autosaver::takeCells() {
  taking_ = true;
  written_ = lastEdit();
  sinceWrite_.restart();
  workspace_.post([this](Session& session) {
    const EditKeeper::Kept* kept = session.simulation.lastEdited();
    if (kept == nullptr) return;
    workspace_.later([this, document = kept->document, original = session.filing.path()] {
      taking_ = false;
      write(document, original);
    });
  });
  workspace_.afterwards([this] {
    if (std::exchange(taking_, false)) retryLater();
    sinceWrite_.restart();
  });
}

void Autosaver::write(const std::shared_ptr<const Document>& document,
                      const std::optional<std::filesystem::path>& original) {
  try {
    if (!document) throw WriteError("the pattern is too large");
    if (!own_) own_ = std::make_shared<const Autosave>(Autosave::create(folder_));
  } catch (const WriteError& error) {
    retryLater();
    complain(error.what());
    return;
  }
  writing_ = std::async(std::launch::async, [own = own_, document, original] {
    const Stopwatch stopwatch;
    own->write(*document, original);
    return stopwatch.seconds();
  });
}

void Autosaver::writeLast() {
  Session& session = workspace_.stop();
  writing_ = {};
  if (!session.filing.modified(session.simulation.cursor())) return discard();
  const EditKeeper::Kept* kept = session.simulation.lastEdited();
  if (kept == nullptr || !kept->document) return;
  if (!own_) own_ = std::make_shared<const Autosave>(Autosave::create(folder_));
  own_->write(*kept->document, session.filing.path());
}

void Autosaver::complain(const std::string& cause) {
  if (!std::exchange(complained_, true))
    workspace_.notify(fmt::format("Your edits are not being autosaved ({}). Save them with Ctrl+S.", cause));
}

void Autosaver::discard() {
  // Its destructor waits for the write.
  writing_ = {};
  if (own_) own_->remove();
  own_.reset();
  written_.reset();
  leastPause_ = 0;
}

void Autosaver::answer(Answer answer) {
  if (orphans_.empty()) return;
  const auto orphan = std::make_shared<const Autosave>(std::move(orphans_.front()));
  orphans_.erase(orphans_.begin());
  if (answer == Answer::Delete) orphan->remove();
  if (answer != Answer::Recover) return;
  // The others are for the next start, or another window.
  orphans_.clear();
  workspace_.openUnsaved([orphan] { return loadAutosave(orphan->path()); }, orphan->original(),
                         [this, orphan] {
                           discard();
                           own_ = orphan;
                         });
}

}  // namespace vklife
