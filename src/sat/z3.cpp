#include "sat/z3.hpp"

#include <fmt/format.h>
#include <z3++.h>

#include <stdexcept>

#include "sat/smtlib.hpp"
#include "trusted/check/watcher.hpp"
#include "trusted/language/scope.hpp"
#include "trusted/text/text.hpp"

namespace winproof {

// A solver that stops with the budget, and leaves signals alone.
class WatchedSolver {
 public:
  WatchedSolver(const Budget& budget, const char* logic)
      : solver(logic != nullptr ? z3::solver(context, logic) : z3::solver(context)),
        budget_(budget),
        watcher_([this] {
          if (budget_.stop_reason() != nullptr) context.interrupt();
        }) {
    solver.set("ctrl_c", false);
  }

  // Runs a step in Z3, whose exceptions include being interrupted.
  template <typename Step>
  auto run(Step step) {
    budget_.poll();
    try {
      return step();
    } catch (const z3::exception& error) {
      budget_.poll();
      throw std::runtime_error(std::string("Z3 failed: ") + error.msg());
    }
  }

  bool satisfiable(const z3::expr_vector& assumptions) {
    const z3::check_result answer = solver.check(assumptions);
    budget_.poll();
    if (answer == z3::unknown) throw LimitReached("Z3 answered 'unknown'");
    return answer == z3::sat;
  }

  z3::context context;
  z3::solver solver;

 private:
  const Budget& budget_;
  Watcher watcher_;
};

namespace {

Model read_model(const z3::model& found, const TermMap<z3::expr>& expressions) {
  Model model;
  Terms values;
  const Scope literals(values);
  for (const auto& [term, expression] : expressions) {
    if (!term->is_free() && !term->is_atom()) continue;
    const Sexpr value = read_sexprs(found.eval(expression, true).to_string(), "Z3").at(0);
    model.values[term] = literals.term(value, term->width)->value;
  }
  return model;
}

}  // namespace

Z3Session::Z3Session(const Budget& budget, std::optional<unsigned> milliseconds)
    : state_(std::make_unique<WatchedSolver>(budget, nullptr)) {
  if (milliseconds) state_->solver.set("timeout", *milliseconds);
}

Z3Session::~Z3Session() = default;

void Z3Session::add(const std::string& assertions) {
  state_->run([&] { state_->solver.add(state_->context.parse_string(assertions.c_str())); });
}

bool Z3Session::satisfiable_with(const std::string& assertions) {
  return state_->run([&] {
    state_->solver.push();
    add(assertions);
    const bool found = state_->satisfiable(z3::expr_vector(state_->context));
    state_->solver.pop();
    return found;
  });
}

std::optional<Model> z3_model(const Query& query, const Budget& budget) {
  SmtText text = smt_text(query);
  // The parser returns only assertions, so each term that is needed later gets a trivial one.
  std::vector<Term> needed = query.defined;
  for (const auto& [term, symbol] : text.symbols) {
    if (term->is_free() || term->is_atom()) needed.push_back(term);
  }
  for (const Term term : needed)
    text.commands += fmt::format("(assert (= {0} {0}))\n", text.symbols.at(term));

  WatchedSolver z3(budget, "QF_BV");
  return z3.run([&]() -> std::optional<Model> {
    const z3::expr_vector parsed = z3.context.parse_string(text.commands.c_str());
    int at = 0;
    while (at < std::ssize(query.facts)) z3.solver.add(parsed[at++]);
    TermMap<z3::expr> expressions;
    for (const Term term : needed) expressions.emplace(term, parsed[at++].arg(0));

    for (const Term fact : query.defined) {
      if (fact->width != 1) continue;
      z3::expr_vector denial(z3.context);
      denial.push_back(!expressions.at(fact));
      if (z3.satisfiable(denial)) break;
      z3.solver.add(expressions.at(fact));
    }
    if (!z3.satisfiable(z3::expr_vector(z3.context))) return std::nullopt;
    return read_model(z3.solver.get_model(), expressions);
  });
}

std::string z3_version() {
  std::array<unsigned, 4> parts{};
  Z3_get_version(parts.data(), &parts[1], &parts[2], &parts[3]);
  return fmt::format("{}.{}.{}", parts[0], parts[1], parts[2]);
}

}  // namespace winproof
