#pragma once

#include <memory>

#include "app/cli/options.hpp"
#include "sim/formats/files.hpp"
#include "sim/session/session.hpp"

// From options to a universe and a device, for the window and the command line alike.
namespace vklife {

constexpr std::uint64_t kDefaultSeed = 1;

// Reads the file, if any. It needs no device, so bad input is reported first. Throws InputError.
// If the pattern has to be moved onto a grid, the activations move with it.
InitialState initialStateOf(Options& options, Notices& notices);

// Throws InputError if --device names none, and DeviceError if none is usable.
gpu::DeviceInfo chooseDevice(const gpu::Instance& instance, const Options& options, Notices& notices);

// With the edited shaders and the tuned shapes. Throws InputError if the device cannot run it.
Tuning tuningOf(const Options& options, const gpu::DeviceInfo& device, Notices& notices);

Brush brushOf(const Options& options);

// Starts the universe, and makes the clicks of --activate.
std::unique_ptr<Session> startSession(const Options& options, InitialState initial,
                                      std::shared_ptr<gpu::Device> device, const Tuning& tuning);

// Fails if validation has spoken.
ExitCode validationVerdict(const gpu::Instance& instance);

}  // namespace vklife
