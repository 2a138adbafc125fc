#pragma once

#include <memory>

#include "app/cli/options.hpp"
#include "sim/formats/files.hpp"
#include "sim/session/session.hpp"

// Turns options into a session and a device, for the window and the command line alike.
namespace vklife {

constexpr std::uint64_t kDefaultSeed = 1;

// Reads the file, if any. It needs no device, so bad input is reported first. Throws InputError.
// If the pattern has to be moved onto a grid, the activations move with it.
InitialState initialStateOf(Options& options, Notices& notices);

// Throws InputError if --device names none, and DeviceError if none is usable.
gpu::DeviceInfo chooseDevice(const gpu::Instance& instance, const Options& options, Notices& notices);

// Adds the edited shaders and the tuned shapes. Throws InputError if the device cannot run the result.
Tuning tuningOf(const Options& options, const gpu::DeviceInfo& device, Notices& notices);

Brush brushOf(const Options& options);

// Also applies the clicks of --activate.
std::unique_ptr<Session> startSession(const Options& options, InitialState initial,
                                      std::shared_ptr<gpu::Device> device, const Tuning& tuning);

// Fails if the validation layer has reported anything.
ExitCode validationVerdict(const gpu::Instance& instance);

}  // namespace vklife
