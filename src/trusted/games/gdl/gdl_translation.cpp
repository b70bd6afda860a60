#include "trusted/games/gdl/gdl_translation.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "trusted/games/gdl/gdl_grounding.hpp"
#include "trusted/kernel/core/limits.hpp"
#include "trusted/language/value.hpp"
#include "trusted/text/text.hpp"

namespace winproof::gdl {
namespace {

constexpr Limit state_facts{"facts that a GDL state might hold", 1U << 14U};
constexpr Limit distinct_moves{"distinct moves in a GDL game", 1U << 13U};
constexpr Limit unrolled_literals{"literals in GDL rules, once recursion is unrolled", 1U << 22U};

// Recursion is unrolled until it must have settled, or else to about this many literals.
constexpr std::size_t literals_per_recursion = 1U << 18U;
constexpr std::size_t least_rounds = 8;

constexpr std::array idle_moves{"noop", "no-op", "no_op", "nop", "wait", "nil", "nothing", "idle"};

class Translator {
 public:
  explicit Translator(const Program& program)
      : program_(program), ground_(ground(program)), truth_(ground_.terms.size(), no_) {
    std::vector<std::vector<Id>> uses(ground_.terms.size());
    for (const auto& [head, instances] : ground_.instances) {
      for (const Instance& instance : instances) {
        std::ranges::copy(instance.positive, std::back_inserter(uses[head]));
        std::ranges::copy(instance.negative, std::back_inserter(uses[head]));
      }
    }
    components_ = components(uses);
  }

  Translation run() {
    name_roles();
    declare_state();
    const Term unsettled = define_relations(Dependence::State);
    add_fault(bit_of(rules_.fields[0], out_.facts.size()) | unsettled, Next,
              "the state is beyond the limits of grounding: its facts nest without end, or a "
              "recursion over it is too long");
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
      const std::vector<Id>& args = ground_.terms[atom].args;
      if (!role || args[0] == ground_.roles[*role]) atoms[ground_.terms[args.back()].text] = atom;
    }
    return atoms;
  }

  Term truth_of(const ByText& atoms, const std::string& text) const {
    const auto found = atoms.find(text);
    return found == atoms.end() ? no_ : truth_[found->second];
  }

  // Whether at least one of the atoms holds, and whether at least two do.
  std::pair<Term, Term> count(const ByText& atoms) const {
    Term one = no_;
    Term two = no_;
    for (const auto& [text, atom] : atoms) {
      two = two | (one & truth_[atom]);
      one = one | truth_[atom];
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
      out_.roles[role] = ground_.terms[ground_.roles[role]].text;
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
    const ByText initial = atoms_of(Init);
    state_facts.check(facts.size());
    rules_.fields = {terms_.variable("state", facts.size() + 1)};
    rules_.start = Position(facts.size() + 1);
    for (const auto& [text, atom] : facts) {
      truth_[atom] = bit_of(rules_.fields[0], out_.facts.size());
      rules_.start.set(out_.facts.size(), initial.contains(text));
      out_.facts.push_back(text);
    }
    for (Id atom = 0; atom < ground_.terms.size(); ++atom) {
      if (ground_.terms[atom].possible && dependence(atom) == Dependence::Nothing)
        truth_[atom] = ~no_;
    }
  }

  Dependence dependence(Id atom) const {
    return program_.symbols[ground_.terms[atom].symbol].dependence;
  }

  // Applies the rules of each atom in turn. Returns what each atom was before.
  std::vector<Term> apply_rules(const std::vector<Id>& atoms) {
    std::vector<Term> before;
    for (const Id atom : atoms) {
      std::vector<Term> ways;
      for (const Instance& instance : ground_.instances.at(atom)) {
        std::vector<Term> conditions;
        for (const Id needed : instance.positive) conditions.push_back(truth_[needed]);
        for (const Id negated : instance.negative) conditions.push_back(~truth_[negated]);
        unrolled_literals.check(literals_ += 1 + conditions.size());
        ways.push_back(terms_.all(conditions));
      }
      before.push_back(std::exchange(truth_[atom], terms_.any(ways)));
    }
    return before;
  }

  // The least fixed point, from all false. Until it is reached, each round makes another atom true,
  // so there need be no more rounds than atoms. Returns whether fewer rounds may have missed it.
  Term define_component(const std::vector<Id>& atoms) {
    const std::size_t literals_before = literals_;
    std::vector<Term> before = apply_rules(atoms);
    const std::size_t affordable = literals_per_recursion / (literals_ - literals_before);
    const std::size_t rounds = std::min(atoms.size(), std::max(affordable, least_rounds));
    for (std::size_t round = 1; round < rounds; ++round) before = apply_rules(atoms);
    std::vector<Term> changes;
    for (std::size_t i = 0; rounds < atoms.size() && i < atoms.size(); ++i) {
      changes.push_back(before[i] ^ truth_[atoms[i]]);
    }
    return terms_.any(changes);
  }

  // Returns whether some recursion may not have settled.
  Term define_relations(Dependence level) {
    Term unsettled = no_;
    for (const std::vector<Id>& atoms : components_) {
      if (dependence(atoms[0]) != level || !ground_.instances.contains(atoms[0])) continue;
      if (const Term changed = define_component(atoms); changed != no_)
        unsettled = unsettled | changed;
    }
    return unsettled;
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
      score = ite(truth_[atom], terms_.number(16, *value), score);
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
    rules_.over = truth_[ground_.atoms[Terminal][0]];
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
        truth_[does[0].at(text)] = ite(rules_.first_to_move, chosen, may[0]);
      if (does[1].contains(text))
        truth_[does[1].at(text)] = ite(rules_.first_to_move, may[1], chosen);
      allowed.push_back(ite(rules_.first_to_move, may[0], may[1]));
      out_.moves.push_back(text);
    }
    rules_.legal = bit_of(operation(Op::ShiftRight, {join_bits(allowed), rules_.move}), 0);
  }

  void define_next() {
    std::vector<Term> beyond{define_relations(Dependence::Moves)};
    ByText next = atoms_of(Next);
    std::vector<Term> bits;
    for (const std::string& fact : out_.facts) {
      bits.push_back(truth_of(next, fact));
      next.erase(fact);
    }
    for (const auto& [text, atom] : next) beyond.push_back(truth_[atom]);
    bits.push_back(terms_.any(beyond));
    rules_.next = {join_bits(bits)};
  }

  const Program& program_;
  const Grounding ground_;
  Translation out_;
  GameRules& rules_ = out_.rules;
  Terms& terms_ = *rules_.terms;
  const Term no_ = terms_.boolean(false);
  std::vector<Term> truth_;                  // of each atom
  std::vector<std::vector<Id>> components_;  // of atoms that depend on each other
  std::size_t literals_ = 0;
};

}  // namespace

Translation translate(const Program& program) { return Translator(program).run(); }

}  // namespace winproof::gdl
