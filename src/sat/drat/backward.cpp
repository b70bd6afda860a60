// A forward pass applies the steps, unchecked, until propagation alone finds a conflict. The
// backward pass undoes them, and justifies each core lemma by the formula as it then stood.
// A top-level literal that hints need becomes a unit line of its own, so it is derived only once.
#include "sat/drat/backward.hpp"

#include <algorithm>

#include "sat/drat/propagator.hpp"

namespace winproof::drat {
namespace {

class BackwardChecker {
 public:
  BackwardChecker(ProofLog& log, UnitDeletions unit_deletions, const Budget& budget)
      : log_(log),
        obey_(unit_deletions == UnitDeletions::Obey),
        budget_(budget),
        propagator_(log),
        last_id_(log.clauses()),
        unit_id_(log.variables().codes() / 2),
        seen_(log.variables().codes()) {
    for (const Step step : log.steps()) log.at(step.place).set(Status::Dormant);
  }

  std::variant<HintedProof, Failure> run() {
    const Place conflict = apply_steps();
    if (conflict == 0) return Failure{0, kept_a_reason_};
    propagator_.drop_dormant_watches();
    add_top_level_line(0, conflict);
    for (; !applied_.empty(); applied_.pop_back()) {
      budget_.poll();
      const Step step = applied_.back();
      if (step.deletes != 0) {
        revive(step.place);
      } else if (log_.at(step.place).id() <= log_.originals()) {
        break;
      } else if (!retract(step.place)) {
        return Failure{log_.at(step.place).id(), kept_a_reason_};
      }
    }
    unwind(0);
    return renumbered();
  }

 private:
  // Lines are collected last first. Each runs to where the next one starts.
  struct Line {
    ClauseId id;
    std::size_t literals;
    std::size_t hints;
  };

  // Returns the first conflict, or 0.
  Place apply_steps() {
    for (const Step step : log_.steps()) {
      budget_.poll();
      const Clause clause = log_.at(step.place);
      if (step.deletes != 0) {
        apply_deletion(step);
        continue;
      }
      // Where top-level literals stay, a clause that one of them satisfies is of no use.
      const auto is_true = [&](Code code) { return propagator_.is_true(code); };
      if (!obey_ && std::any_of(clause.begin(), clause.end(), is_true)) continue;
      applied_.push_back(step);
      if (obey_ && clause.size() == 1) units_.push_back(step.place);
      if (!propagator_.attach(step.place)) return step.place;
      if (const Place conflict = propagator_.propagate()) return conflict;
    }
    return 0;
  }

  void apply_deletion(Step step) {
    const Clause clause = log_.at(step.place);
    if (clause.status() == Status::Dormant) return;
    const bool is_reason = implied_by(step.place) != 0;
    kept_a_reason_ |= is_reason && !obey_;
    if (is_reason && !obey_) return;
    applied_.push_back(step);
    clause.set(Status::Dormant);
    if (!is_reason) return;
    propagator_.backtrack(0);
    propagate_units();
  }

  // The top-level literal whose reason this clause is, or 0. It is one of the watched two.
  Code implied_by(Place place) {
    const Clause clause = log_.at(place);
    for (std::uint32_t i = 0; i < std::min(clause.size(), 2U); ++i) {
      if (propagator_.is_true(clause[i]) && propagator_.reason(clause[i]) == place)
        return clause[i];
    }
    return 0;
  }

  // No conflict can arise here or in revive(): the forward pass stops at the first one.
  void propagate_units() {
    for (const Place place : units_) {
      const Clause unit = log_.at(place);
      if (unit.status() == Status::Dormant || propagator_.is_true(unit[0])) continue;
      propagator_.assign(unit[0], place);
    }
    propagator_.propagate();
  }

  void revive(Place place) {
    propagator_.attach(place);
    propagator_.propagate();
  }

