#include "trusted/games/gdl/gdl_translation.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "trusted/games/gdl/gdl_model.hpp"
#include "trusted/kernel/core/blast.hpp"
#include "trusted/kernel/core/limits.hpp"
#include "trusted/language/value.hpp"
#include "trusted/text/text.hpp"

namespace winproof::gdl {
namespace {

constexpr Limit state_facts{"facts that a GDL state might hold", (1U << 16U) - 1};
constexpr Limit distinct_moves{"distinct moves in a GDL game", 1U << 16U};

constexpr std::array idle_moves{"noop", "no-op", "no_op", "nop", "wait", "nil", "nothing", "idle"};

class Translator {
 public:
  Translator(const Program& program, Grounding grounding)
      : program_(program), ground_(std::move(grounding)), model_(program, ground_, terms_) {}

  Translation run() {
    name_roles();
    declare_state();
    const Term unsettled = model_.define(Dependence::State);
    add_fault(bit_of(rules_.fields[0], out_.facts.size()) | unsettled, Next,
              "the state is beyond the limits of grounding: its facts nest without end, or a "
              "recursion over it is too long");
    define_start();
    define_endings();
    define_moves();
    define_next();
    std::vector<Term> faults;
    for (const Fault& fault : out_.faults) faults.push_back(fault.holds);
    rules_.valid = ~terms_.any(faults);
    return std::move(out_);
  }

 private:
  using ByText = std::map<std::string, Id>;

  // The possible atoms of a relation, by the text of their last argument.
  ByText atoms_of(Id relation, std::optional<std::size_t> role = std::nullopt) const {
    ByText atoms;
    for (const Id atom : ground_.atoms[relation]) {
      const Tuples::Tuple args = ground_.terms.args(atom);
      if (!role || args[0] == ground_.roles[*role]) atoms[ground_.terms.text(args.back())] = atom;
    }
    return atoms;
  }

  Term truth_of(const ByText& atoms, const std::string& text) const {
    const auto found = atoms.find(text);
    return found == atoms.end() ? no_ : model_[found->second];
  }

  // Whether at least one of the atoms holds, and whether at least two do.
  std::pair<Term, Term> count(const ByText& atoms) const {
    Term one = no_;
    Term two = no_;
    for (const auto& [text, atom] : atoms) {
      two = two | (one & model_[atom]);
      one = one | model_[atom];
    }
    return {one, two};
  }

  std::size_t line_of(Id relation) const {
    const auto rule = std::ranges::find(program_.rules, relation,
                                        [](const Rule& each) { return each.head.symbol; });
    return rule == program_.rules.end() ? program_.roles[0].line : rule->line;
  }

  void add_fault(Term holds, Id relation, const std::string& cause) {
    out_.faults.push_back({holds, cause, line_of(relation)});
  }

  void name_roles() {
    for (std::size_t role = 0; role < 2; ++role) {
      out_.roles[role] = ground_.terms.text(ground_.roles[role]);
      if (out_.roles[role] != "random") continue;
      fail_at(program_.file, program_.roles[role].line,
              "the role 'random' is GDL-II, for games of chance, which are not supported");
    }
    if (out_.roles[0] != out_.roles[1]) return;
    fail_at(program_.file, program_.roles[1].line,
            "the same role is declared twice; a game needs two roles");
  }

  // The bit after the facts says that play has left what was grounded.
  void declare_state() {
    const ByText facts = atoms_of(True);
    state_facts.check(facts.size());
    rules_.fields = {terms_.variable("state", facts.size() + 1)};
    for (const auto& [text, atom] : facts) {
      model_[atom] = bit_of(rules_.fields[0], out_.facts.size());
      out_.facts.push_back(text);
    }
  }

  // `init` mentions no variable, but it may be a formula where rules negate themselves.
  void define_start() {
    const ByText initial = atoms_of(Init);
    std::vector<Term> bits;
    for (const std::string& fact : out_.facts) bits.push_back(truth_of(initial, fact));
    bits.push_back(no_);
    rules_.start = evaluate(join_bits(bits), {}, {});
  }

  void define_score(std::size_t role) {
    const std::string name = in_quotes(out_.roles[role]);
    const ByText goals = atoms_of(Goal, role);
    if (goals.empty()) {
      fail_at(program_.file, program_.roles[role].line,
              "missing goal: no rule gives one to " + name);
    }
    Term& score = rules_.score[role] = terms_.number(16, 0);
    for (const auto& [text, atom] : goals) {
      const std::optional<std::uint64_t> value = parse_number(text);
      if (!value || *value > 0xffff) {
        fail_at(program_.file, line_of(Goal),
                "the goal value " + in_quotes(text) + " of " + name +
                    " is not a whole number from 0 to 65535");
      }
      out_.goals[role].push_back(static_cast<std::uint16_t>(*value));
      score = ite(model_[atom], terms_.number(16, *value), score);
    }
    const auto [some, several] = count(goals);
    add_fault(rules_.over & ~some, Goal, "missing goal: a terminal state has none for " + name);
    add_fault(rules_.over & several, Goal,
              "ambiguous goal: a terminal state has several for " + name);
  }

