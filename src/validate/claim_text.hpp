// Lists of moves as people write them.
#pragma once

#include <functional>
#include <string_view>

#include "play/notation.hpp"

namespace winproof {

// Removes the next word from `rest`, and returns it; empty at the end or at a `#` comment. Blanks
// and semicolons separate words, but not inside parentheses. Move numbers such as `3.` are skipped.
// Commas separate words too, unless `commas_join`, as they do in the move `1,4,5`.
std::string_view take_word(std::string_view& rest, bool commas_join = false);

// Whether the word is a move of the game, or is written like one, as z9 is on a small board.
// Playing such a word is an illegal move. Any other is a mistake in the file.
bool looks_like_move(Notation& notation, Evaluator& evaluator, PositionId id,
                     std::string_view word);

// Whether a line at the top of a file might be meant as moves, and so cannot be a title.
bool might_be_moves(std::string_view line, const std::function<bool(std::string_view)>& is_move);

// In a connection game, the mover takes all these cells in one turn, as some strategy files have
// it.
PositionId take_all(Evaluator& evaluator, PositionId from, std::span<const Move> cells);

}  // namespace winproof
