// How to search, and what a search has to tell beside its result.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/general/hints.hpp"
#include "search/lemmas/lemma_set.hpp"
#include "trusted/text/input/source.hpp"
#include "trusted/text/unused.hpp"

namespace winproof {

struct HintFile {
  InputFile file;
  Position root;  // where rows of moves start
};

// For every command that searches.
struct SearchOptions {
  std::string method = "auto";  // or a name in the table

  // Either of these chooses the method `general`.
  std::optional<ScriptText> lemmas = {};
  std::optional<HintFile> hints = {};

  bool shipped_lemmas = true;  // those of a named game, beside any others
};

// `script` is a path, the name of a shipped script, or "none".
inline void choose_lemmas(const std::string& script, SearchOptions& options) {
  options.shipped_lemmas = script != "none";
  if (options.shipped_lemmas) options.lemmas = find_script(script);
}

struct SearchReport {
  std::vector<LemmaUse> lemmas = {};
  std::optional<general::HintCounts> hints = {};
  Unused unused_hints = {};
  std::vector<std::string> notes = {};
};

}  // namespace winproof
