// Expands the language of rules files and proof scripts into kernel terms. It is SMT-LIB's term
// syntax, with integers, loops and recursive definitions that are worked out as the file is read.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>

#include "trusted/language/sexpr.hpp"
#include "trusted/language/value.hpp"

namespace winproof {

// The shape of some values: a width for each, or 0 for an Int. A Position has one for each field.
struct Sort {
  std::vector<std::size_t> widths;
  std::vector<std::string> field_names = {};  // lets `p.B` name a part of `p`
};

// Names and what they stand for. A scope must outlive those made inside it, and the S-expressions
// of its definitions must outlive it. Mistakes throw BadInput with the file and line.
class Scope {
 public:
  using Function = std::function<Values(const Values&)>;

  explicit Scope(Terms& terms);
  explicit Scope(const Scope* parent);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  Terms& terms() const { return terms_; }

  // Starts the counts towards the limits again, for a form that is expanded many times.
  void restart_effort() const {
    shared_->steps = 0;
    terms_.restart_work();
  }

  // Which of the game's words a script may not hide. `words` is an enclosing scope.
  enum class Protection : std::uint8_t {
    None,
    AllNamesHere,      // this scope may define no name that `words` can see
    ValuesThroughout,  // nor may this or an inner one hide a value of `words` itself
  };
  void protect(const Scope& words, Protection protection) {
    protected_ = &words;
    protection_ = protection;
  }

  // Each throws BadExpression if this scope has the name already.
  void define(const std::string& name, Values values);
  void define(const std::string& name, const Sort& sort, const Values& values);
  void define_function(const std::string& name, Function function);
  void define_sort(const std::string& name, Sort sort);

  // Lets the name stand where a player is expected, in this scope and all that are related to it.
  // Any definition hides it.
  void name_player(const std::string& name, Integer player) {
    shared_->players.emplace(name, player);
  }

  // Carries out (define ...), (define-fun ...) or (define-sort ...); false for any other form.
  bool read_definition(const Sexpr& form);

  // Binds (NAME SORT) to new variables, and returns them.
  std::vector<Term> declare(const Sexpr& declaration);

  Values values(const Sexpr& expression) const;
  Values values(std::span<const Sexpr> expressions) const;
  Value value(const Sexpr& expression) const;
  // The same where the first is a player.
  Values player_first(std::span<const Sexpr> expressions) const;
  Term term(const Sexpr& expression, std::size_t width) const;
  Sort sort(const Sexpr& expression) const;

  // Runs `body` for each round of ((i FROM BELOW) ...) or ((x VALUES) ...), the last one fastest.
  void loop(std::span<const Sexpr> ranges, const std::function<void(Scope&)>& body) const;

 private:
  using Meaning = std::variant<Values, Function, Sort>;
  struct Shared {
    std::uint64_t steps = 0;
    std::uint64_t depth = 0;
    std::unordered_map<std::string, Integer> players;
  };

  void add(const std::string& name, Meaning meaning);
  bool is_protected(const std::string& name) const;
  const Meaning* find(const std::string& name) const;
  [[noreturn]] void unknown(const std::string& name) const;
  void read_function(const Sexpr& form);
  Values conform(const Values& values, const Sort& sort) const;
  Values word(const std::string& text) const;
  Values call(const Sexpr& form) const;
  Values indexed(const Sexpr& form) const;
  Values conditional(const Sexpr& form) const;
  Values let(const Sexpr& form) const;
  Values fold(const Sexpr& form) const;

  Terms& terms_;
  const Scope* parent_ = nullptr;
  std::shared_ptr<Shared> shared_;
  const Scope* protected_ = nullptr;
  Protection protection_ = Protection::None;
  std::unordered_map<std::string, Meaning> names_;
};

// Runs `action`, and gives a mistake in it the place of `form`.
template <typename Action>
auto located(const Sexpr& form, Action action) {
  try {
    return action();
  } catch (const BadExpression& error) {
    form.fail(error.what());
  } catch (const Rejected& error) {
    form.fail(error.what());
  }
}

// The term of an (order ...) form.
Term order_term(const Scope& scope, const Sexpr& expression);

// A letter, then up to 39 letters, digits and _ - . '
bool is_plain_name(std::string_view name);

}  // namespace winproof
