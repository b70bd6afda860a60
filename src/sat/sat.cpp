#include "sat/sat.hpp"

#include <unistd.h>

#include <algorithm>
#include <cadical.hpp>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <optional>

#include "sat/drat/backward.hpp"
#include "sat/drat/tighten.hpp"

namespace winproof {
namespace {

// CaDiCaL reads its options from CADICAL_* variables, and CADICAL_API_TRACE makes it write a file
// and abort at the second solver. They go before main(), while there is only one thread.
[[gnu::constructor]] void forget_cadical_variables() {
  std::vector<std::string> names;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with("CADICAL")) names.emplace_back(text.substr(0, text.find('=')));
  }
  for (const std::string& name : names) unsetenv(name.c_str());
}

// A C stream that decodes binary DRAT into a log as it is written.
class DratSink {
 public:
  explicit DratSink(drat::ProofLog& log)
      : log_(log), file_(fopencookie(this, "w", {nullptr, &DratSink::write, nullptr, nullptr})) {
    if (file_ == nullptr) throw std::bad_alloc();
  }
  DratSink(const DratSink&) = delete;
  DratSink& operator=(const DratSink&) = delete;
  ~DratSink() { std::fclose(file_); }

  std::FILE* file() const { return file_; }
  bool failed() const { return error_ != nullptr; }

  void flush() {
    std::fflush(file_);
    if (failed()) std::rethrow_exception(error_);
  }

 private:
  // No exception may cross the C library.
  static ssize_t write(void* cookie, const char* bytes, std::size_t size) {
    auto& sink = *static_cast<DratSink*>(cookie);
    try {
      if (!sink.failed()) {
        for (const char byte : std::span(bytes, size)) sink.take(static_cast<std::uint8_t>(byte));
      }
    } catch (...) {
      sink.error_ = std::current_exception();
    }
    return static_cast<ssize_t>(size);
  }

  void take(std::uint8_t byte) {
    if (kind_ == 0) {
      kind_ = byte;
    } else if (byte >= 0x80) {
      number_ |= (byte & 0x7FU) << shift_;
      shift_ += 7;
    } else if (byte != 0) {
      number_ |= std::uint32_t{byte} << shift_;
      const auto variable = static_cast<Literal>(number_ >> 1U);
      clause_.push_back((number_ & 1U) != 0 ? -variable : variable);
      number_ = shift_ = 0;
    } else {
      if (kind_ == 'd') {
        log_.remove(clause_);
      } else {
        log_.add_lemma(clause_);
      }
      clause_.clear();
      kind_ = 0;
    }
  }

  drat::ProofLog& log_;
  std::FILE* file_;
  std::exception_ptr error_;
  std::uint8_t kind_ = 0;
  std::uint32_t number_ = 0;
  std::uint32_t shift_ = 0;
  std::vector<Literal> clause_;
};

class LoggingSolver : CaDiCaL::Terminator {
 public:
  LoggingSolver(const Cnf& cnf, drat::ProofLog& log, const Budget& budget)
      : variables_(cnf.variables), log_(log), budget_(budget), sink_(log), solver_(make_solver()) {
    solver_->trace_proof(sink_.file(), "memory");
    solver_->connect_terminator(this);
    for (const Literal literal : cnf.literals) solver_->add(literal);
  }

  // A model, or nothing once the log holds a refutation.
  std::optional<Assignment> solve(std::span<const Literal> facts) {
    // Assuming an eliminated variable would bring deleted clauses back, which DRAT cannot say.
    for (const Literal fact : facts) solver_->freeze(fact);
    for (const Literal fact : facts) {
      if (solver_->fixed(fact) > 0) continue;
      solver_->assume(-fact);
      if (satisfiable()) return model();
      if (!solver_->failed(-fact)) break;
      sink_.flush();
      log_.add_lemma({&fact, 1});
      solver_->add(fact);
      solver_->add(0);
    }
    if (satisfiable()) return model();
    return std::nullopt;
  }

 private:
  static std::unique_ptr<CaDiCaL::Solver> make_solver() {
    // The constructor fills a table of options that all solvers share.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    auto solver = std::make_unique<CaDiCaL::Solver>();
    solver->configure("default");
    // set() ignores an option that this version lacks. `factor` would add RAT steps.
    for (const char* option : {"lrat", "factor", "factorcheck"}) solver->set(option, 0);
    for (const char* option : {"binary", "quiet"}) solver->set(option, 1);
    return solver;
  }

  bool terminate() override { return budget_.stop_reason() != nullptr || sink_.failed(); }

  bool satisfiable() {
    constexpr int unknown = 0;
    constexpr int has_model = 10;
    const int status = solver_->solve();
    sink_.flush();
    budget_.poll();
    if (status == unknown) throw LimitReached("CaDiCaL gave no answer");
    return status == has_model;
  }

  Assignment model() {
    Assignment values(static_cast<std::size_t>(variables_) + 1);
    for (Literal variable = std::min(variables_, solver_->vars()); variable > 0; --variable) {
      values[static_cast<std::size_t>(variable)] = solver_->val(variable) > 0;
    }
    return values;
  }

  Literal variables_;
  drat::ProofLog& log_;
  const Budget& budget_;
  DratSink sink_;
  std::unique_ptr<CaDiCaL::Solver> solver_;
};

}  // namespace

std::variant<Refutation, Assignment> solve_sat(const Cnf& cnf, std::span<const Literal> facts,
                                               const Budget& budget) {
  budget.poll();
  drat::ProofLog log(cnf);
  if (auto model = LoggingSolver(cnf, log, budget).solve(facts)) return std::move(*model);
  auto result = drat::check_backward(log, drat::UnitDeletions::Ignore, budget);
  auto* proof = std::get_if<drat::HintedProof>(&result);
  if (proof == nullptr || std::ranges::min(proof->hints) < 0) {
    throw Rejected(cadical_version() + " wrote a proof that unit propagation does not confirm");
  }
  drat::HintedProof small = drat::tightened(cnf, *proof);
  return Refutation{std::move(small.literals), {small.hints.begin(), small.hints.end()}};
}

std::string cadical_version() { return CaDiCaL::Solver::signature(); }

}  // namespace winproof
