// Moves and positions as people write them. It gives what the Ruleset gives, but quickly enough
// for millions of them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "play/evaluator.hpp"

namespace winproof {

namespace play {
class TextForm;
}

// The evaluator must outlive it.
class Notation {
 public:
  explicit Notation(Evaluator& evaluator);
  Notation(const Notation&) = delete;
  Notation& operator=(const Notation&) = delete;
  ~Notation();

  std::string name(PositionId id, Move move);
  // The legal move that the word names.
  std::optional<Move> find(PositionId id, std::string_view word);
  // Why find() found nothing.
  std::string objection(PositionId id, std::string_view word) const;
  // Whether the word is a move of this game at all, legal or not. Where a rules file makes names
  // from the position, only the names of that position are known.
  bool is_move(PositionId id, std::string_view word);
  // As in the move `1,4,5` of a heap game.
  bool names_have_commas(PositionId id);

  // Lines that each end in a newline: the game's picture, or else the position in words.
  std::string picture(PositionId id);

 private:
  bool is_numbered_move(PositionId id, std::string_view word);

  Evaluator& evaluator_;
  const Description& game_;
  std::unique_ptr<play::TextForm> name_form_;
  std::unique_ptr<play::TextForm> picture_form_;
  // Only where a move has one name in all positions: the names, and every spelling met so far.
  std::vector<std::string> names_;
  std::map<std::string, Move, std::less<>> spellings_;
  bool commas_ = false;
};

}  // namespace winproof