  // Takes a lemma out of the formula. False if it is needed and does not follow.
  bool retract(Place place) {
    const Clause lemma = log_.at(place);
    const Code implied = implied_by(place);
    // Where no deletion shortens the trail, all that the lemma caused lies at the trail's end.
    if (implied != 0) unwind(obey_ ? 0 : propagator_.position(implied));
    const bool needed = lemma.status() == Status::Core;
    lemma.set(Status::Dormant);
    if (implied != 0 && obey_) propagate_units();
    return !needed || justify(lemma);
  }

  // Backtracks at the top level, and derives the units that later lines have cited.
  void unwind(std::uint32_t position) {
    for (std::uint32_t i = propagator_.assigned(); i-- > position;) {
      const Code code = propagator_.trail(i);
      ClauseId& id = unit_id_[variable_of(code)];
      if (id > log_.clauses()) add_top_level_line(code, propagator_.reason(code));
      id = 0;
    }
    propagator_.backtrack(position);
  }

  // Derives the unit clause `code`, or the empty clause for 0: the rest of `reason` is false.
  void add_top_level_line(Code code, Place reason) {
    open_line(code == 0 ? ++last_id_ : unit_id_[variable_of(code)]);
    if (code != 0) literals_.push_back(code);
    for (const Code other : log_.at(reason)) {
      if (other != code) hints_.push_back(cite_unit(other));
    }
    hints_.push_back(cite(reason));
  }

  void open_line(ClauseId id) { lines_.push_back({id, literals_.size(), hints_.size()}); }

  Hint cite(Place place) {
    const Clause clause = log_.at(place);
    if (clause.status() != Status::Core) {
      propagator_.promote(place);
      if (!core_with_.empty()) index(place);
    }
    return static_cast<Hint>(clause.id());
  }

  Hint cite_unit(Code code) {
    ClauseId& id = unit_id_[variable_of(code)];
    if (id == 0) {
      const Place reason = propagator_.reason(code);
      id = log_.at(reason).size() == 1 ? static_cast<ClauseId>(cite(reason)) : ++last_id_;
    }
    return static_cast<Hint>(id);
  }

  bool justify(Clause lemma) {
    open_line(lemma.id());
    literals_.insert(literals_.end(), lemma.begin(), lemma.end());
    const auto literals = std::span(literals_).last(lemma.size());
    if (add_hints_for(literals)) return true;
    if (literals.empty()) return false;
    // The format makes the first literal the pivot, but any literal is as sound.
    std::iter_swap(literals.begin(), std::ranges::find(literals, log_.pivot(lemma.id())));
    for (Code& pivot : literals) {
      std::swap(literals[0], pivot);
      if (add_rat_hints_for(literals)) return true;
      hints_.resize(lines_.back().hints);
    }
    return false;
  }

  // Only core clauses are resolved with: the others could have been deleted before this step.
  bool add_rat_hints_for(std::span<const Code> lemma) {
    // The unit that falsifies the pivot would give the lemma itself as a resolvent.
    if (propagator_.is_false(lemma[0])) return false;
    if (core_with_.empty()) index_core();
    const Code opposite = negated(lemma[0]);
    std::vector<Place>& candidates = core_with_[opposite];
    std::erase_if(candidates, [&](Place place) { return log_.at(place).status() != Status::Core; });
    std::vector<Code> resolvent;
    // NOLINTNEXTLINE(modernize-loop-convert): citing a clause can add a candidate.
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const Clause candidate = log_.at(candidates[i]);
      resolvent.assign(lemma.begin(), lemma.end());
      std::remove_copy(candidate.begin(), candidate.end(), std::back_inserter(resolvent), opposite);
      hints_.push_back(-static_cast<Hint>(candidate.id()));
      if (!add_hints_for(resolvent)) return false;
    }
    return true;
  }

  void index_core() {
    core_with_.resize(seen_.size());
    for (const Step step : applied_) {
      if (step.deletes == 0 && log_.at(step.place).status() == Status::Core) index(step.place);
    }
  }

  void index(Place place) {
    for (const Code code : log_.at(place)) core_with_[code].push_back(place);
  }

