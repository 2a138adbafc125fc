#include <exception>
#include <new>

#include "app/cli/subcommands.hpp"
#include "app/failure_report.hpp"
#include "app/ui/run_window.hpp"
#include "sim/base/errors.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/os/replace_file.hpp"
#include "sim/os/standard_error.hpp"

namespace vklife {
namespace {

ExitCode run(const Options& options) {
  switch (options.mode) {
    case Mode::Headless:
      return runHeadless(options);
    case Mode::Bench:
      return runBench(options);
    case Mode::Devices:
      return listDevices(options);
    case Mode::Window:
      break;
  }
  return runWindow(options);
}

ExitCode runAndReport(int argc, const char* const* argv) {
  FailureReport report({argv, argv + argc});
  const auto fail = [&](const char* message, ExitCode exitCode) {
    report.deliver(message);
    return exitCode;
  };
  try {
    const std::optional<Options> options = parseOptions(argc, argv);
    if (!options) return ExitCode::Done;
    if (options->mode == Mode::Window) report.expectWindow();
    return run(*options);
  } catch (const InputError& error) {
    return fail(error.what(), ExitCode::BadInput);
  } catch (const gpu::ShaderError& error) {
    return fail(error.what(), ExitCode::BadInput);
  } catch (const gpu::DeviceError& error) {
    return fail(error.what(), ExitCode::NoDevice);
  } catch (const std::bad_alloc&) {
    return fail(gpu::kOutOfMemoryAdvice, ExitCode::NoDevice);
  } catch (const std::exception& error) {
    return fail(error.what(), ExitCode::Failed);
  }
}

}  // namespace
}  // namespace vklife

int main(int argc, char** argv) {
  vklife::occupyClosedStreams();
  vklife::surviveFileSizeLimit();
  return static_cast<int>(vklife::runAndReport(argc, argv));
}
