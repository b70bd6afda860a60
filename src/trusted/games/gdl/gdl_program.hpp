// The Game Description Language as a logic program: read, and checked to be safe.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace winproof::gdl {

using Id = std::uint32_t;

// In one rule.
inline constexpr std::size_t most_literals = 1000;
inline constexpr std::size_t most_variables = 1000;

// The first symbols of every program.
enum Keyword : Id { Role, Init, True, Does, Next, Legal, Goal, Terminal, Distinct };

// A term or an atom. `(p)` is `p`.
struct Pattern {
  std::optional<Id> variable;  // its number in the rule; otherwise
  Id symbol = 0;               // a name with its number of arguments
  std::vector<Pattern> args;
};

std::size_t size_of(const Pattern& pattern);
void add_variables(const Pattern& pattern, std::set<Id>& variables);

struct Literal {
  Pattern atom;
  bool positive = true;

  // Whether matching it can give values to variables.
  bool binds() const { return positive && atom.symbol != Distinct; }
};

// `or` is multiplied out, so the body is a conjunction.
struct Rule {
  Pattern head;
  std::vector<Literal> body;
  std::size_t variable_count = 0;
  std::size_t line = 0;
};

// What a relation can depend on. Each includes those before it. A relation that is defined through
// its own negation counts as depending on the state, since it too is known only once it is ground.
enum class Dependence : std::uint8_t { Nothing, State, Moves };

struct Symbol {
  std::string name;  // in lower case
  std::size_t arity = 0;
  // As a relation:
  Dependence dependence = Dependence::Nothing;
  std::size_t stratum = 0;  // a rule's body is of no higher stratum
};

struct Program {
  std::string file;
  std::vector<Symbol> symbols;
  std::vector<Rule> rules;
  std::vector<Rule> roles;  // the two facts, in the order of the file
  std::size_t depth = 0;    // of the deepest atom written; a bare name has depth 1
};

// Throws BadInput with the line and the cause.
Program read_program(std::string_view text, const std::string& file);

// For each relation, those in the bodies of its rules.
std::vector<std::vector<Id>> relations_used(const Program& program);

// A negated literal whose relation depends on that of the rule's head, or null.
const Literal* recursive_negation(const Program& program, const Rule& rule);

// The strongly connected components of a graph, each after all those that it has edges to.
std::vector<std::vector<Id>> components(const std::vector<std::vector<Id>>& edges);

}  // namespace winproof::gdl
