// What the forgers share: the count of their cases, and random games.
#pragma once

#include <fmt/format.h>

#include <stdexcept>

#include "forger/oracle.hpp"
#include "support/proofs.hpp"

namespace winproof::testing {

struct FalseTheorem : std::logic_error {
  using std::logic_error::logic_error;
};

struct Tally {
  std::uint64_t cases = 0;
  std::uint64_t accepted = 0;
  std::uint64_t undecided = 0;

  // One case. `check` returns what the checker accepted, or throws; `is_true` judges that.
  template <typename Check, typename Judge>
  void offer(Check check, Judge is_true) {
    ++cases;
    std::optional<decltype(check())> result;
    try {
      result.emplace(check());
    } catch (const Rejected&) {
      return;
    } catch (const LimitReached&) {
      return;
    }
    ++accepted;
    try {
      if (!is_true(*result)) throw FalseTheorem("a false statement was accepted");
    } catch (const Undecided&) {
      ++undecided;
    }
  }
};

// The rules of a game of eight positions and three moves, given by tables. One with `faults` may
// have cycles, stuck positions, moves to invalid ones, and endings that both players win.
inline std::string table_game(Random& random, bool faults) {
  const auto fault = [&] { return faults && random.one_in(6); };
  std::array<std::string, 5> flags;  // valid, over, first to move, and who has won
  std::array<std::string, 3> legal;
  std::array<std::string, 3> next;
  const auto put = [](std::string& set, bool member) { set.insert(0, member ? "1" : "0"); };
  const std::uint32_t invalid = 1 + random.below(12);
  for (std::uint32_t state = 0; state < 8; ++state) {
    const std::uint32_t result = random.below(5) / 2;
    put(flags[0], state != invalid || state == 7);
    put(flags[1], state == 0 || random.one_in(1 + state));
    put(flags[2], random.one_in(2));
    put(flags[3], result == 0 || fault());
    put(flags[4], result == 1 || fault());
    const std::uint32_t always_legal = fault() ? 3 : random.below(3);
    for (std::uint32_t move = 0; move < 3; ++move) {
      const bool allowed = move == always_legal || random.one_in(2);
      const std::uint32_t lower = random.below(std::max(state, 1U));
      const bool anywhere = !allowed || (state == invalid && state != 7) || fault();
      put(legal.at(move), allowed);
      next.at(move) += fmt::format(" {}", anywhere           ? random.below(8)
                                          : lower == invalid ? 0
                                                             : lower);
    }
  }
  return fmt::format(
      "(position(s(_ BitVec 3)))(moves m 3)(start 7)(rank s)(valid(bit #b{} s))(over(bit #b{} s))"
      "(first-to-move(bit #b{} s))(first-wins(bit #b{} s))(second-wins(bit #b{} s))"
      "(legal(bit(nth m #b{} #b{} #b{})s))(next(nth m(nth s{})(nth s{})(nth s{})))",
      flags[0], flags[1], flags[2], flags[3], flags[4], legal[0], legal[1], legal[2], next[0],
      next[1], next[2]);
}

}  // namespace winproof::testing
