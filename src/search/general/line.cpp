#include "search/general/line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "trusted/text/text.hpp"

namespace winproof::general {
namespace {

constexpr std::size_t most_moves_shown = 1000;
// What a node costs beside its row, here and in the search.
constexpr std::size_t node_overhead_bytes = 64;

}  // namespace

Line::Line(const Ruleset& ruleset, const SearchRules& rules, const Budget& budget)
    : ruleset_(ruleset), budget_(budget), expander_(rules), buckets_(1U << 8U) {}

void Line::resize(std::size_t node_count) {
  node_count_ = node_count;
  if (node_count <= labels_.size()) return;
  const std::size_t room = 2 * node_count;
  if (room * (sizeof(Word) * expander_.row_words() + node_overhead_bytes) >
      budget_.memory_bytes / 2) {
    throw LimitReached(fmt::format(
        "out of memory in a line of play of {} moves; is the game finite?", open_.size()));
  }
  labels_.resize(room);
  rows_.resize((room + compiled::slack) * expander_.row_words());
  if (buckets_.size() >= room) return;
  buckets_.assign(std::bit_ceil(room), 0);
  for (std::size_t i = 0; i < open_.size(); ++i) {
    open_[i].same_bucket = std::exchange(bucket(open_[i].node), i + 1);
  }
}

void Line::restart(Row root) {
  while (!open_.empty()) close();
  resize(1);
  expander_.describe(root, rows_);
  admit(0, 0);
}

void Line::open(Node node) {
  budget_.poll();
  const Node first = node_count_;
  open_.push_back({node, first, std::exchange(bucket(node), open_.size() + 1)});
  const std::size_t count = expander_.list_moves(row(node), moves_);
  resize(first + count);
  expander_.expand(row(node), {moves_.data(), count},
                   std::span(rows_).subspan(first * expander_.row_words()));
  for (std::size_t i = 0; i < count; ++i) admit(first + i, moves_[i]);
}

void Line::close() {
  bucket(last()) = open_.back().same_bucket;
  node_count_ = open_.back().first_child;
  open_.pop_back();
}

void Line::admit(Node node, Move move) {
  Word digest = 0;
  for (const Word word : position(node)) digest = scramble(digest + word + 0x9e3779b97f4a7c15U);
  labels_[node] = {digest, move};
  const Status facts = status(node);
  if (!facts.valid) ill_formed(node, "a position is not valid");
  if (facts.over) {
    if (facts.won[0] && facts.won[1]) ill_formed(node, "both players have won");
    return;
  }
  if (count_moves(node) == 0) ill_formed(node, "play is stuck, not over but with no legal move,");
  for (std::size_t depth = bucket(node); depth != 0; depth = open_[depth - 1].same_bucket) {
    const Node earlier = open_[depth - 1].node;
    if (hash(earlier) != digest || !std::ranges::equal(position(earlier), position(node))) continue;
    ill_formed(node,
               fmt::format("a cycle of length {} repeats a position", open_.size() - depth + 1));
  }
}

void Line::ill_formed(Node node, const std::string& fault) const {
  const Game& game = ruleset_.game();
  const auto position_at = [&](Node at) { return Position(game.position_width(), position(at)); };
  std::string place = open_.empty() ? "at the start" : "after the moves";
  for (std::size_t i = 0; i < std::min(open_.size(), most_moves_shown); ++i) {
    const Node child = i + 1 < open_.size() ? open_[i + 1].node : node;
    place += " " + ruleset_.move_name(position_at(open_[i].node), move_to(child));
  }
  if (open_.size() > most_moves_shown) {
    place += fmt::format(" and {} more", open_.size() - most_moves_shown);
  }
  if (position_at(0) != game.rules().start) {
    place += ", counting from " + ruleset_.position_text(position_at(0));
  }
  const std::string& file = ruleset_.source().file_name;
  throw BadInput(fmt::format("{}the game is ill formed: {} {}. The position is: {}",
                             file.empty() ? "" : printable(file) + ": ", fault, place,
                             ruleset_.position_text(position_at(node))));
}

}  // namespace winproof::general
