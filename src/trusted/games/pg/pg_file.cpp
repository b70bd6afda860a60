// The syntax of .pg files. Whatever might belong to another dialect is refused, not skipped.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "trusted/games/pg/pg.hpp"
#include "trusted/kernel/core/limits.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit pg_names{"positions or times in a .pg file", 4096};
constexpr Limit pg_lines{"lines in a section of a .pg file", 1U << 18U};

// #distances and #unreachablepairs follow from the graph, and only help an encoder.
const std::vector<std::string>& pg_sections() {
  static const std::vector<std::string> names = split_words(
      "#version #times #blackturns #positions #blackinitials #whiteinitials #firstmoves "
      "#blackwins #whitewins #neighbours #startboarder #endboarder #edges #source #target "
      "#distances #unreachablepairs");
  return names;
}

class PgReader {
 public:
  explicit PgReader(const GameSource& source) : file_(source.where()) {
    const std::string text = plain_text(source.text);
    Section* section = nullptr;
    std::size_t number = 0;
    for (const std::string_view line : split_lines(text)) {
      std::vector<std::string> words = split_words(line.substr(0, line.find('%')), " \t\f\v,;");
      ++number;
      if (!words.empty() && words[0].starts_with('#')) {
        section = &open_section(words[0], number);
        words.erase(words.begin());
      }
      if (words.empty()) continue;
      if (section == nullptr)
        fail(number, "expected a section such as #times, not " + in_quotes(line));
      section->lines.push_back({number, std::move(words)});
      pg_lines.check(section->lines.size());
    }
  }

  PgFile read() {
    for (const auto& [line, version] : words("#version")) {
      if (version != "1.0" && version != "1")
        fail(line, "only #version 1.0 is known, not " + in_quotes(version));
    }
    PgFile pg;
    pg.cells = declare("#positions", cells_);
    // Pruned benchmarks may list no positions. A nameless cell of White's gives the sets a width.
    if (pg.cells.empty()) cells_[pg.cells.emplace_back()] = 0;
    pg.times = declare("#times", times_);
    pg.game.turns.assign(times_.size(), Player::Second);
    need("#blackturns");
    for (const Token& time : words("#blackturns")) {
      pg.game.turns[look_up(time, times_, "#times")] = Player::First;
    }
    read_start(pg);
    pg.game.sets = {sets("#blackwins"), sets("#whitewins")};
    pg.game.graph = read_graph();
    return pg;
  }

 private:
  struct Line {
    std::size_t number;
    std::vector<std::string> words;
  };
  struct Section {
    std::size_t line = 0;
    std::vector<Line> lines;
  };
  struct Token {
    std::size_t line;
    std::string text;
  };
  using Numbers = std::map<std::string, Graph::Vertex>;

  [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
    fail_at(file_, line, cause);
  }

  Section& open_section(const std::string& word, std::size_t line) {
    std::string name = lower_case(word);
    if (name == "#startborder" || name == "#endborder") name.insert(name.size() - 4, "a");
    if (name == "#neighbors") name = "#neighbours";
    if (std::ranges::count(pg_sections(), name) == 0) {
      fail(line,
           "the section " + in_quotes(word) + " is unknown: this dialect of .pg cannot be read");
    }
    return sections_.try_emplace(name, Section{line, {}}).first->second;
  }

  void need(const std::string& name) const {
    if (!sections_.contains(name)) fail(1, "the file has no " + name + " section");
  }
  std::size_t line_of(const std::string& name) const { return sections_.at(name).line; }
  std::span<const Line> lines(const std::string& name) const {
    return sections_.contains(name) ? sections_.at(name).lines : std::span<const Line>();
  }

  std::vector<Token> words(const std::string& name) const {
    std::vector<Token> all;
    for (const Line& line : lines(name)) {
      for (const std::string& word : line.words) all.push_back({line.number, word});
    }
    return all;
  }

  std::vector<std::string> declare(const std::string& section, Numbers& numbers) const {
    need(section);
    std::vector<std::string> names;
    for (const auto& [line, name] : words(section)) {
      if (!numbers.emplace(name, names.size()).second) {
        fail(line, section + " lists " + in_quotes(name) + " twice");
      }
      names.push_back(printable(name, name.size()));
      pg_names.check(names.size());
    }
    return names;
  }

  // A name in another letter case will do, if it fits just one.
  Graph::Vertex look_up(const Token& word, const Numbers& numbers, const char* section) const {
    if (const auto found = numbers.find(word.text); found != numbers.end()) return found->second;
    const auto fits = [lower = lower_case(word.text)](const auto& entry) {
      return lower_case(entry.first) == lower;
    };
    if (std::ranges::count_if(numbers, fits) != 1) {
      fail(word.line, in_quotes(word.text) + " is not listed in " + section);
    }
    return std::ranges::find_if(numbers, fits)->second;
  }
  Graph::Vertex cell(const Token& word) const { return look_up(word, cells_, "#positions"); }

