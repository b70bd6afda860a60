// --p-positions and --nim-values: a formula for all the positions of a heap game.
#include <fmt/format.h>

#include "cli/validate.hpp"
#include "prove/heaps/closed_form_proof.hpp"
#include "prove/heaps/unbounded.hpp"
#include "report/replay.hpp"
#include "search/impartial/heap_solver.hpp"

namespace winproof {
namespace {

struct FormClaim {
  GameRequest request;
  LoadedGame game;  // as the user named it
  HeapRules rules;
  ClosedForm form;
  bool bounded = false;
};

FormClaim read_form_claim(const GameRequest& request, const Arguments& arguments) {
  FormClaim claim{request, load_game(request), {}, {}, arguments.has("up-to")};
  const HeapRuleset* game = as_heap_game(*claim.game.ruleset);
  if (game == nullptr)
    throw BadInput("a closed form needs a heap game: nim, subtract, octal, grundy or wythoff");
  for (const auto& [name, value] : request.options) {
    if (name == "heap-count" || name == "misere") continue;
    throw BadInput("--" + name +
                   " does not go with a closed form, which speaks of all heaps; give "
                   "their number by --heap-count");
  }
  const bool nim_values = arguments.has("nim-values");
  if (nim_values && game->misere()) {
    throw BadInput("--nim-values needs normal play; in misère play use --p-positions");
  }
  claim.rules = game->heap_rules();
  const std::string text = arguments.get(nim_values ? "nim-values" : "p-positions").value_or("");
  claim.form = {nim_values, parse_expression(text, game->heap_count()), game->heap_count(),
                arguments.number("up-to").value_or(~Word{0})};
  if (claim.rules.splits() && !claim.bounded) {
    throw BadInput(
        "this game splits heaps, so no induction covers them all: give --up-to N. "
        "`winproof values --period` proves a period for all heaps");
  }
  return claim;
}

// The model in which the induction is stated.
std::unique_ptr<Ruleset> induction_ruleset(const FormClaim& claim) {
  GameSource source = claim.game.ruleset->source();
  if (claim.bounded)
    source.options["heaps"] = heaps_text(Heaps(claim.form.heap_count, claim.form.largest));
  if (claim.form.gives_nim_values) source.options["nim-heap"] = "";
  return load_ruleset(std::move(source));
}

Answer refuted_form(const FormClaim& claim, const std::string& heaps) {
  Answer answer{.verdict = Verdict::Refuted};
  answer.keys["game"] = claim.game.ruleset->title();
  answer.keys["statement"] = claim.form.text();
  answer.say("Game", claim.game.ruleset->title());
  answer.explain(fmt::format("the least counterexample to `{}` is --heaps {}",
                             expression_text(claim.form.expression), heaps));
  GameRequest there = claim.request;
  there.options.erase("heap-count");
  there.options["heaps"] = heaps;
  answer.keys["counterexample"] = replay_json(there, "solve");
  answer.say("Replay", answer.keys["counterexample"]["command"].get<std::string>());
  return answer;
}

Answer refuted_form(const FormClaim& claim, const Heaps& heaps) {
  Answer answer = refuted_form(claim, heaps_text(heaps));
  answer.say("There", what_form_says(claim.form, heaps));
  return answer;
}

Answer judge_by_table(const FormClaim& claim, const ClosedForm& form, const Arguments& arguments,
                      const Budget& budget) {
  limits::table_entries.check(form_positions(form));
  const Heaps top(form.heap_count, form.largest);
  const std::unique_ptr<Ruleset> sized = ruleset_for_heaps(*claim.game.ruleset, {&top, 1});
  HeapSolver solver(*sized, {&top, 1}, budget);
  const auto wrong =
      least_disagreement(form, std::bind_front(&HeapSolver::verdict, &solver), budget);
  if (wrong) return refuted_form(claim, *wrong);
  if (!claim.bounded) {
    throw LimitReached(
        fmt::format("the form holds for heaps up to {}, but these moves allow no "
                    "induction over all heaps: give --up-to N",
                    form.largest));
  }
  CertificateWriter writer(*sized);
  solver.write(writer);
  return certify(claim_closed_form(writer, HeapClaim::FormByTable, form), claim.game, arguments,
                 budget);
}

Answer word_of_z3(const FormClaim& claim, const std::string& range, const Arguments& arguments) {
  Finding finding;
  finding.statement = claim.form.text(range);
  return uncertified_answer(*claim.game.ruleset, finding, "Z3", arguments);
}

Answer judge_by_induction(const FormClaim& claim, Solver solver, const Arguments& arguments,
                          const Budget& budget) {
  if (solver == Solver::Z3 && !claim.bounded) {
    if (const auto verdict = judge_unbounded(claim.rules, claim.form, budget)) {
      if (verdict->counterexample.empty())
        return word_of_z3(claim, "of any size (unbounded integers)", arguments);
      Answer answer =
          refuted_form(claim, fmt::format("{}", fmt::join(verdict->counterexample, ",")));
      answer.keys["statement"] = claim.form.text("of any size (unbounded integers)");
      return answer;
    }
  }
  const std::unique_ptr<Ruleset> model = induction_ruleset(claim);
  CertificateWriter writer(*model);
  if (const auto wrong =
          prove_closed_form(*as_heap_game(*model), claim.form, solver, budget, writer)) {
    return refuted_form(claim, *wrong);
  }
  if (solver == Solver::Z3) return word_of_z3(claim, "", arguments);
  return certify(claim_closed_form(writer, HeapClaim::FormByInduction, claim.form), claim.game,
                 arguments, budget);
}

Answer judge_form(const GameRequest& request, const Arguments& arguments, const Budget& budget) {
  constexpr std::uint64_t quick_table = 1U << 20U;
  const FormClaim claim = read_form_claim(request, arguments);
  const Solver solver = chosen_solver(arguments);
  const bool labels = claim.rules.misere && claim.form.heap_count > 1;
  const bool quick = form_positions(claim.form) <= quick_table && !labels && solver != Solver::Z3;
  if (has_induction(claim.rules, claim.form.heap_count) && !quick) {
    return judge_by_induction(claim, solver, arguments, budget);
  }
  if (solver == Solver::Z3 && claim.bounded) {
    throw BadInput("--solver z3 does not apply: this game's forms are checked against a table");
  }
  // Without a bound, a table can still refute.
  ClosedForm form = claim.form;
  if (!claim.bounded) form.largest = 1U << 14U;
  while (!claim.bounded && form_positions(form) > quick_table) form.largest /= 2;
  return judge_by_table(claim, form, arguments, budget);
}

ClaimQueries form_queries(const GameRequest& request, const Arguments& arguments,
                          const Budget& /*budget*/) {
  const FormClaim claim = read_form_claim(request, arguments);
  if (!has_induction(claim.rules, claim.form.heap_count)) {
    throw BadInput("SAT cannot state this game's closed forms, which are checked against a table");
  }
  ClaimQueries result{{induction_ruleset(claim), {}}, {}};
  const HeapRuleset& game = *as_heap_game(*result.game.ruleset);
  result.game.position = game.game().rules().start;
  const std::vector<ScriptLemma> lemmas = closed_form_lemmas(game, claim.form);
  for (Query& query : script_queries(game.game(), lemmas)) {
    result.queries.push_back({lemmas[result.queries.size()].name, std::move(query)});
  }
  return result;
}

ClaimKind form_claim(std::string name, std::string help) {
  const Option bound{"up-to", "N", "Claim the closed form only for heaps up to N"};
  return {{std::move(name), "EXPR", std::move(help)},
          OptionList{bound} + solver_options(),
          judge_form,
          form_queries};
}

const Register<ClaimKind> p_positions_claim{
    form_claim("p-positions", "The mover loses exactly where this holds, as in 'h1 % 4 == 0'")};
const Register<ClaimKind> nim_values_claim{
    form_claim("nim-values", "This is the nim value of all heaps, as in 'h1 ^ h2'")};

}  // namespace
}  // namespace winproof
