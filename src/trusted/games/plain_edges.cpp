// The plain form of a file of edges, as certificate format 1 has it. It can never change.
#include <fmt/format.h>

#include <unordered_map>

#include "trusted/games/edge_list.hpp"
#include "trusted/text/text.hpp"

namespace winproof {

EdgeList read_plain_edges(const GameSource& source, const EdgeFormat& format) {
  const std::string text = plain_text(source.text, source.where());
  EdgeList list;
  list.unused = Unused(source.where());
  std::unordered_map<std::string, std::uint32_t> numbers;
  const auto vertex = [&](const std::string& name) {
    const auto [entry, fresh] = numbers.try_emplace(name, list.names.size());
    if (fresh) list.names.push_back(name);
    return entry->second;
  };
  std::vector<std::pair<std::vector<std::string>, std::uint32_t>> headers;
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    std::vector<std::string> words = split_words(line.substr(0, line.find('#')), " \t,;\"");
    if (format.directed && words.size() == 3 && words[1] == "->") words.erase(words.begin() + 1);
    if (line.find('#') != std::string::npos) {
      list.unused.add_line(number,
                           words.empty() ? Unused::Reason::Comment : Unused::Reason::EndComment);
    }
    if (words.empty()) continue;
    if (words.size() != 2)
      fail_at(source.where(), number, "expected two vertices, not " + in_quotes(line));
    // A graph of moves may have several headers, and a Shannon game one.
    if (list.edges.empty() && (format.directed || headers.empty()) &&
        std::ranges::count(format.headers, lower_case(words[0] + " " + words[1])) > 0) {
      headers.emplace_back(std::move(words), number);
    } else {
      list.edges.push_back({vertex(words[0]), vertex(words[1]), number});
    }
    format.edges.check(list.edges.size());
  }
  for (const auto& [words, line] : headers) {
    const bool names_a_vertex = numbers.contains(words[0]) || numbers.contains(words[1]);
    if (names_a_vertex && !format.directed) {
      list.edges.insert(list.edges.begin(), {vertex(words[0]), vertex(words[1]), line});
    } else {
      list.unused.add_line(line, Unused::Reason::Header);
    }
    if (names_a_vertex) {
      list.add_reading(
          fmt::format("line {} is {}", line,
                      format.directed ? "a header and no edge" : "an edge and no header"));
    }
  }
  format.edges.check(list.edges.size());
  return list;
}

}  // namespace winproof
