#pragma once

#include "app/cli/options.hpp"
#include "app/launch/headless_run.hpp"
#include "sim/session/session.hpp"

namespace vklife {

// Prints JSON or text. Text goes to standard error if an output uses standard output. Throws WriteError.
void reportRun(const Options& options, Session& session, const Summary& summary, const RunOutcome& outcome);

}  // namespace vklife
