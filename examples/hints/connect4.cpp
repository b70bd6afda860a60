// A plain Connect Four solver that knows nothing of winproof, but for one print statement.
//
//   c++ -O2 -std=c++20 connect4.cpp -o connect4
//   ./connect4 6 5 | winproof solve connect4:6x5 --hints -
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

// One bit for each cell, column by column from the bottom, with a spare bit on top of each.
using Cells = std::uint64_t;

class Solver {
 public:
  Solver(int columns, int rows, std::uint64_t least_nodes)
      : columns_(columns), height_(rows + 1), least_nodes_(least_nodes) {
    for (int column = 0; column < columns; ++column) bottom_ |= Cells{1} << (column * height_);
    board_ = (bottom_ << rows) - bottom_;
  }

  // From the empty board: whether the first player wins, or else with `draw_suffices` draws.
  bool succeeds(bool draw_suffices) {
    table_.assign(table_size, 0);
    return search(0, 0, draw_suffices);
  }

 private:
  static constexpr std::size_t table_size = 33'554'467;  // a prime

  Cells column_cells(int column) const {
    return ((Cells{1} << (height_ - 1)) - 1) << (column * height_);
  }

  // The free cells that would give these stones a line of four.
  Cells threats(Cells stones, Cells filled) const {
    Cells cells = stones << 1 & stones << 2 & stones << 3;
    for (const int step : {height_ - 1, height_, height_ + 1}) {
      cells |= stones << step & stones << 2 * step & (stones << 3 * step | stones >> step);
      cells |= stones >> step & stones >> 2 * step & (stones >> 3 * step | stones << step);
    }
    return cells & board_ & ~filled;
  }

  // A position and its mirror image have one key.
  Cells key_of(Cells own, Cells filled) const {
    const Cells key = own + filled + bottom_;
    Cells mirrored = 0;
    for (int column = 0; column < columns_; ++column) {
      mirrored = mirrored << height_ | (key >> (column * height_) & ((Cells{1} << height_) - 1));
    }
    return std::min(key, mirrored);
  }

  // `own` are the stones of the player to move, who cannot win at once.
  bool search(Cells own, Cells filled, bool draw_suffices) {
    const std::uint64_t entered = nodes_++;
    if (filled == board_) return draw_suffices;
    const Cells danger = threats(own ^ filled, filled);
    Cells safe = (filled + bottom_) & board_;
    if ((safe & danger) != 0) safe = std::has_single_bit(safe & danger) ? safe & danger : 0;
    safe &= ~(danger >> 1);
    if (safe == 0) return false;

    const Cells key = key_of(own, filled);
    Cells& entry = table_[key % table_size];
    if (entry >> 1 == key) return (entry & 1) != 0;

    std::array<int, 9>
        ranked{};  // most threats first, then the centre; the column is the last digit
    std::size_t count = 0;
    for (int column = 0; column < columns_; ++column) {
      const Cells cell = safe & column_cells(column);
      if (cell == 0) continue;
      ranked[count++] = 1000 * std::popcount(threats(own | cell, filled)) +
                        10 * std::min(column, columns_ - 1 - column) + column;
    }
    bool good = false;
    while (count > 0 && !good) {
      int* best = std::max_element(ranked.data(), ranked.data() + count);
      const int column = *best % 10;
      *best = ranked[--count];
      moves_ += {static_cast<char>('1' + column), ' '};
      good = !search(own ^ filled, filled | (safe & column_cells(column)), !draw_suffices);
      moves_.resize(moves_.size() - 2);
      if (good && nodes_ - entered >= least_nodes_) {
        std::printf("%s,%d\n", moves_.c_str(), column + 1);  // the one print statement
      }
    }
    entry = key << 1 | (good ? 1 : 0);
    return good;
  }

  int columns_;
  int height_;
  std::uint64_t least_nodes_;
  Cells bottom_ = 0;
  Cells board_ = 0;
  std::vector<Cells> table_;
  std::string moves_;
  std::uint64_t nodes_ = 0;
};

}  // namespace

int main(int count, char** words) {
  const auto number = [&](int i, long otherwise) {
    return i < count ? std::strtol(words[i], nullptr, 10) : otherwise;
  };
  const long columns = number(1, 0);
  const long rows = number(2, 0);
  // winproof finds a cheap move again sooner than it reads one.
  const long least_nodes = number(3, 1000);
  if (count > 4 || columns < 1 || columns > 9 || rows < 1 || rows > 9 || least_nodes < 1 ||
      columns * (rows + 1) > 63) {
    std::fputs(
        "usage: connect4 COLUMNS ROWS [NODES]     COLUMNS * (ROWS + 1) must be below 64\n"
        "It prints each good move that took NODES to find, by default 1000.\n",
        stderr);
    return 2;
  }
  Solver solver(static_cast<int>(columns), static_cast<int>(rows),
                static_cast<std::uint64_t>(least_nodes));
  std::puts("moves,move");
  const char* outcome = solver.succeeds(false) ? "win" : solver.succeeds(true) ? "draw" : "loss";
  std::fprintf(stderr, "%s for the first player\n", outcome);
}
