#include "app/library/lexicon_patterns.hpp"

#include <string>

#include "app/library/search.hpp"
#include "sim/base/text.hpp"

namespace vklife {

std::vector<const LexiconEntry*> searchLexicon(const Lexicon& lexicon, std::string_view query) {
  // The Lexicon is nearly all ASCII, and folding it in any script would be slow enough to delay typing.
  RankedSearch<LexiconEntry> search(lowercase(trimmed(query)));
  for (const LexiconEntry& entry : lexicon.entries()) {
    const std::string term = lowercase(entry.term);
    search.consider(entry, term, [&] { return term + ' ' + lowercase(entry.text()); });
  }
  return search.found();
}

LoadedDocument loadLexiconDiagram(std::string_view term, const Shape& cells) {
  LoadedDocument loaded;
  loaded.document.cells = patternOf(moved(cells, Point{} - boundsOf(cells).middle()));
  loaded.document.metadata.name = term;
  loaded.document.metadata.comments = {std::string(kLexiconCredit) + '.'};
  return loaded;
}

}  // namespace vklife
