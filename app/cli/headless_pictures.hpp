#pragma once

#include <variant>

#include "app/cli/headless_run.hpp"
#include "app/cli/options.hpp"
#include "render/scene.hpp"
#include "sim/os/interruption.hpp"
#include "sim/session/session.hpp"

// How the command line frames its pictures.
namespace vklife {

Scene screenshotScene(const Options& options, const Session& session, const Summary& summary);

// Holds all that the recording's first thousand frames will show. To find that out, it rehearses them and
// resets the session. After Ctrl+C the rehearsal is all the run there is, and this gives its outcome.
std::variant<Scene, RunOutcome> recordingScene(const Options& options, Session& session,
                                               const Interruption& interruption);

}  // namespace vklife
