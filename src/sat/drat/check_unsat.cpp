#include "sat/drat/check_unsat.hpp"

#include "sat/drat/backward.hpp"
#include "sat/drat/dimacs.hpp"
#include "sat/drat/lrat_checker.hpp"

namespace winproof::drat {
namespace {

class UnsatCheck {
 public:
  UnsatCheck(const UnsatRequest& request, const Budget& budget)
      : request_(request),
        budget_(budget),
        cnf_(read_dimacs(request.formula, report_.warnings, budget)) {
    report_.variables = cnf_.variables;
    report_.clauses = cnf_.clauses;
  }

  UnsatReport run() {
    ProofReader reader(request_.proof, request_.format, cnf_.clauses, budget_);
    report_.format = reader.format();
    report_.binary = reader.binary();
    if (reader.format() == Format::Drat) {
      report_.lrat = find_hints(reader);
      if (request_.wants_lrat) report_.lrat = without_repeats(cnf_, report_.lrat);
      confirm(report_.lrat);
    } else if (request_.wants_lrat) {
      HintedProof whole;
      stream(reader, &whole);
      report_.lrat = without_repeats(cnf_, trimmed(whole));
      confirm(report_.lrat);
    } else {
      stream(reader, nullptr);
    }
    if (stray_deletions_ != 0) {
      report_.warnings.push_back(reader.at(first_stray_deletion_) +
                                 "ignored the deletion of a clause that is not there (" +
                                 std::to_string(stray_deletions_) + " in all)");
    }
    return std::move(report_);
  }

 private:
  void stream(ProofReader& reader, HintedProof* record) {
    LratChecker checker(cnf_, record);
    if (record == nullptr) cnf_ = {};
    for (ProofStep step; reader.next(step);) {
      budget_.poll();
      if (step.deletes) {
        for (const std::int64_t id : step.ids) note_deletion(checker.remove(id), step);
        continue;
      }
      try {
        checker.add(step.id, step.literals, step.ids);
      } catch (const Rejected& cause) {
        throw Rejected(reader.at(step.place) + "clause " + std::to_string(step.id) + ": " +
                       cause.what());
      }
      ++report_.lemmas;
    }
    require(checker.refuted(), reader.name() + ": the proof ends without the empty clause");
    report_.checked = report_.lemmas;
    report_.rat_steps = checker.rat_steps();
  }

  HintedProof find_hints(ProofReader& reader) {
    ProofLog log(cnf_);
    std::vector<std::uint64_t> places;  // of the lemmas
    bool has_empty_clause = false;
    for (ProofStep step; reader.next(step);) {
      if (step.deletes) {
        note_deletion(log.remove(step.literals), step);
        continue;
      }
      log.add_lemma(step.literals);
      places.push_back(step.place);
      has_empty_clause = step.literals.empty();
    }
    report_.lemmas = places.size();

    auto result = check_backward(log, UnitDeletions::Ignore, budget_);
    if (auto* proof = std::get_if<HintedProof>(&result)) return std::move(*proof);
    const Failure failure = std::get<Failure>(result);
    if (failure.kept_a_reason) {
      result = check_backward(log, UnitDeletions::Obey, budget_);
      if (auto* proof = std::get_if<HintedProof>(&result)) return std::move(*proof);
    }
    if (failure.lemma == 0) {
      throw Rejected(reader.name() +
                     (places.empty() ? ": the proof has no lemmas"
                                     : ": the proof ends without the empty clause") +
                     ", and unit propagation finds no conflict");
    }
    const bool is_empty_clause = has_empty_clause && failure.lemma == log.clauses();
    throw Rejected(reader.at(places[failure.lemma - log.originals() - 1]) +
                   (is_empty_clause ? "the empty clause does not follow by unit propagation"
                                    : "the lemma follows neither by unit propagation nor by RAT"));
  }

  // The search for hints is intricate and the LRAT checker is plain, so it has the last word.
  void confirm(const HintedProof& proof) {
    LratChecker checker(cnf_);
    std::vector<std::int64_t> hints;
    report_.checked = 0;
    const auto add = [&](Hint id, HintedLine line) {
      budget_.poll();
      hints.assign(line.hints.begin(), line.hints.end());
      checker.add(id, line.literals, hints);
      ++report_.checked;
    };
    try {
      replay(proof, add, [&](std::span<const Hint> ids) {
        for (const Hint id : ids) checker.remove(id);
      });
      require(checker.refuted(), "it lacks the empty clause");
    } catch (const Rejected& cause) {
      throw Rejected(std::string("internal error: the trimmed proof fails: ") + cause.what());
    }
    report_.rat_steps = checker.rat_steps();
  }

  void note_deletion(bool found, const ProofStep& step) {
    if (!found && stray_deletions_++ == 0) first_stray_deletion_ = step.place;
  }

  const UnsatRequest& request_;
  const Budget& budget_;
  UnsatReport report_;
  Cnf cnf_;
  std::size_t stray_deletions_ = 0;
  std::uint64_t first_stray_deletion_ = 0;
};

}  // namespace

UnsatReport check_unsat(const UnsatRequest& request, const Budget& budget) {
  if (request.formula == "-" && request.proof == "-") {
    throw BadInput("the formula and the proof cannot both be standard input");
  }
  UnsatCheck check(request, budget);
  try {
    return check.run();
  } catch (const Damaged& cause) {
    throw Rejected(cause.what());
  }
}

}  // namespace winproof::drat
