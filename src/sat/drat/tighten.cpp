// One forward pass. A hint that has lost literals still propagates, perhaps to an earlier
// conflict, so each line is replayed and keeps only what its conflict rests on.
#include "sat/drat/tighten.hpp"

#include <algorithm>

#include "sat/drat/dimacs.hpp"

namespace winproof::drat {
namespace {

class Tightener {
 public:
  Tightener(const Cnf& cnf, const HintedProof& proof)
      : lines_(lines_of(proof)),
        result_{proof.originals, {}, {}},
        variables_(cnf.variables),
        uses_(proof.originals + lines_.size() + 1),
        folded_(uses_.size()),
        state_(2 * static_cast<std::size_t>(cnf.variables) + 1) {
    for_each_list(cnf.literals, [&](auto literals) { clauses_.push_back(literals); });
    for (const Hint hint : proof.hints) ++uses_[index(hint)];
    // No clause grows, so the spans into this stay valid.
    result_.literals.reserve(proof.literals.size());
  }

  HintedProof run() {
    for (const HintedLine& line : lines_) {
      const std::size_t id = clauses_.size();
      folded_[id] = uses_[id] == 1 && propagates_forward(line);
      const std::size_t start = result_.literals.size();
      if (folded_[id]) {
        result_.literals.push_back(line.literals[0]);  // never cited now, so trimmed away
      } else {
        rewrite(line);
      }
      clauses_.push_back(std::span(result_.literals).subspan(start));
      result_.literals.push_back(0);
      result_.hints.push_back(0);
      if (clauses_.back().empty()) break;
    }
    return trimmed(result_);
  }

 private:
  enum class State : std::uint8_t { NotFalse, False, Needed };  // a needed literal is false too

  struct Link {
    Hint hint;
    Literal implied;  // 0 at the conflict
  };

  static std::size_t index(Hint hint) { return static_cast<std::size_t>(hint); }
  State& state(Literal literal) {
    return state_[static_cast<std::size_t>(std::int64_t{variables_} + literal)];
  }

  // Whether the hints make the line's one literal true without assuming it false.
  bool propagates_forward(const HintedLine& line) const {
    if (line.literals.size() != 1) return false;
    return std::none_of(line.hints.begin(), line.hints.end() - 1, [&](Hint hint) {
      return std::ranges::count(clauses_[index(hint)], line.literals[0]) != 0;
    });
  }

  void rewrite(const HintedLine& line) {
    for (const Literal literal : line.literals) state(literal) = State::False;
    follow(line.hints);
    const std::size_t start = result_.hints.size();
    for (; !chain_.empty(); chain_.pop_back()) {
      const auto [hint, implied] = chain_.back();
      if (implied == 0 || state(-implied) == State::Needed) {
        result_.hints.push_back(hint);
        for (const Literal literal : clauses_[index(hint)]) {
          if (literal != implied) state(literal) = State::Needed;
        }
      }
      state(-implied) = State::NotFalse;
    }
    const auto hints = std::span(result_.hints).subspan(start);
    std::ranges::reverse(hints);
    // Where the order is free, a sorted one compresses better. Units can all come first.
    const auto is_unit = [&](Hint hint) { return clauses_[index(hint)].size() == 1; };
    std::sort(hints.begin(), std::stable_partition(hints.begin(), hints.end() - 1, is_unit));
    const std::size_t first_literal = result_.literals.size();
    for (const Literal literal : line.literals) {
      if (state(literal) == State::Needed) result_.literals.push_back(literal);
      state(literal) = State::NotFalse;
    }
    std::ranges::sort(std::span(result_.literals).subspan(first_literal));
  }

  // Fills the chain, up to the first conflict.
  void follow(std::span<const Hint> hints) {
    pending_.assign(hints.rbegin(), hints.rend());
    while (!pending_.empty()) {
      const Hint hint = pending_.back();
      pending_.pop_back();
      if (folded_[index(hint)]) {
        const auto inner = lines_[index(hint) - result_.originals - 1].hints;
        pending_.insert(pending_.end(), inner.rbegin(), inner.rend());
        continue;
      }
      Literal open = 0;
      for (const Literal literal : clauses_[index(hint)]) {
        if (state(literal) == State::NotFalse) open = literal;
      }
      if (open != 0 && state(-open) != State::NotFalse) continue;
      chain_.push_back({hint, open});
      if (open == 0) return;
      state(-open) = State::False;
    }
  }

  std::vector<HintedLine> lines_;
  HintedProof result_;
  Literal variables_;
  std::vector<std::uint32_t> uses_;
  std::vector<bool> folded_;
  std::vector<State> state_;
  std::vector<std::span<const Literal>> clauses_{1};  // by number, as rewritten
  std::vector<Link> chain_;
  std::vector<Hint> pending_;
};

}  // namespace

HintedProof tightened(const Cnf& cnf, const HintedProof& proof) {
  return Tightener(cnf, proof).run();
}

}  // namespace winproof::drat
