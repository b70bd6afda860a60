// Proves the lemmas of a script, one query each.
#pragma once

#include <functional>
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

// Settles the positions that `solved` steps cite. Search is in a later layer, so it is passed in.
struct PositionSolver {
  std::function<std::optional<Player>(const Position&)> winner;
  std::function<void(std::span<const Position>, CertificateWriter&)> prove;
};

// Throws Rejected, with the line, unless each `solved` step of the lemma is true. Returns their
// positions.
std::vector<Position> confirm_solved(const ScriptLemma& entry, const PositionSolver& positions);

// `numbers` gives the theorem number of each lemma of the script that it uses.
Lemma renumbered(Lemma lemma, const std::vector<std::size_t>& numbers);

// Passes on the refutation of each wanted lemma in turn, until one fails.
std::optional<FailedLemma> refute_lemmas(
    const Game& game, std::span<const ScriptLemma> lemmas, std::span<const std::size_t> wanted,
    Solver solver, const Budget& budget,
    const std::function<void(std::size_t, Refutation)>& proved);

// Adds the lemmas to the certificate, after whatever it holds, until one fails. With Z3 the
// certificate gets no refutations, and is of no use. Runs up to budget.threads queries at once.
std::optional<FailedLemma> prove_lemmas(std::span<const ScriptLemma> lemmas, Solver solver,
                                        const Budget& budget, CertificateWriter& writer,
                                        const PositionSolver& positions = {});

// Proves the lemmas of a shipped script that the certificate lacks, and returns the theorem number
// of the last. Throws Rejected if one fails.
std::size_t prove_shipped(const std::string& name, Solver solver, const Budget& budget,
                          CertificateWriter& writer);

}  // namespace winproof
