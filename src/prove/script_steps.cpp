#include "prove/script_steps.hpp"

#include <algorithm>
#include <utility>

#include "prove/symmetry_proof.hpp"
#include "trusted/kernel/claims/example.hpp"
#include "trusted/kernel/core/aim.hpp"
#include "trusted/kernel/core/blast.hpp"
#include "trusted/kernel/core/connectivity.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit script_steps{"steps in a lemma", 1U << 20U};

constexpr const char* needs_finiteness =
    "Win is unfolded before the game is proved well formed; add (import finiteness)";

std::optional<std::size_t> find_finiteness(const Game& game, std::span<const ScriptLemma> lemmas) {
  const Formula needed = well_formed(game);
  for (std::size_t i = 0; i < lemmas.size(); ++i) {
    if (lemmas[i].lemma.statement == needed) return i;
  }
  return std::nullopt;
}

// An induction needs each move that it makes to keep the position valid, and to lower the rank.
void use_finiteness(const Game& game, std::span<const ScriptLemma> earlier, ScriptLemma& entry) {
  std::vector<Step>& steps = entry.lemma.steps;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].kind != Step::Kind::Unfold && steps[i].kind != Step::Kind::Try) continue;
    Step use{Step::Kind::Use, find_finiteness(game, earlier).value(), steps[i].args};
    if (const Term best = witness_of(game, steps[i], i)) use.args.push_back(best);
    const auto is_the_same = [&](const Step& other) {
      return other.kind == use.kind && other.index == use.index && other.args == use.args;
    };
    if (std::ranges::any_of(steps, is_the_same)) continue;
    steps.push_back(std::move(use));
    entry.origins.push_back({entry.origins[i].place, ""});
  }
}

class StepReader {
 public:
  StepReader(const Game& game, const std::vector<ScriptLemma>& earlier, const LemmaText& text)
      : game_(game), earlier_(earlier) {
    result_.name = text.name;
    result_.place = text.form.place();
    result_.lemma.statement = text.statement;
    read_all(text.steps, text.scope);
    use_finiteness(game, earlier, result_);
  }

  const ScriptLemma& result() const { return result_; }

 private:
  using Kind = Step::Kind;
  using Forms = std::span<const Sexpr>;

  void read_all(Forms forms, Scope& scope) {
    for (const Sexpr& form : forms) {
      if (!scope.read_definition(form)) located(form, [&] { read(form, scope); });
      if (!broken_.empty()) throw Rejected(form.place() + ": " + std::exchange(broken_, ""));
    }
  }

  void read(const Sexpr& form, Scope& scope) {
    const std::string head = form.head();
    form.expect_items(head == "example" ? 1 : 2, any_number,
                      "a step, such as (use LEMMA VALUE ...)");
    const Forms rest = std::span(form.items).subspan(1);
    Lemma& lemma = result_.lemma;
    if (head == "for") {
      scope.loop(rest[0].list(), [&](Scope& round) { read_all(rest.subspan(1), round); });
    } else if (head == "when") {
      const Term test = scope.term(rest[0], 1);
      if (test->op != Op::Constant) form.fail("the test of `when` must be a constant");
      if (test->value[0]) read_all(rest.subspan(1), scope);
    } else if (head == "measure") {
      form.expect_items(2, 2, "(measure TERM)");
      if (lemma.measure) form.fail("a lemma has one measure");
      lemma.measure = as_term(scope.terms(), scope.value(rest[0]));
    } else if (head == "example") {
      read_example(scope.values(rest));
    } else if (head == "fact") {
      form.expect_items(2, 2, "(fact CONDITION)");
      const Term fact = scope.term(rest[0], 1);
      if (fact->op != Op::Constant) add(form, {Kind::Define, 0, {fact}});
    } else if (head == "induct") {
      if (!lemma.measure) form.fail("(measure TERM) must come before (induct ...)");
      add(form, {Kind::Induct, 0, terms(scope.values(rest), lemma.statement.variables)});
    } else if (head == "use") {
      read_use(form, scope);
    } else if (head == "witness") {
      read_witnesses(form, scope);
    } else if (head == "solved") {
      read_solved(form, scope);
    } else if (head == "unfold" || head == "try") {
      read_play(form, scope, head == "try" ? Kind::Try : Kind::Unfold);
    } else if (head == "path" || head == "cut") {
      read_connectivity(form, scope, head == "path" ? Kind::Path : Kind::Cut);
    } else if (head == "by-path" || head == "by-cut") {
      read_connectivity(form, scope, head == "by-path" ? Kind::ByPath : Kind::ByCut);
    } else {
      form.fail("unknown step " + in_quotes(head) +
                suggestion(head, {"unfold", "try", "induct", "use", "define", "fact", "path", "cut",
                                  "by-path", "by-cut", "measure", "example", "for", "when",
                                  "witness", "solved"}));
    }
  }

