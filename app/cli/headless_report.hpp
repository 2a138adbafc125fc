#pragma once

#include "app/cli/headless_run.hpp"
#include "app/cli/options.hpp"
#include "sim/session/session.hpp"

namespace vklife {

// As JSON, or as lines that go to standard error if an output has standard output. Throws WriteError.
void reportRun(const Options& options, Session& session, const Summary& summary, const RunOutcome& outcome);

}  // namespace vklife
