#pragma once

#include <variant>

#include "app/cli/headless_run.hpp"
#include "app/cli/options.hpp"
#include "render/scene.hpp"
#include "sim/os/interruption.hpp"
#include "sim/session/session.hpp"

namespace vklife {

Scene screenshotScene(const Options& options, const Session& session, const Summary& summary);

// The scene covers all that the first thousand frames will show, which it learns by running them and
// resetting the session. If Ctrl+C ends that trial run, its outcome is returned instead.
std::variant<Scene, RunOutcome> recordingScene(const Options& options, Session& session,
                                               const Interruption& interruption);

}  // namespace vklife