  std::vector<Term> terms(const Values& values, std::span<const Term> like) const {
    return as_terms(game_.terms(), values, like);
  }

  void add(const Sexpr& form, Step step) {
    script_steps.check(result_.origins.size() + 1);
    result_.lemma.steps.push_back(std::move(step));
    result_.origins.push_back({form.place(), ""});
  }

  // The witness's name follows the step's keyword.
  void add_with_witness(const Sexpr& form, Scope& scope, Step step) {
    const Term witness = witness_of(game_, step, result_.lemma.steps.size());
    add(form, std::move(step));
    if (!witness) return;
    result_.origins.back().witness = form.items[1].word();
    scope.define(form.items[1].word(), {witness});
  }

  void read_use(const Sexpr& form, const Scope& scope) {
    const std::string& name = form.items[1].word();
    const auto used = std::ranges::find(earlier_, name, &ScriptLemma::name);
    if (used == earlier_.end()) form.fail(in_quotes(name) + " is not an earlier or imported lemma");
    const Values values = scope.values(std::span(form.items).subspan(2));
    add(form, {Kind::Use, static_cast<std::size_t>(used - earlier_.begin()),
               terms(values, used->lemma.statement.variables)});
  }

  void read_play(const Sexpr& form, Scope& scope, Kind kind) {
    form.expect_items(
        4, any_number,
        kind == Kind::Try ? "(try PLAYER POSITION MOVE)" : "(unfold NAME PLAYER POSITION)");
    const Forms rest = std::span(form.items).subspan(kind == Kind::Try ? 1 : 2);
    std::vector<Term> like = game_.rules().fields;
    if (kind == Kind::Try) like.push_back(game_.rules().move);
    const Values player = scope.player_first(rest.first(1));
    expect_count(player, 1);
    add_with_witness(form, scope,
                     {kind, as_index(player[0], 2), terms(scope.values(rest.subspan(1)), like)});
    if (!find_finiteness(game_, earlier_)) broken_ = needs_finiteness;
  }

  void read_solved(const Sexpr& form, const Scope& scope) {
    const char* shape = "(solved (win PLAYER POSITION)), or the same with `not`, for one position";
    form.expect_items(2, 2, shape);
    const Term claim = scope.term(form.items[1], 1);
    const Term atom = claim->op == Op::Not ? claim->args[0] : claim;
    const auto is_open = [&](Term part) { return part->is_free() || part->op == Op::Win; };
    if (atom->op != Op::Win || std::ranges::any_of(subterms(atom->args), is_open)) {
      form.fail(std::string("expected ") + shape);
    }
    const Player player = both_players[atom->index];
    Step step{
        Kind::Solved, Aim{claim == atom ? player : opponent(player), claim != atom}.number(), {}};
    for (const Term field : atom->args)
      step.args.push_back(game_.terms().constant(evaluate(field, {}, {})));
    if (!evaluate(game_.at(game_.rules().valid, step.args), {}, {})[0])
      form.fail("that position is not valid");
    add(form, std::move(step));
    if (!find_finiteness(game_, earlier_)) broken_ = needs_finiteness;
  }

