// Answers a kernel query with CaDiCaL or Z3.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "trusted/check/budget.hpp"
#include "trusted/kernel/core/lrat.hpp"

namespace winproof {

enum class Solver : std::uint8_t { Cadical, Z3 };

// Values of variables, witnesses and atoms that make a query's facts true.
struct Model {
  TermMap<Bits> values;

  // Atoms are as the model has them, and whatever it lacks is zero.
  Bits value(Term term) const;
};

// A refutation or a model. From Z3 the refutation is empty: it is only Z3's word.
// Throws LimitReached if the solver gives no answer. It creates no terms, so threads may share a
// store.
std::variant<Refutation, Model> solve_query(const Query& query, Solver solver,
                                            const Budget& budget);

}  // namespace winproof
