#include <sstream>

#include "app/launch/startup.hpp"
#include "app/python/bindings.hpp"
#include "app/python/interpreter.hpp"
#include "app/python/piece.hpp"
#include "app/python/settings.hpp"

namespace vklife::python {
namespace {

std::shared_ptr<Life> loadLife(const std::filesystem::path& path, const Settings& settings) {
  return startLife([&] { return optionsOf(settings, path); },
                   [&](Call& call, const Overrides& overrides) {
                     return loadDocument(path, overrides,
                                         [&](double /*share*/) { return !call.cancelled(); });
                   });
}

std::shared_ptr<Life> parseLife(const std::string& text, const Settings& settings) {
  return startLife([&] { return optionsOf(settings); },
                   [&](Call& /*call*/, const Overrides& overrides) {
                     std::istringstream input(text);
                     return readDocument(input, "text", overrides);
                   });
}

std::shared_ptr<Life> randomLife(const Settings& settings) {
  return startLife([&] { return optionsOf(settings); }, {});
}

std::shared_ptr<Life> copyLife(Life& original, const Settings& settings) {
  return startLife([&] { return optionsOf(settings); },
                   [&](Call& call, const Overrides& /*none*/) {
                     return Loaded{original.ask(call, std::mem_fn(&Session::document)), Format::Rle, {}};
                   });
}

// An array is placed as a file with no position is: from the origin, or in the middle of a bounded grid.
Loaded loadedFrom(const StateArray& array, const Overrides& overrides) {
  Loaded loaded;
  Document& document = loaded.document;
  document.rule = overrides.rule.value_or(Rule());
  document.topology = overrides.topology.value_or(Topology{});
  if (!overrides.topology && overrides.size) document.topology = Topology::torus(*overrides.size);
  const Rect centered = Rect::centered(array.size());
  if (!document.topology.area().contains(centered)) {
    throw InputError(fmt::format("An array of {} x {} cells does not fit the {}.", centered.width,
                                 centered.height, document.topology.description()));
  }
  Piece piece = array.pieceAt(document.topology.unbounded() ? Point{} : centered.corner());
  piece.requireStatesOf(document.rule);
  document.cells = std::move(piece.clip.cells);
  return loaded;
}

std::shared_ptr<Life> lifeOfArray(const pybind11::buffer& cells, const Settings& settings) {
  const StateArray array(cells);
  const auto readOptions = [&] {
    StartOptions options = optionsOf(settings);
    const bool sized = options.size || (options.rule && options.rule->topology);
    const bool bounded = options.boundary && options.boundary != Boundary::Unbounded;
    if (bounded && !sized && array.size() != Size{}) options.size = array.size();
    return options;
  };
  return startLife(readOptions,
                   [&](Call& /*call*/, const Overrides& overrides) { return loadedFrom(array, overrides); });
}

pybind11::list listDevices() {
  pybind11::list rows;
  for (const gpu::DeviceInfo& device :
       resultOfCall([](Call& call) { return call.devices.instance().devices(); })) {
    rows.append(pybind11::make_tuple(device.index, device.name, nameOf(device.type), device.driver,
                                     device.memoryBytes, device.whyUnusable.empty()));
  }
  return rows;
}

}  // namespace

std::shared_ptr<Life> startLife(const std::function<StartOptions()>& readOptions,
                                const std::function<Loaded(Call&, const Overrides&)>& read) {
  // The owner comes first, so that an interrupted call's universe is also destroyed without the GIL.
  auto destroy = [](Life* life) { destroyWithoutGil(life->devices(), [life] { delete life; }); };
  std::unique_ptr<Life, decltype(destroy)> life;
  runCall([&](Call& call) {
    StartOptions options = readOptions();
    InitialState initial =
        read ? initialStateOf(
                   options, [&](const Overrides& given) { return read(call, given); }, call.notices)
             : initialStateOf(options, call.notices);
    life.reset(new Life(call, std::move(options), std::move(initial)));
  });
  return life;
}

void bindStarting(pybind11::module_& module) {
  module.def("load", loadLife)
      .def("parse", parseLife)
      .def("random", randomLife)
      .def("copy", copyLife)
      .def("from_array", lifeOfArray)
      .def("devices", listDevices);
}

}  // namespace vklife::python
