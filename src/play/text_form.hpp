// A rules file's (move-name ...) or (picture ...), made quick to apply to many positions.
//
// The language expands such a form anew for each position, which takes up to a millisecond. But
// only (value TERM) sees the position. So loops and bindings that do not use it are unrolled once,
// which is partial evaluation, and each part that is left, often one cell of a picture, is memoised
// in a decision tree over the values that it asks for.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "trusted/kernel/core/blast.hpp"
#include "trusted/kernel/core/game.hpp"
#include "trusted/language/scope.hpp"

namespace winproof::play {

class TextForm {
 public:
  // `scope` has the names of the fields and the move. All three must outlive this.
  TextForm(const Game& game, const Scope& scope, const Sexpr& form);
  TextForm(const TextForm&) = delete;
  TextForm& operator=(const TextForm&) = delete;

  // The texts that the form gives, not yet made printable. Throws as the language would.
  std::vector<std::string> texts(std::span<const Word> position, Move move);

 private:
  // The gates that a term needs, in order, and its wires.
  struct Cone {
    std::vector<std::uint32_t> gates;
    Wires wires;
  };
  struct Decision {
    const Cone* asks = nullptr;
    std::map<Integer, std::unique_ptr<Decision>> answers = {};
    std::optional<std::vector<std::string>> texts = {};  // at a leaf
  };
  struct Part {
    Sexpr expression;
    const Scope* scope;
    bool continues;  // it is inside (text ...), and adds to the last text
    Decision tree = {};
  };

  void split(const Sexpr& expression, const Scope& scope, bool inside_text);
  std::optional<std::vector<const Scope*>> rounds_of(const Sexpr& binder, const Scope& scope);
  const std::vector<std::string>& texts_of(Part& part);
  Integer answer(const Values& arguments);
  Integer value_of(const Cone& cone);

  const Game& game_;
  Circuit circuit_;  // its first inputs are the position's bits, and the rest the move's
  Blaster blaster_{circuit_, Blaster::Mode::Evaluate};
  TermMap<Cone> cones_;
  std::vector<std::uint8_t> gate_values_;
  std::deque<Scope> scopes_;
  std::vector<Part> parts_;

  std::span<const Word> position_;
  Move move_ = 0;
  Decision* growing_ = nullptr;  // where an expansion has got to; null while the form is split
};

}  // namespace winproof::play
