// Dense numbers for the variables of a formula and its proof, however sparse their names are.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <unordered_map>
#include <vector>

#include "trusted/kernel/core/cnf.hpp"

namespace winproof::drat {

// Twice the dense number of a variable, plus 1 if negated. Numbers start at 1, so 0 is no literal.
using Code = std::uint32_t;

constexpr Code negated(Code code) { return code ^ 1U; }
constexpr std::uint32_t variable_of(Code code) { return code >> 1U; }

class Variables {
 public:
  Code code(Literal literal) {
    const auto name = static_cast<std::uint32_t>(std::abs(literal));
    std::uint32_t& number = name < small_.size() ? small_[name] : slot(name);
    if (number == 0) {
      number = static_cast<std::uint32_t>(names_.size());
      names_.push_back(static_cast<Literal>(name));
    }
    return 2 * number + (literal < 0 ? 1 : 0);
  }

  Literal literal(Code code) const {
    const Literal name = names_[variable_of(code)];
    return (code & 1U) != 0 ? -name : name;
  }

  // The size of a table indexed by Code.
  std::size_t codes() const { return 2 * names_.size(); }

 private:
  std::uint32_t& slot(std::uint32_t name) {
    if (name >= first_large) return large_[name];
    small_.resize(name + 1);
    return small_[name];
  }

  static constexpr std::uint32_t first_large = 1U << 24U;
  std::vector<std::uint32_t> small_;
  std::unordered_map<std::uint32_t, std::uint32_t> large_;
  std::vector<Literal> names_{0};
};

}  // namespace winproof::drat
