#include "sat/z3.hpp"

#include <fmt/core.h>
#include <z3.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "sat/smtlib.hpp"
#include "trusted/language/scope.hpp"
#include "trusted/text/text.hpp"

namespace winproof {

struct Z3Session::State {
  const Budget& budget;
  Z3_context context = nullptr;
  std::mutex mutex = {};
  std::condition_variable wake = {};
  bool closing = false;
  std::thread watcher = {};
};

Z3Session::Z3Session(const Budget& budget) : state_(new State{budget}) {
  // Otherwise Z3 takes SIGINT over while it solves, and the budget never hears of it.
  static std::once_flag once;
  std::call_once(once, [] { Z3_global_param_set("ctrl_c", "false"); });
  Z3_config config = Z3_mk_config();
  Z3_set_param_value(config, "model", "true");
  state_->context = Z3_mk_context(config);
  Z3_del_config(config);
  if (state_->context == nullptr) throw std::bad_alloc();
  Z3_set_error_handler(state_->context, nullptr);
  state_->watcher = std::thread([&state = *state_] {
    std::unique_lock lock(state.mutex);
    while (
        !state.wake.wait_for(lock, std::chrono::milliseconds(20), [&] { return state.closing; })) {
      if (state.budget.stop_reason() != nullptr) Z3_interrupt(state.context);
    }
  });
}

Z3Session::~Z3Session() {
  {
    const std::lock_guard lock(state_->mutex);
    state_->closing = true;
  }
  state_->wake.notify_one();
  state_->watcher.join();
  Z3_del_context(state_->context);
}

std::string Z3Session::run(const std::string& commands) {
  state_->budget.poll();
  const char* printed = Z3_eval_smtlib2_string(state_->context, commands.c_str());
  std::string output(trim(printed != nullptr ? printed : ""));
  state_->budget.poll();
  if (Z3_get_error_code(state_->context) != Z3_OK || output.find("(error") != std::string::npos) {
    throw std::runtime_error("Z3 failed: " + output);
  }
  return output;
}

bool Z3Session::satisfiable(const std::string& commands) {
  const std::string answer = run(commands);
  if (answer != "sat" && answer != "unsat") throw LimitReached("Z3 answered " + in_quotes(answer));
  return answer == "sat";
}

std::optional<Model> z3_model(const Query& query, const Budget& budget) {
  const SmtText text = smt_text(query);
  Z3Session z3(budget);
  z3.run(text.commands);
  for (const Term fact : query.defined) {
    if (fact->width != 1) continue;
    const std::string& symbol = text.symbols.at(fact);
    if (z3.satisfiable(fmt::format("(check-sat-assuming ((not {})))", symbol))) break;
    z3.run(fmt::format("(assert {})", symbol));
  }
  if (!z3.satisfiable("(check-sat)")) return std::nullopt;

  Model model;
  Terms values;
  const Scope literals(values);
  for (const auto& [term, symbol] : text.symbols) {
    if (!term->is_free() && !term->is_atom()) continue;
    const std::vector<Sexpr> reply =
        read_sexprs(z3.run(fmt::format("(get-value ({}))", symbol)), "Z3");
    model.values[term] = literals.term(reply.at(0).items.at(0).items.at(1), term->width)->value;
  }
  return model;
}

std::string z3_version() {
  std::array<unsigned, 4> parts{};
  Z3_get_version(parts.data(), &parts[1], &parts[2], &parts[3]);
  return fmt::format("{}.{}.{}", parts[0], parts[1], parts[2]);
}

}  // namespace winproof
