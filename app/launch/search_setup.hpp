#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "app/launch/open_device.hpp"
#include "app/launch/options.hpp"
#include "sim/formats/document.hpp"
#include "sim/search/search.hpp"

// Turns options into what a soup search needs.
namespace vklife {

// With no count of soups, the range reaches the last soup. Throws InputError if it would go past that.
SoupRange soupRangeOf(const SoupOptions& options);

// Returns a haul with no soups yet. With no root in the options, it has a random one.
Haul emptyHaulOf(const SoupOptions& options);

// Does the same for collisions. With no root and no count, it is for all of them, if they are few enough to
// list. Whatever the options leave open is taken from the plan of `resumed`, if that is a haul of collisions.
// Throws InputError.
Haul emptyCollisionHaulOf(SoupOptions options, const std::optional<Document>& target,
                          const Haul* resumed = nullptr);

// Throws InputError if the source has no such soup.
Document documentOfSoup(const Haul& haul, std::uint64_t number);

// Returns the object that has this name in the rule, such as "beehive". The Life Lexicon's names count too.
std::optional<Document> objectNamed(std::string_view name, const Rule& rule);

// Opens the device, if the search is to use one. A device that the options name is used even if the CPU is
// faster.
Search::Resources searchResourcesOf(LazyInstance& vulkan, const EngineOptions& options,
                                    const SoupSource& source);

}  // namespace vklife