  Bits cells_in(std::span<const Line> part) const {
    Bits set(cells_.size());
    for (const Line& line : part) {
      for (const std::string& word : line.words) set.set(cell({line.number, word}));
    }
    return set;
  }

  std::vector<Bits> sets(const std::string& name) const {
    std::vector<Bits> all;
    for (const Line& line : lines(name)) all.push_back(cells_in({&line, 1}));
    return all;
  }

  void read_start(PgFile& pg) const {
    pg.initials = {cells_in(lines("#blackinitials")), cells_in(lines("#whiteinitials"))};
    if (pg.cells[0].empty()) pg.initials[1].set(0);
    for (const Token& word : words("#whiteinitials")) {
      if (pg.initials[0][cell(word)])
        fail(word.line, "both players start on " + in_quotes(word.text));
    }
    const std::vector<Token> first = words("#firstmoves");
    pg.game.first_moves = cells_in(lines(first.empty() ? "#positions" : "#firstmoves"));
    const auto taken = [&](const Token& word) {
      return pg.initials[0][cell(word)] || pg.initials[1][cell(word)];
    };
    if (!first.empty() && std::ranges::all_of(first, taken)) {
      fail(first[0].line, "every cell of #firstmoves is taken at the start");
    }
  }

  // Black's goal is given in exactly one of three ways.
  std::optional<Graph> read_graph() const {
    const auto any_of = [&](std::initializer_list<const char*> names) {
      return std::ranges::any_of(names, [&](const char* name) { return !lines(name).empty(); });
    };
    const bool neighbours = any_of({"#neighbours", "#startboarder", "#endboarder"});
    const bool edges = any_of({"#edges", "#source", "#target"});
    if (!neighbours && !edges) {
      if (!sections_.contains("#neighbours") && !sections_.contains("#edges")) need("#blackwins");
      return std::nullopt;
    }
    if (!lines("#blackwins").empty())
      fail(line_of("#blackwins"), "Black's goal is given both by #blackwins and by a graph");
    if (neighbours && edges) fail(1, "the file mixes the #neighbours and #edges forms of a graph");
    const auto cells = static_cast<Graph::Vertex>(cells_.size());
    Graph graph{cells, cells + 2, {}};
    edges ? read_edges(graph) : read_neighbours(graph);
    return graph;
  }

  void read_neighbours(Graph& graph) const {
    for (const char* name : {"#neighbours", "#startboarder", "#endboarder"}) need(name);
    std::set<std::pair<Graph::Vertex, Graph::Vertex>> listed;
    for (const auto& [number, names] : lines("#neighbours")) {
      for (const std::string& name : names)
        listed.emplace(cell({number, names[0]}), cell({number, name}));
    }
    for (const auto& [number, names] : lines("#neighbours")) {
      for (const std::string& name : names) {
        if (listed.contains({cell({number, name}), cell({number, names[0]})})) continue;
        fail(number,
             fmt::format(
                 "{} has the neighbour {}, but not the reverse: directed graphs cannot be read",
                 in_quotes(names[0]), in_quotes(name)));
      }
    }
    for (const Token& word : words("#startboarder"))
      graph.edges.emplace_back(graph.source(), cell(word));
    for (const auto& [u, v] : listed) {
      if (u < v) graph.edges.emplace_back(u, v);
    }
    for (const Token& word : words("#endboarder"))
      graph.edges.emplace_back(cell(word), graph.target());
  }

  void read_edges(Graph& graph) const {
    need("#edges");
    Numbers vertices = cells_;
    for (const std::string end : {"#source", "#target"}) {
      need(end);
      const std::vector<Token> names = words(end);
      if (names.size() != 1 || !vertices.emplace(names[0].text, vertices.size()).second) {
        fail(line_of(end),
             end + " must name one vertex, which is neither a position nor the other end");
      }
    }
    for (const auto& [number, names] : lines("#edges")) {
      if (names.size() != 2) fail(number, "an edge must have two vertices");
      const Graph::Vertex u = look_up({number, names[0]}, vertices, "#positions");
      const Graph::Vertex v = look_up({number, names[1]}, vertices, "#positions");
      if (u != v) graph.edges.emplace_back(u, v);
    }
  }

  std::string file_;
  std::map<std::string, Section> sections_;
  Numbers cells_;
  Numbers times_;
};

}  // namespace

PgFile read_pg(const GameSource& source) { return PgReader(source).read(); }

}  // namespace winproof
