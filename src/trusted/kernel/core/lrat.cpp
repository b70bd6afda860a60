#include "trusted/kernel/core/lrat.hpp"

#include "trusted/kernel/core/limits.hpp"

namespace winproof {
namespace {

class RupChecker {
 public:
  explicit RupChecker(const Cnf& cnf)
      : variables_(cnf.variables), is_false_(2 * static_cast<std::size_t>(cnf.variables) + 1) {
    for (const Literal& literal : cnf.literals) read(literal);
  }

  // Takes the literals of the derived clauses one by one, and the hints as they are needed.
  void derive(const Refutation& refutation) {
    // A long clause that is cited again and again would make the time quadratic.
    const Limit reading{"literals read in a refutation, 2^28 plus 256 for each hint",
                        (1U << 28U) + 256 * refutation.hints.size()};
    auto hint = refutation.hints.begin();
    bool empty = false;
    for (const Literal& literal : refutation.literals) {
      empty = trail_.empty() && literal == 0;
      if (literal != 0) {
        require(literal >= -variables_ && literal <= variables_, "LRAT: unknown variable");
        falsify(literal);
      } else {
        bool conflict = false;
        for (; hint != refutation.hints.end() && *hint != 0; ++hint) {
          conflict = propagate(*hint);
          reading.check(literals_read_);
        }
        require(conflict, "LRAT: the hints of a clause do not end in a conflict");
        if (hint != refutation.hints.end()) ++hint;
        for (const Literal assigned : trail_) is_false_[slot(assigned)] = 0;
        trail_.clear();
      }
      read(literal);
    }
    require(empty, "LRAT: the proof does not end with the empty clause");
  }

 private:
  // A clause can be cited only once its closing 0 has been read.
  void read(const Literal& literal) {
    if (open_ == nullptr) open_ = &literal;
    if (literal != 0) return;
    clauses_.push_back(open_);
    open_ = nullptr;
  }

  std::size_t slot(Literal literal) const {
    return static_cast<std::size_t>(std::int64_t{variables_} + literal);
  }

  void falsify(Literal literal) {
    is_false_[slot(literal)] = 1;
    trail_.push_back(literal);
  }

  // True at a conflict.
  bool propagate(ClauseId id) {
    require(id <= clauses_.size(), "LRAT: a hint is not an earlier clause");
    Literal unit = 0;
    for (const Literal* literal = clauses_[id - 1]; *literal != 0; ++literal) {
      ++literals_read_;
      if (is_false_[slot(*literal)] != 0) continue;
      require(unit == 0 || unit == *literal, "LRAT: a hint has two literals left");
      unit = *literal;
    }
    if (unit != 0) falsify(-unit);
    return unit == 0;
  }

  Literal variables_;
  std::vector<std::uint8_t> is_false_;
  std::vector<Literal> trail_;
  std::vector<const Literal*> clauses_;
  const Literal* open_ = nullptr;
  std::uint64_t literals_read_ = 0;
};

}  // namespace

void check_refutation(const Cnf& cnf, const Refutation& refutation) {
  RupChecker(cnf).derive(refutation);
}

}  // namespace winproof