  void read_witnesses(const Sexpr& form, const Scope& scope) {
    const char* shape =
        "(witness VARIABLE TERM ...), with a term for each variable of the lemma that it names";
    if (form.items.size() % 2 == 0) form.fail(std::string("expected ") + shape);
    const std::vector<Term>& own = result_.lemma.statement.variables;
    Witnesses& witnesses = result_.witnesses.emplace_back();
    for (std::size_t i = 1; i < form.items.size(); i += 2) {
      std::vector<Term> variables;
      for (const Value& value : scope.values(form.items[i])) {
        variables.push_back(as_term(scope.terms(), value));
        if (std::ranges::count(own, variables.back()) == 0)
          form.fail(std::string("expected ") + shape);
      }
      const std::vector<Term> values = terms(scope.values(form.items[i + 1]), variables);
      for (const Term part : subterms(values)) {
        if (part->op == Op::Witness || part->op == Op::Win)
          form.fail("a witness can use only the lemma's variables and the rules");
      }
      for (std::size_t k = 0; k < values.size(); ++k)
        witnesses.emplace_back(variables[k], values[k]);
    }
  }

  void read_connectivity(const Sexpr& form, Scope& scope, Kind kind) {
    const bool supplies = kind == Kind::Path || kind == Kind::Cut;
    form.expect_items(4, 4,
                      "(" + form.head() + (supplies ? " NAME GRAPH CELLS)" : " GRAPH CELLS TERM)"));
    const Forms rest = std::span(form.items).subspan(supplies ? 2 : 1);
    Step step{kind, as_index(scope.value(rest[0]), game_.rules().graphs.size()), {}};
    const Graph& graph = *game_.rules().graphs[step.index];
    step.args.push_back(scope.term(rest[1], graph.cells));
    if (!supplies) {
      step.args.push_back(
          scope.term(rest[2], kind == Kind::ByPath ? path_width(graph) : graph.vertices));
    }
    add_with_witness(form, scope, std::move(step));
  }

  void read_example(const Values& values) {
    const Formula& statement = result_.lemma.statement;
    const Term hypotheses = hypotheses_of(statement);
    result_.example.clear();
    // On some boards the hypotheses fold away to true, and need no example.
    if (!hypotheses) return;
    for (const Term value : terms(values, statement.variables)) {
      result_.example.push_back(evaluate(value, {}, {}));
    }
    const std::optional<bool> met =
        truth_at(game_, hypotheses, statement.variables, result_.example);
    if (met == false) broken_ = "the example does not meet the lemma's hypotheses";
    if (!met) broken_ = "an example's positions must be valid, and within a few moves of the end";
  }

  const Game& game_;
  const std::vector<ScriptLemma>& earlier_;
  ScriptLemma result_;
  std::string broken_;
};

// The script's own steps go to the lemma that has the endings, where Connected may need them.
void add_symmetry(const Game& game, const LemmaText& text, std::vector<ScriptLemma>& lemmas) {
  if (!find_finiteness(game, lemmas)) throw Rejected(text.form.place() + ": " + needs_finiteness);
  const SymmetryProof proof(game, text.statement, *text.symmetry);
  const std::size_t first = lemmas.size();
  const LemmaText rules{
      text.form, text.name + "-keeps-rules", proof.keeps_rules(), text.steps, text.scope, {}};
  lemmas.push_back(StepReader(game, lemmas, rules).result());
  lemmas.push_back(
      {text.name + "-adds-no-move", text.form.place(), {proof.adds_no_move(), {}, {}}, {}, {}});
  ScriptLemma entry{text.name, text.form.place(), proof.induction(first), {}, {}};
  entry.origins.resize(entry.lemma.steps.size(), {entry.place, "a move"});
  use_finiteness(game, lemmas, entry);
  lemmas.push_back(std::move(entry));
}

}  // namespace

std::vector<ScriptLemma> expand_script(const ScriptText& script, const Ruleset& ruleset,
                                       ScriptSummary* summary, ScriptUse use) {
  std::vector<ScriptLemma> lemmas;
  const auto expand = [&](const LemmaText& text) {
    if (text.symmetry) return add_symmetry(ruleset.game(), text, lemmas);
    lemmas.push_back(StepReader(ruleset.game(), lemmas, text).result());
  };
  ScriptSummary found = read_script(script, ruleset, expand, use);
  if (summary != nullptr) *summary = std::move(found);
  return lemmas;
}

}  // namespace winproof
