// Proves the lemmas of a script, one query each.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emit/certificate_writer.hpp"
#include "prove/script_steps.hpp"
#include "sat/query.hpp"

namespace winproof {

// A lemma whose steps leave room for a counterexample.
struct FailedLemma {
  std::size_t number = 0;
  Model model;
  // The statement itself is false at the model's values. Otherwise only the proof may be at fault.
  bool refuted = false;
};

// The obligation of each lemma, in order.
std::vector<Query> script_queries(const Game& game, std::span<const ScriptLemma> lemmas);

struct NamedQuery {
  std::string name;  // a plain name, for a file
  Query query;
};
std::vector<NamedQuery> named_queries(const Game& game, std::span<const ScriptLemma> lemmas);

// Adds the lemmas to the certificate, after whatever it holds, until one fails. With Z3 the
// certificate gets no refutations, and is of no use. Runs up to budget.threads queries at once.
std::optional<FailedLemma> prove_lemmas(std::span<const ScriptLemma> lemmas, Solver solver,
                                        const Budget& budget, CertificateWriter& writer);

// Proves the lemmas of a shipped script that the certificate lacks, and returns the theorem number
// of the last. Throws Rejected if one fails.
std::size_t prove_shipped(const std::string& name, Solver solver, const Budget& budget,
                          CertificateWriter& writer);

}  // namespace winproof
