// Terms over bit-vectors, where a Boolean is a bit-vector of width 1. Terms are shared and never
// simplified, so two terms of one store are equal exactly when they are written the same way.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "trusted/kernel/core/bits.hpp"
#include "trusted/kernel/core/graph.hpp"

namespace winproof {

// The numbers are part of the certificate format.
enum class Op : std::uint8_t {
  Variable,  // `name`
  Witness,   // the value that step number `index` of a proof supplies
  Constant,  // `value`
  Not,
  And,
  Or,
  Xor,
  Add,
  Subtract,
  Multiply,
  Divide,     // unsigned; x / 0 is all ones, as in SMT-LIB
  Remainder,  // x % 0 is x
  ShiftLeft,  // the amount may have any width
  ShiftRight,
  Equal,
  Less,  // unsigned
  Ite,
  Concat,     // the first argument is the high part
  Extract,    // `width` bits, from bit `index` up
  Win,        // player `index` wins from the position whose fields are the arguments
  Connected,  // the cells in the argument join the two ends of `graph`
};

class Terms;
struct TermNode;

// A handle, valid while its store lives. The default one is "no term".
class Term {
 public:
  Term() = default;
  const TermNode* operator->() const { return node_; }
  const TermNode& operator*() const { return *node_; }
  explicit operator bool() const { return node_ != nullptr; }
  bool operator==(const Term&) const = default;

  struct Hash {
    std::size_t operator()(Term term) const { return std::hash<const TermNode*>()(term.node_); }
  };

 private:
  friend class Terms;
  explicit Term(const TermNode* node) : node_(node) {}
  const TermNode* node_ = nullptr;
};

struct TermNode {
  Op op = Op::Constant;
  std::size_t width = 0;
  std::vector<Term> args = {};
  std::size_t index = 0;
  std::string name = {};
  Bits value = {};
  const Graph* graph = nullptr;
  Terms* store = nullptr;

  bool is_atom() const { return op == Op::Win || op == Op::Connected; }
  bool is_free() const { return op == Op::Variable || op == Op::Witness; }
  bool operator==(const TermNode&) const = default;
};

template <typename T>
using TermMap = std::unordered_map<Term, T, Term::Hash>;
using TermSet = std::unordered_set<Term, Term::Hash>;

// Owns terms. Not thread-safe.
class Terms {
 public:
  Terms() = default;
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;

  // The one way to make a term. Rejects an ill-sorted node.
  Term make(TermNode node);
  const Graph* graph(const Graph& graph);

  Term variable(std::string name, std::size_t width);
  Term witness(std::size_t step, std::size_t width);
  Term constant(Bits value);
  Term number(std::size_t width, Word value) { return constant(Bits::of(width, value)); }
  Term boolean(bool value) { return number(1, value ? 1 : 0); }

  // Balanced trees. An empty conjunction is true; an empty disjunction or parity is false.
  Term all(std::span<const Term> terms);
  Term any(std::span<const Term> terms);
  Term parity(std::span<const Term> terms);

  // Simultaneous substitution. The result lives in this store, wherever `term` does.
  Term substitute(Term term, std::span<const Term> variables, std::span<const Term> values);

  // The limit on building terms holds for one lemma or one expansion, and not for a whole run.
  void restart_work() { work_ = 0; }

 private:
  struct NodeHash {
    std::size_t operator()(const TermNode& node) const;
  };
  std::unordered_set<TermNode, NodeHash> nodes_;
  std::set<Graph> graphs_;
  std::uint64_t size_ = 0;  // of the terms kept, where a large one counts as several
  std::uint64_t work_ = 0;  // the same for every term asked for, new or not
};

// Terms::substitute for several terms, whose common parts are visited once.
class Substitution {
 public:
  Substitution(Terms& into, std::span<const Term> variables, std::span<const Term> values);
  Term operator()(Term term);

 private:
  Terms& into_;
  TermMap<Term> image_;
  TermSet seen_;
};

// For the operators from Not to Concat, whose arguments decide the width.
Term operation(Op op, std::vector<Term> args);
Term extract(Term term, std::size_t low, std::size_t width);
Term connected(const Graph* graph, Term cells);

inline Term operator~(Term a) { return operation(Op::Not, {a}); }
inline Term operator&(Term a, Term b) { return operation(Op::And, {a, b}); }
inline Term operator|(Term a, Term b) { return operation(Op::Or, {a, b}); }
inline Term operator^(Term a, Term b) { return operation(Op::Xor, {a, b}); }
inline Term equal(Term a, Term b) { return operation(Op::Equal, {a, b}); }
inline Term less(Term a, Term b) { return operation(Op::Less, {a, b}); }
inline Term ite(Term test, Term a, Term b) { return operation(Op::Ite, {test, a, b}); }
inline Term implies(Term a, Term b) { return ~a | b; }
inline Term bit_of(Term term, std::size_t index) { return extract(term, index, 1); }
inline Term is_zero(Term term) { return equal(term, term->store->number(term->width, 0)); }

// Every subterm once, arguments first and from left to right. The first form skips those in `seen`,
// and adds the rest to it.
std::vector<Term> subterms(std::span<const Term> roots, TermSet& seen);
std::vector<Term> subterms(std::span<const Term> roots);
inline std::vector<Term> subterms(Term root) { return subterms(std::span(&root, 1)); }

}  // namespace winproof
