// Reads the outline of a proof script: imports, definitions and the statements of its lemmas. That
// is all that pinning a statement needs. The steps are left to the untrusted prover.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "trusted/games/ruleset.hpp"
#include "trusted/kernel/core/theorem.hpp"
#include "trusted/language/scope.hpp"

namespace winproof {

struct ScriptText {
  std::string file;
  std::string text;
  bool shipped = false;
  bool replaces_shipped = false;  // it is a user's file with the name of a shipped script
};

struct ScriptSummary {
  Formula statement;              // of its last lemma
  std::string name;               // likewise
  std::string text;               // that statement as the script words it, fit to print
  std::vector<ScriptText> files;  // all that were read, the script itself first
  Term order;                     // of its last (order ...), over the game's fields and move
};

// `name` is a path, or else the name of a shipped proof. Throws BadInput if it is neither.
ScriptText find_script(const std::string& name);
ScriptText shipped_script(std::string name);
std::vector<std::string> shipped_proofs();

struct SymmetryMap {
  std::vector<Term> image;  // over the statement's variables, which are a position
  bool swaps_players = false;
};

// Valid only during the call that it is passed to.
struct LemmaText {
  const Sexpr& form;
  std::string name;
  Formula statement;
  std::span<const Sexpr> steps;
  Scope& scope;  // with the lemma's variables
  std::optional<SymmetryMap> symmetry;
};

// A script for search may have an order in place of a lemma.
enum class ScriptUse : std::uint8_t { Theorem, Search };

// Visits every lemma, imported ones first. The last is the script's own.
ScriptSummary read_script(const ScriptText& script, const Ruleset& ruleset,
                          const std::function<void(const LemmaText&)>& visit = {},
                          ScriptUse use = ScriptUse::Theorem);

}  // namespace winproof
