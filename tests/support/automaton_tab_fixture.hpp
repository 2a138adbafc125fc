#pragma once

#include "tests/support/workspace_fixture.hpp"

namespace vklife::tests {

// An automaton runs as soon as it is opened. This fixture suspends all runs, so that only steps make time
// pass, until letRun() is called.
struct AutomatonTabFixture : WorkspaceFixture {
  AutomatonTabFixture() { workspace.tabs.setMeasuring(true); }

  void letRun() { workspace.tabs.setMeasuring(false); }

  AutomatonDocument present() {
    std::optional<AutomatonDocument> document;
    workspace.tab().runner().ask([](AutomatonSession& session) { return session.document(); },
                                 [&](auto answer) { document = std::move(answer); });
    settle();
    REQUIRE(document.has_value());
    return document.value_or(AutomatonDocument());
  }

  FloatGrid cells() {
    const AutomatonDocument document = present();
    REQUIRE(document.cells);
    return *document.cells;
  }

  const AutomatonStatus& status() {
    settle();
    return workspace.automaton().status();
  }

  bool isModified() {
    settle();
    return workspace.tab().status().modified;
  }
};

}  // namespace vklife::tests
