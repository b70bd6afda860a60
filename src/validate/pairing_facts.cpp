// In Gross's pairing each pair is two crossings at one red dot, which we say owns them. Call a
// crossing severed if the cut separates its two blue dots: then it is red's. A red dot has an even
// number of severed crossings and owns at most one, so at least as many are owned by its
// neighbours. Think of each severed crossing as a unit of flow away from its owner: no dot gives
// out more than it takes in. But some flow leaves by the top row, and none enters anywhere.
//
// Resolution cannot count unaided, so the facts do it: they add up the dots one at a time.
#include "validate/pairing_facts.hpp"

#include <cstdlib>
#include <map>

#include "describe/description.hpp"
#include "trusted/games/connection/connection.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

class FlowCount {
 public:
  FlowCount(const Board& board, Term cut) : board_(board), cut_(cut), terms_(*cut->store) {}

  // False unless every crossing that blue lacks gets an owner on the board, one pair to a dot.
  bool assign_owners(const Pairing& pairing) {
    std::map<Site, int> pairs_at;
    for (const auto& [a, b] : pairing.pairs) {
      const Site one = board_.site(0, a);
      const Site other = board_.site(0, b);
      for (const Site dot : red_dots(one)) {
        const auto ends = red_dots(other);
        if (dot != ends[0] && dot != ends[1]) continue;
        if (dot.y < 0 || dot.y >= side() || ++pairs_at[dot] > 1) return false;
        owners_[one] = owners_[other] = dot;
      }
    }
    for (Move cell = 0; cell < board_.cells(); ++cell) {
      if (!pairing.owned[cell] && !owners_.contains(board_.site(0, cell))) return false;
    }
    return true;
  }

  // Along each row of red dots: what flows up out of the first few, and right out of the last of
  // them, is at most what flows up into them.
  std::vector<Term> facts() {
    std::vector<Term> facts;
    for (int y = 1; y < side(); y += 2) {
      for (int x = 0; x < side(); x += 2) {
        const int reach = (side() - 1 - x) / 2 + 1;
        for (int least = 1 - reach; least <= 1 + reach; ++least) {
          for (const int row : {y - 1, y + 1}) {
            const Term ordered = implies(rises(x, row, least + 1), rises(x, row, least));
            if (row == y + 1 || y == 1) add(facts, ordered, x, least);
          }
        }
        for (int least = 1 - reach; least <= 1 + reach; ++least) {
          Term below = rises(x, y + 1, least);
          if (const auto owner = owners_.find({x + 1, y}); owner != owners_.end()) {
            const int outward = owner->second.x == x ? 1 : -1;
            below = ite(severed({x + 1, y}), rises(x, y + 1, least + outward), below);
          }
          add(facts, implies(rises(x, y - 1, least), below), x, least);
        }
      }
    }
    return facts;
  }

 private:
  int side() const { return board_.size().x; }

  static void add(std::vector<Term>& facts, Term fact, int x, int least) {
    if (std::abs(least) <= x / 2 + 2) facts.push_back(fact);
  }

  static std::array<Site, 2> red_dots(Site crossing) {
    const auto [x, y] = crossing;
    return y % 2 == 0 ? std::array{Site{x, y - 1}, Site{x, y + 1}}
                      : std::array{Site{x - 1, y}, Site{x + 1, y}};
  }

  Term severed(Site crossing) const {
    const auto [x, y] = crossing;
    const auto inside = [&](Site dot) { return bit_of(cut_, board_.vertex(0, dot).value()); };
    return y % 2 == 0 ? inside({x - 1, y}) ^ inside({x + 1, y})
                      : inside({x, y - 1}) ^ inside({x, y + 1});
  }

  // The net flow up through the crossings of row y, from the left up to x, is at least `least`.
  Term rises(int x, int y, int least) {
    if (x < 0 || std::abs(least) > x / 2 + 1) return terms_.boolean(least <= 0);
    if (const auto known = sums_.find({x, y, least}); known != sums_.end()) return known->second;
    Term sum = rises(x - 2, y, least);
    if (const auto owner = owners_.find({x, y}); owner != owners_.end()) {
      const Term cut = severed({x, y});
      sum = owner->second.y > y ? sum | (cut & rises(x - 2, y, least - 1))
                                : rises(x - 2, y, least + 1) | (~cut & sum);
    }
    return sums_[{x, y, least}] = sum;
  }

  const Board& board_;
  Term cut_;
  Terms& terms_;
  std::map<Site, Site> owners_;
  std::map<std::array<int, 3>, Term> sums_;
};

}  // namespace

std::vector<Term> counting_facts(const Ruleset& ruleset, const Pairing& pairing, Term cut) {
  const Board* board = describe(ruleset).board;
  if (board == nullptr || board->shape() != Board::Shape::BridgIt) return {};
  FlowCount count(*board, cut);
  return pairing.player == Player::First && count.assign_owners(pairing) ? count.facts()
                                                                         : std::vector<Term>{};
}

// A red dot on or below the diagonal pairs the crossings below it and to its right; one just above
// pairs those above and below it; the others pair those above and to their left.
std::string gross_pairing(std::size_t order) {
  std::string text = "a1\n";
  for (std::size_t y = 1; y + 1 < 2 * order; y += 2) {
    for (std::size_t x = 0; x < 2 * order; x += 2) {
      const std::string one = x < y ? cell_name(x + 1, y) : cell_name(x, y - 1);
      text += one + " " + (x <= y + 1 ? cell_name(x, y + 1) : cell_name(x - 1, y)) + "\n";
    }
  }
  return text;
}

}  // namespace winproof