  // False if propagation does not refute the negation of `clause`.
  bool add_hints_for(std::span<const Code> clause) {
    const std::uint32_t top_level = propagator_.assigned();
    bool tautology = false;
    Code satisfied = 0;
    for (const Code code : clause) {
      tautology |= seen_[negated(code)] != 0;
      if (propagator_.is_true(code)) {
        satisfied = code;
      } else if (!propagator_.is_false(code)) {
        propagator_.assign(negated(code), 0);
      }
      see(code);
    }
    const Place conflict = satisfied == 0 ? propagator_.propagate() : 0;
    if (conflict != 0) explain(conflict, top_level);
    if (satisfied != 0 && !tautology) hints_.push_back(cite_unit(satisfied));
    for (const Code code : seen_list_) seen_[code] = 0;
    seen_list_.clear();
    propagator_.backtrack(top_level);
    return conflict != 0 || satisfied != 0;
  }

  // Cites the top-level units behind a conflict, then the other reasons in the order of the trail.
  void explain(Place conflict, std::uint32_t top_level) {
    std::size_t open = 0;
    const auto follow = [&](Place place, Code implied) {
      chain_.push_back(place);
      for (const Code code : log_.at(place)) {
        if (code == implied || seen_[code] != 0) continue;
        see(code);
        if (propagator_.position(code) < top_level) {
          hints_.push_back(cite_unit(code));
        } else {
          ++open;
        }
      }
    };
    follow(conflict, 0);
    for (std::uint32_t i = propagator_.assigned(); open > 0;) {
      const Code code = propagator_.trail(--i);
      if (seen_[negated(code)] == 0) continue;
      --open;
      follow(propagator_.reason(code), code);
    }
    for (; !chain_.empty(); chain_.pop_back()) hints_.push_back(cite(chain_.back()));
  }

  void see(Code code) {
    seen_[code] = 1;
    seen_list_.push_back(code);
  }

  HintedProof renumbered() const {
    HintedProof proof{log_.originals(), {}, {}};
    proof.literals.reserve(literals_.size() + lines_.size());
    proof.hints.reserve(hints_.size() + lines_.size());
    std::vector<Hint> number(last_id_ + 1);
    Hint last = 0;
    while (last < static_cast<Hint>(log_.originals())) {
      ++last;
      number[static_cast<ClauseId>(last)] = last;
    }
    Line end{0, literals_.size(), hints_.size()};
    for (auto line = lines_.rbegin(); line != lines_.rend(); end = *line++) {
      number[line->id] = ++last;
      for (std::size_t i = line->literals; i < end.literals; ++i) {
        proof.literals.push_back(log_.variables().literal(literals_[i]));
      }
      for (std::size_t i = line->hints; i < end.hints; ++i) {
        const Hint hint = number[static_cast<ClauseId>(std::abs(hints_[i]))];
        proof.hints.push_back(hints_[i] < 0 ? -hint : hint);
      }
      proof.literals.push_back(0);
      proof.hints.push_back(0);
    }
    return proof;
  }

  ProofLog& log_;
  bool obey_;
  const Budget& budget_;
  Propagator propagator_;
  std::vector<Step> applied_;
  std::vector<Place> units_;  // only where unit deletions are obeyed
  bool kept_a_reason_ = false;

  ClauseId last_id_;                // numbers past the log's are for lines made here
  std::vector<ClauseId> unit_id_;   // by variable, once its top-level value has been cited
  std::vector<std::uint8_t> seen_;  // false literals that are assumed or already explained
  std::vector<Code> seen_list_;
  std::vector<Place> chain_;
  std::vector<std::vector<Place>> core_with_;  // by literal, from the first RAT step on

  std::vector<Line> lines_;
  std::vector<Code> literals_;
  std::vector<Hint> hints_;
};

}  // namespace

std::variant<HintedProof, Failure> check_backward(ProofLog& log, UnitDeletions unit_deletions,
                                                  const Budget& budget) {
  return BackwardChecker(log, unit_deletions, budget).run();
}

}  // namespace winproof::drat
