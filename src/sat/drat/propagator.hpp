// Unit propagation by two watched literals, core first (Heule, Hunt and Wetzler, 2013): a spare
// clause is used only when no core clause propagates, which keeps the core small.
#pragma once

#include <cstdint>
#include <vector>

#include "sat/drat/proof_log.hpp"

namespace winproof::drat {

class Propagator {
 public:
  explicit Propagator(ProofLog& log);

  bool is_true(Code code) const { return value_[code] > 0; }
  bool is_false(Code code) const { return value_[code] < 0; }
  Place reason(Code code) const { return origin_[variable_of(code)].reason; }
  std::uint32_t position(Code code) const { return origin_[variable_of(code)].position; }
  std::uint32_t assigned() const { return assigned_; }
  Code trail(std::uint32_t position) const { return trail_[position]; }

  // `reason` is 0 for an assumption.
  void assign(Code code, Place reason) {
    value_[code] = 1;
    value_[negated(code)] = -1;
    origin_[variable_of(code)] = {reason, assigned_};
    trail_[assigned_++] = code;
  }

  // Makes a dormant clause spare, and assigns its last open literal if it has only one.
  // False if all its literals are false.
  bool attach(Place place);
  void promote(Place place);
  // Returns a clause whose literals are all false, or 0.
  Place propagate();
  void backtrack(std::uint32_t position);
  // Watches of a dormant clause are dropped only when met, so this must come before reviving one.
  void drop_dormant_watches();

 private:
  struct Watch {
    Code blocker;  // if it is true, the clause need not be read
    Place place;
  };
  struct Origin {
    Place reason;
    std::uint32_t position;
  };
  using Watches = std::vector<std::vector<Watch>>;

  static void watch(Watches& watches, Clause clause, Place place);
  Place propagate_core();
  template <Status status>
  Place visit(Code falsified);

  ProofLog& log_;
  std::vector<std::int8_t> value_;
  std::vector<Origin> origin_;
  std::vector<Code> trail_;
  std::uint32_t assigned_ = 0;
  std::uint32_t core_head_ = 0;
  std::uint32_t spare_head_ = 0;
  Watches core_;
  Watches spare_;
};

}  // namespace winproof::drat
