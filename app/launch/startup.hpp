#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/launch/start_options.hpp"
#include "sim/formats/files.hpp"
#include "sim/session/session.hpp"

// Turns options into a session and a device, for the window, the command line and Python alike.
namespace vklife {

constexpr std::uint64_t kDefaultSeed = 1;

// Call this after the other options are set, since they say where the rule's file may be.
void readRule(const std::string& text, StartOptions& options);

// Reads the file, if any. It needs no device, so bad input is reported first. Throws InputError.
// If the pattern has to be moved onto a grid, the activations move with it.
InitialState initialStateOf(StartOptions& options, Notices& notices);
// Works likewise on the pattern that `read` gives.
using PatternReader = std::function<Loaded(const Overrides&)>;
InitialState initialStateOf(StartOptions& options, const PatternReader& read, Notices& notices);

// Throws InputError if --device names none, and DeviceError if none is usable.
gpu::DeviceInfo chooseDevice(const gpu::Instance& instance, const StartOptions& options, Notices& notices);

// Adds the edited shaders and the tuned shapes. Throws InputError if the device cannot run the result.
Tuning tuningOf(const StartOptions& options, const gpu::DeviceInfo& device, Notices& notices);

Brush brushOf(const StartOptions& options);

// Also applies the clicks of --activate.
std::unique_ptr<Session> startSession(const StartOptions& options, InitialState initial,
                                      std::shared_ptr<gpu::Device> device, const Tuning& tuning);

}  // namespace vklife
