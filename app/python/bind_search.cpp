#include <exception>

#include "app/launch/search_setup.hpp"
#include "app/launch/values.hpp"
#include "app/python/arguments.hpp"
#include "app/python/bindings.hpp"
#include "app/python/interpreter.hpp"
#include "app/python/small_pattern.hpp"
#include "app/storage/haul_file.hpp"
#include "app/storage/recipe_file.hpp"
#include "sim/search/search.hpp"

namespace vklife::python {
namespace {

// A haul that any thread may use.
class SharedHaul {
 public:
  explicit SharedHaul(Haul haul) : haul_(std::move(haul)) {}

  void useWithLock(const std::function<void(Call&, Haul&, FairMutex::Lock&)>& work) {
    runCall([&](Call& call) {
      FairMutex::Lock lock(mutex_, call.cancelled, &call);
      work(call, haul_, lock);
    });
  }
  void use(const std::function<void(Call&, Haul&)>& work) {
    useWithLock([&](Call& call, Haul& haul, FairMutex::Lock& /*lock*/) { work(call, haul); });
  }
  Haul copy() {
    Haul copied;
    use([&](Call& /*call*/, const Haul& haul) { copied = haul; });
    return copied;
  }

 private:
  FairMutex mutex_;
  Haul haul_;
};

std::unique_ptr<SharedHaul> newHaul(const std::optional<std::string>& root, const std::string& rule,
                                    const std::string& symmetry) {
  Arguments arguments{{"rule", rule}, {"symmetry", symmetry}};
  if (root) arguments.emplace_back("root", *root);
  return std::make_unique<SharedHaul>(emptyHaulOf(soupOptionsOf(arguments)));
}

std::unique_ptr<SharedHaul> newPatternHaul(const pybind11::iterable& patterns, const Arguments& arguments) {
  const std::optional<Rule> rule = soupOptionsOf(arguments).rule;
  PatternList::Builder builder(rule);
  for (const pybind11::handle& pattern : patterns) builder.add(documentOfPattern(pattern, rule));
  return std::make_unique<SharedHaul>(Haul{builder.rule(), builder.finish()});
}

std::unique_ptr<SharedHaul> newCollisionHaul(const pybind11::handle& pattern, const Arguments& arguments) {
  const SoupOptions options = collisionOptionsOf(arguments);
  std::optional<Document> target;
  if (!pattern.is_none())
    target = namingOption("target", [&] { return namedOrGivenObject(pattern, options.rule); });
  return std::make_unique<SharedHaul>(resultOfCall([&](Call& /*call*/) {
    Haul haul = emptyCollisionHaulOf(options, target);
    if (!options.soups && !soupCountOf(haul.source))
      throw InputError(optionName("trials") + ": these collisions are random, so say how many to run");
    return haul;
  }));
}

std::unique_ptr<SharedHaul> readHaul(const std::filesystem::path& path) {
  return std::make_unique<SharedHaul>(resultOfCall([&](Call& /*call*/) { return loadHaul(path); }));
}

std::unique_ptr<SharedHaul> parseHaul(const std::string& json) {
  return std::make_unique<SharedHaul>(resultOfCall([&](Call& /*call*/) { return haulOfJson(json); }));
}

void writeHaul(SharedHaul& shared, const std::filesystem::path& path) {
  shared.use([&](Call& /*call*/, const Haul& haul) { saveHaul(path, haul); });
}

void searchSoups(SharedHaul& shared, const std::string& soups, const std::string& first,
                 const Arguments& arguments) {
  const SoupRange wanted = soupRangeOf(soupOptionsOf({{"soups", soups}, {"first", first}}));
  const StartOptions options = startOptionsOf(arguments);
  // Returns whether the search ended, rather than paused for a signal's handler.
  const auto searchOnce = [&](Call& call, Haul& haul, const FairMutex::Lock& lock) {
    constexpr double kPollSeconds = 0.05;
    Search search(haul, wanted, call.devices.searchResources(options, haul.source));
    bool ended = false;
    std::exception_ptr failure;
    try {
      while (!ended && !lock.wantedByHandler()) ended = search.waitFor(kPollSeconds) || call.cancelled();
    } catch (...) {
      failure = std::current_exception();
    }
    search.stop();
    haul = search.haul();
    call.notify(search.takeNotices());
    if (const std::string unsaved = saveRecipesOf(haul, recipeFilePath()).failure; !unsaved.empty())
      call.notify({unsaved});
    if (failure) std::rethrow_exception(failure);
    return ended;
  };
  shared.useWithLock([&](Call& call, Haul& haul, FairMutex::Lock& lock) {
    while (!searchOnce(call, haul, lock)) {
      lock.lendToHandler();
      if (call.cancelled()) return;
    }
  });
}

void mergeHauls(SharedHaul& shared, SharedHaul& other) {
  shared.use([more = other.copy()](Call& /*call*/, Haul& haul) { haul.merge(more); });
}

std::string jsonOfHaul(SharedHaul& shared) { return jsonOf(shared.copy()); }

std::shared_ptr<Life> lifeOfSoup(SharedHaul& shared, const std::string& number, const Arguments& arguments) {
  const Document soup =
      documentOfSoup(shared.copy(), namingOption("number", [&] { return parseSoupNumber(number); }));
  return startLife(
      [&] { return startOptionsOf(arguments); },
      [&](Call& /*call*/, const Overrides& /*none*/) { return LoadedDocument{soup, Format::Rle, {}}; });
}

}  // namespace

void bindSearch(pybind11::module_& module) {
  pybind11::class_<SharedHaul>(module, "Haul")
      .def("search", searchSoups)
      .def("merge", mergeHauls)
      .def("save", writeHaul)
      .def("json", jsonOfHaul)
      .def("soup", lifeOfSoup);
  module.def("new_pattern_haul", newPatternHaul).def("new_collision_haul", newCollisionHaul);
  module.def("new_haul", newHaul).def("load_haul", readHaul).def("parse_haul", parseHaul);
}

}  // namespace vklife::python
