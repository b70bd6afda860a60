#include "trusted/games/connection/board_games.hpp"

#include <fmt/format.h>

#include <utility>

#include "trusted/games/families.hpp"
#include "trusted/kernel/core/limits.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

using Shape = Board::Shape;

constexpr Limit board_side{"columns or rows of a board", 63};

Site site_at(const Values& values, std::size_t first) {
  const auto coordinate = [&](std::size_t i) {
    return static_cast<int>(std::clamp<Integer>(as_integer(values[i]), -2, 1000));
  };
  return {coordinate(first), coordinate(first + 1)};
}

template <typename Number>
Values or_minus_one(std::optional<Number> number) {
  return {number ? static_cast<Integer>(*number) : -1};
}

std::unique_ptr<Ruleset> load_board_game(GameSource source, Shape shape) {
  const std::string size =
      shape == Shape::BridgIt && source.argument.empty() ? "4" : lower_case(source.argument);
  const std::size_t cross = shape == Shape::Hex ? size.find('x') : std::string::npos;
  auto columns = parse_number(size.substr(0, cross));
  auto rows = cross == std::string::npos ? columns : parse_number(size.substr(cross + 1));
  if (!columns || !rows || *columns == 0) {
    throw BadInput(fmt::format("{0} needs a size of 1 or more, as in {0}:5, not {1}", source.family,
                               in_quotes(source.argument)));
  }
  board_side.check(*columns);
  if (shape == Shape::BridgIt) columns = rows = 2 * *columns - 1;
  return std::make_unique<BoardRuleset>(std::move(source), make_board(shape, *columns, *rows));
}

template <Shape Which>
std::unique_ptr<Ruleset> load_shape(GameSource source) {
  return load_board_game(std::move(source), Which);
}

}  // namespace

Board make_board(Shape shape, std::uint64_t columns, std::uint64_t rows) {
  if (columns == 0 || rows == 0) throw BadInput("a board needs at least one column and one row");
  board_side.check(std::max(columns, rows));
  return {shape, static_cast<int>(columns), static_cast<int>(rows)};
}

BoardRuleset::BoardRuleset(GameSource source, Board board)
    : ConnectionRuleset(std::move(source), board.names(),
                        {board.graph(0), board.graph(1), board.graph(Board::barrier_graph)}),
      board_(std::move(board)) {
  define_geometry();
}

// What a proof script needs in order to be generic in the board.
void BoardRuleset::define_geometry() {
  const auto on_graph = [&](const char* name, std::size_t count, auto function) {
    scope().define_function(name, [=](const Values& values) -> Values {
      expect_count(values, count);
      return function(as_index(values[0], Board::graph_count), values);
    });
  };
  scope().define("second-graph", {1});
  scope().define("barrier-graph", {Integer{Board::barrier_graph}});
  scope().define("width", {board_.size().x});
  scope().define("height", {board_.size().y});
  on_graph("vertices", 1, [this](std::size_t graph, const Values&) -> Values {
    return {board_.graph(graph).vertices};
  });
  on_graph("vertex", 3, [this](std::size_t graph, const Values& values) {
    return or_minus_one(board_.vertex(graph, site_at(values, 1)));
  });
  on_graph("edge", 5, [this](std::size_t graph, const Values& values) {
    return or_minus_one(board_.edge(graph, site_at(values, 1), site_at(values, 3)));
  });
  on_graph("site", 2, [this](std::size_t graph, const Values& values) -> Values {
    const std::size_t vertex = as_index(values[1], board_.graph(graph).vertices);
    const Site site = board_.site(graph, static_cast<Graph::Vertex>(vertex));
    return {site.x, site.y};
  });
  scope().define_function("mirror", [this](const Values& values) -> Values {
    expect_count(values, 1);
    const auto image = board_.mirror(static_cast<Move>(as_index(values[0], board_.cells())));
    if (!image) throw BadExpression("this board has unequal sides, so no mirror swaps the players");
    return {*image};
  });
  scope().define_function("cell", [this](const Values& values) -> Values {
    expect_count(values, 1);
    const auto* name = std::get_if<std::string>(values.data());
    const std::optional<Move> cell = name != nullptr ? find_cell(*name) : std::nullopt;
    if (!cell) throw BadExpression("expected the name of a cell of this board, such as \"a1\"");
    return {*cell};
  });
}

std::string BoardRuleset::title() const {
  const int columns = board_.columns();
  const int rows = board_.rows();
  if (board_.shape() == Shape::BridgIt) {
    return fmt::format("bridgit:{}, Bridg-It with {} crossings", (rows + 1) / 2, board_.cells());
  }
  if (board_.shape() == Shape::Square) {
    return fmt::format("square:{}, a grid of {} cells with four neighbours", rows, board_.cells());
  }
  const std::string size = columns == rows ? "" : fmt::format("{}x", columns);
  return fmt::format("hex:{}{}, Hex with {} cells", size, rows, board_.cells());
}

std::string BoardRuleset::player_name(Player player) const {
  if (board_.shape() == Shape::Hex) return player == Player::First ? "Black" : "White";
  return player == Player::First ? "blue" : "red";
}

std::string BoardRuleset::connection_text(std::size_t graph) const {
  const bool across = (graph == 0) != (board_.shape() == Shape::Hex);
  const bool diagonals = board_.shape() == Shape::Square && graph == Board::barrier_graph;
  return std::string(across ? "joins left to right" : "joins top to bottom") +
         (diagonals ? " with diagonal steps allowed" : "");
}

std::string BoardRuleset::draw(const Position& position) const {
  const bool hex = board_.shape() == Shape::Hex;
  const int pitch = board_.columns() > 26 ? 3 : 2;
  std::string picture = "  ";
  for (int column = 0; column < board_.columns(); ++column) {
    picture += fmt::format("{:>{}}", column_name(static_cast<std::size_t>(column)), pitch);
  }
  for (int row = 0; row < board_.rows(); ++row) {
    picture += fmt::format("\n{:>{}}", row + 1, 2 + (hex ? row * pitch / 2 : 0));
    for (int column = 0; column < board_.columns(); ++column) {
      const std::optional<Move> cell = board_.cell_at(column, row);
      char mark = cell ? '.' : ' ';
      if (cell && position[*cell]) mark = 'B';
      if (cell && position[board_.cells() + *cell]) mark = hex ? 'W' : 'R';
      picture += fmt::format("{:>{}}", mark, pitch);
    }
  }
  return picture + "\n";
}

std::vector<Family> board_families() {
  return {{.name = "bridgit",
           .usage = "bridgit:N",
           .summary = "Bridg-It with N*N + (N-1)*(N-1) crossings; bridgit alone has 25",
           .load = load_shape<Shape::BridgIt>},
          {.name = "hex",
           .usage = "hex:N, hex:COLSxROWS",
           .summary = "Hex without the swap rule; Black joins top to bottom",
           .load = load_shape<Shape::Hex>},
          {.name = "square",
           .usage = "square:N",
           .summary = "a grid with four neighbours; blue joins left to right, or else loses",
           .load = load_shape<Shape::Square>}};
}

}  // namespace winproof