  void define_endings() {
    if (ground_.atoms[Terminal].empty()) {
      fail_at(program_.file, line_of(Terminal),
              "no state can be 'terminal', so the game never ends");
    }
    rules_.over = model_[ground_.atoms[Terminal][0]];
    for (std::size_t role = 0; role < 2; ++role) define_score(role);
    rules_.won = {less(rules_.score[1], rules_.score[0]), less(rules_.score[0], rules_.score[1])};
  }

  // Where neither role has a choice, this only decides whose move has the name of the turn.
  Term second_seems_to_move(const std::array<ByText, 2>& legal) const {
    const ByText facts = atoms_of(True);
    std::array<Term, 2> in_control;
    std::array<Term, 2> idle{no_, no_};
    for (std::size_t role = 0; role < 2; ++role) {
      in_control[role] = truth_of(facts, "(control " + out_.roles[role] + ")");
      for (const char* name : idle_moves) idle[role] = idle[role] | truth_of(legal[role], name);
    }
    return ite(idle[0] ^ idle[1], idle[0], in_control[1] & ~in_control[0]);
  }

  void define_turn(const std::array<ByText, 2>& legal) {
    std::array<Term, 2> has_choice;
    for (std::size_t role = 0; role < 2; ++role) {
      const auto [some, several] = count(legal[role]);
      has_choice[role] = several;
      add_fault(~rules_.over & ~some, Legal,
                "play is stuck: " + in_quotes(out_.roles[role]) +
                    " has no legal move in a state that is not terminal");
    }
    add_fault(~rules_.over & has_choice[0] & has_choice[1], Legal,
              "simultaneous moves: both roles have a choice, and only turn-taking is supported");
    rules_.first_to_move = has_choice[0] | ~(has_choice[1] | second_seems_to_move(legal));
  }

  // The mover does the move, and the other role does the one thing that it can.
  void define_moves() {
    const std::array legal{atoms_of(Legal, 0), atoms_of(Legal, 1)};
    const std::array does{atoms_of(Does, 0), atoms_of(Does, 1)};
    define_turn(legal);
    ByText moves = legal[0];
    moves.insert(legal[1].begin(), legal[1].end());
    distinct_moves.check(moves.size());
    if (moves.empty()) fail_at(program_.file, line_of(Legal), "no rule gives a role a legal move");
    rules_.move_count = static_cast<Move>(moves.size());
    rules_.move = terms_.variable("move", std::bit_width(moves.size()));
    std::vector<Term> allowed;
    for (const auto& [text, unused] : moves) {
      const Term chosen = equal(rules_.move, terms_.number(rules_.move->width, out_.moves.size()));
      const std::array may{truth_of(legal[0], text), truth_of(legal[1], text)};
      if (does[0].contains(text))
        model_[does[0].at(text)] = ite(rules_.first_to_move, chosen, may[0]);
      if (does[1].contains(text))
        model_[does[1].at(text)] = ite(rules_.first_to_move, may[1], chosen);
      allowed.push_back(ite(rules_.first_to_move, may[0], may[1]));
      out_.moves.push_back(text);
    }
    rules_.legal = bit_of(operation(Op::ShiftRight, {join_bits(allowed), rules_.move}), 0);
  }

  void define_next() {
    std::vector<Term> beyond{model_.define(Dependence::Moves)};
    ByText next = atoms_of(Next);
    std::vector<Term> bits;
    for (const std::string& fact : out_.facts) {
      bits.push_back(truth_of(next, fact));
      next.erase(fact);
    }
    for (const auto& [text, atom] : next) beyond.push_back(model_[atom]);
    bits.push_back(terms_.any(beyond));
    rules_.next = {join_bits(bits)};
  }

  const Program& program_;
  const Grounding ground_;
  Translation out_;
  GameRules& rules_ = out_.rules;
  Terms& terms_ = *rules_.terms;
  const Term no_ = terms_.boolean(false);
  Model model_;
};

}  // namespace

Translation translate(const Program& program, Grounding grounding) {
  return Translator(program, std::move(grounding)).run();
}

Translation translate(const Program& program) {
  try {
    return translate(program, ground_flat(program));
  } catch (const LimitReached&) {
    // Too large to list every instance.
  }
  return translate(program, ground_factored(program));
}

}  // namespace winproof::gdl
