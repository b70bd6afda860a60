#include "trusted/games/edge_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "trusted/text/rows.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

using EdgeEnds = std::array<std::string, 2>;

const std::vector<EdgeEnds>& usual_titles() {
  static const std::vector<EdgeEnds> titles{
      {"from", "to"},     {"source", "target"}, {"src", "dst"},           {"u", "v"},
      {"node1", "node2"}, {"parent", "child"},  {"source", "destination"}};
  return titles;
}

std::optional<std::vector<std::size_t>> edge_columns(RowFields titles) {
  for (std::string& title : titles) title = lower_case(title);
  for (const auto& [from, to] : usual_titles()) {
    if (std::ranges::count(titles, from) != 1 || std::ranges::count(titles, to) != 1) continue;
    return {{static_cast<std::size_t>(std::ranges::find(titles, from) - titles.begin()),
             static_cast<std::size_t>(std::ranges::find(titles, to) - titles.begin())}};
  }
  return std::nullopt;
}

// What kind of name it is: "v12" gives "a0", and "parent" gives "aa".
std::string name_shape(const std::string& name) {
  std::string shape;
  for (const char byte : name) {
    const char kind = byte >= '0' && byte <= '9' ? '0' : 'a';
    if (!shape.ends_with(kind == '0' ? "0" : "aa")) shape += kind;
  }
  return shape;
}

// What a person takes the name for: 2.0 is 2. So is 02, unless the names are strings of bits.
std::string name_meaning(const std::string& name, bool bit_strings) {
  std::string seen = appearance(name);
  const bool negative = seen.starts_with('-');
  const std::string size = seen.substr(negative || seen.starts_with('+') ? 1 : 0);
  // One more zero keeps 1.000 from passing for a thousand.
  const auto number = parse_whole_number(size.ends_with(".000") ? size + "0" : size);
  // 1e2 is more likely hexadecimal than a hundred.
  const bool decimal = parse_number(size) || size.find_first_of(".+") != std::string::npos;
  return number && decimal && !bit_strings ? (negative ? "-" : "") + std::to_string(*number) : seen;
}

class EdgeReader {
 public:
  EdgeReader(const GameSource& source, const EdgeFormat& format)
      : format_(format),
        rows_(source.text, source.where(),
              {[this](const Row& row) { return might_be_edge(row); },
               [this](const Row& row) { return is_header(row); },
               [this](const Row& row) { return inspect_comment(row); }}) {}

  EdgeList read() {
    const Row& header = rows_.header();
    if (has_more_columns(header)) rows_.use_columns(columns_ = edge_columns(header.fields).value());
    for (const Row& title : rows_.titles()) {
      if (header.fields.empty() || title.fields.size() == header.fields.size()) refuse(title);
    }
    for (Row row; rows_.read(row);) add(ends_of(row), row.line);
    if (!header.fields.empty() && columns_.empty()) place_header();
    if (header.fields.empty()) inspect_first_edge();
    inspect_later_headers();
    inspect_names();
    list_.unused = std::move(rows_.unused());
    return std::move(list_);
  }

 private:
  RowFields without_arrow(RowFields words) const {
    if (format_.directed && words.size() == 3 && words[1] == "->") words.erase(words.begin() + 1);
    return words;
  }

  RowFields words_of(std::string_view text) const {
    RowFields words;
    split_fields(text, any_separator, words);
    // A spreadsheet quotes the whole line if it was all in one cell.
    std::erase(words, "");
    if (words.size() == 1) words = split_words(words[0], " \t,;");
    return without_arrow(std::move(words));
  }

  bool has_more_columns(const Row& header) const { return without_arrow(header.fields).size() > 2; }

  bool is_title_pair(const std::string& from, const std::string& to) const {
    return std::ranges::count(format_.headers, lower_case(from + " " + to)) > 0;
  }

  bool is_header(const Row& row) const {
    if (trim(row.text).starts_with('#')) return false;
    if (has_more_columns(row)) return edge_columns(row.fields).has_value();
    const RowFields titles = without_arrow(row.fields);
    return titles.size() == 2 && is_title_pair(titles[0], titles[1]);
  }

  // Perhaps with an index, a label or a weight.
  bool might_be_edge(const Row& row) const {
    const RowFields words = words_of(row.text);
    const auto is_number = [](const std::string& word) {
      return name_shape(word) == "0" || name_shape(word) == "0a0";
    };
    return words.size() == 2 || (words.size() > 2 && words[0].size() > 1 && words[0][0] == '#') ||
           (words.size() > 2 && words.size() < 5 &&
            (is_number(words[0]) || is_number(words.back())));
  }

  bool inspect_comment(const Row& row) {
    const auto is_label = [](const std::string& word) {
      return word.starts_with('#') && name_shape(word) == "a0";
    };
    if (row.fields.size() == 2 && std::ranges::all_of(row.fields, is_label)) refuse_hash(row);
    return false;
  }

  [[noreturn]] void refuse(const Row& row) const {
    rows_.fail(row.line, fmt::format("{}, not {}",
                                     format_.directed ? "expected two vertices, `from to`"
                                                      : "expected an edge, as two vertices",
                                     in_quotes(row.text)));
  }

  [[noreturn]] void refuse_hash(const Row& row) {
    rows_.fail(
        row.line,
        "the # in " + in_quotes(row.text + row.comment) +
            " might begin a comment or be part of a name: put a space on each side of it, or "
            "quote the name");
  }

  // Under a header that has a separator, a name may have blanks.
  bool is_separated() const {
    return rows_.separator() != any_separator && rows_.separator() != any_blank;
  }

  // Such a name may be `Room #1`, which looks like a comment where it ends a row.
  void inspect_hash(const Row& row) {
    if (!columns_.empty() && std::ranges::count(columns_, row.fields.size() - 1) == 0) return;
    const std::string shape = name_shape(row.comment.substr(0, 2));
    const bool hides_separator = row.fields.size() == 1 && !row.comment.starts_with("# ") &&
                                 row.comment.find(rows_.separator()) != std::string::npos;
    const auto has_hash = [&](std::size_t column) {
      return column < row.fields.size() && row.fields[column].find('#') != std::string::npos;
    };
    const bool is_kept = comment_start(row.text) != std::string::npos &&
                         (columns_.empty() || std::ranges::any_of(columns_, has_hash));
    if (shape == "a0" || hides_separator || is_kept) refuse_hash(row);
  }

  EdgeEnds ends_of(Row& row) {
    if (is_separated()) inspect_hash(row);
    if (!columns_.empty()) {
      rows_.require_columns(row);
      EdgeEnds ends{row.fields[columns_[0]], row.fields[columns_[1]]};
      if (ends[0].empty() || ends[1].empty()) refuse(row);
      return ends;
    }
    RowFields words = row.fields;
    std::erase(words, "");
    if (is_separated() && words.size() < 2) {
      if (row.fields.size() > 1) refuse(row);
      if (!unseparated_) unseparated_ = row;
    }
    words =
        is_separated() && words.size() > 1 ? without_arrow(std::move(words)) : words_of(row.text);
    const std::string before = row.text.substr(0, row.text.find('#'));
    if (before.size() < row.text.size() && std::ranges::count(before, '"') % 2 == 0) {
      // The # is not where a word begins, or it is a spreadsheet's #N/A.
      const RowFields earlier = words_of(before);
      if (earlier.empty() || (earlier.size() == 2 && words.size() == 2)) refuse_hash(row);
      if (earlier.size() == 2) {
        rows_.unused().add_line(row.line, Unused::Reason::EndComment);
        words = earlier;
      }
    }
    if (words.size() != 2 || words[0].empty() || words[1].empty()) refuse(row);
    return EdgeEnds{std::move(words[0]), std::move(words[1])};
  }

  std::uint32_t vertex(const std::string& name) {
    const auto [entry, fresh] = numbers_.try_emplace(name, list_.names.size());
    if (fresh) {
      list_.names.push_back(name);
      uses_.push_back(0);
    }
    return entry->second;
  }

  void add(const EdgeEnds& ends, std::uint32_t line) {
    const EdgeList::Edge edge{vertex(ends[0]), vertex(ends[1]), line};
    list_.edges.push_back(edge);
    format_.edges.check(list_.edges.size());
    ++uses_[edge.from];
    ++uses_[edge.to];
  }

  // It is an edge like any other if the file uses one of its words as a vertex.
  void place_header() {
    const Row& header = rows_.header();
    const RowFields titles = without_arrow(header.fields);
    const bool is_edge = std::ranges::any_of(list_.edges, [&](const EdgeList::Edge& edge) {
      const EdgeEnds ends{list_.names[edge.from], list_.names[edge.to]};
      return !std::ranges::equal(ends, titles) &&
             std::ranges::find_first_of(ends, titles) != ends.end();
    });
    if (is_edge) {
      add({titles[0], titles[1]}, header.line);
      list_.add_reading(fmt::format("line {} is an edge and no header", header.line));
      std::rotate(list_.edges.begin(), list_.edges.end() - 1, list_.edges.end());
    } else if (list_.edges.empty()) {
      rows_.fail(
          header.line,
          "this line might be a header or the only edge: put the header `from to` above an edge");
    } else {
      rows_.unused().add_line(header.line, Unused::Reason::Header);
    }
  }

  bool is_isolated(const EdgeList::Edge& edge) const {
    return uses_[edge.from] == 1 && uses_[edge.to] == 1;
  }

  [[noreturn]] void refuse_header(const EdgeList::Edge& edge) {
    rows_.fail(
        edge.line,
        fmt::format("{} might be a header or an edge, since no other edge has these names: begin "
                    "the line with # if it is a header, and otherwise {}",
                    in_quotes(list_.names[edge.from] + " " + list_.names[edge.to]),
                    is_title_pair(list_.names[edge.from], list_.names[edge.to])
                        ? "rename its vertices"
                        : "put the header `from to` above it"));
  }

  // Titles are words, or else unlike the names below them.
  void inspect_first_edge() {
    if (list_.edges.size() < 2 || !is_isolated(list_.edges[0])) return;
    const RowFields titles{list_.names[0], list_.names[1]};
    std::unordered_set<std::string> shapes;
    for (std::size_t i = 2; i < list_.names.size(); ++i) shapes.insert(name_shape(list_.names[i]));
    const auto is_word = [](const std::string& name) {
      return name.size() > 2 && name_shape(name) == "aa";
    };
    const auto is_unlike = [&](const std::string& name) {
      return !shapes.contains(name_shape(name));
    };
    if (edge_columns(titles) || std::ranges::all_of(titles, is_word) ||
        std::ranges::any_of(titles, is_unlike)) {
      refuse_header(list_.edges[0]);
    }
  }

  // As when files were joined.
  void inspect_later_headers() {
    for (const EdgeList::Edge& edge : list_.edges) {
      if (!is_title_pair(list_.names[edge.from], list_.names[edge.to])) continue;
      const auto copies = std::ranges::count_if(list_.edges, [&](const EdgeList::Edge& other) {
        return other.from == edge.from && other.to == edge.to;
      });
      // `u v` is an ordinary edge among others with names of one letter.
      if (uses_[edge.from] == copies && uses_[edge.to] == copies &&
          list_.names[edge.from].size() > 1)
        refuse_header(edge);
      return;
    }
  }

  void inspect_names() {
    const auto has_blank = [](const std::string& name) {
      return name.find(' ') != std::string::npos;
    };
    // That row might be one such name.
    if (unseparated_ && std::ranges::any_of(list_.names, has_blank)) refuse(*unseparated_);
    const bool bit_strings = std::ranges::all_of(list_.names, [](const std::string& name) {
      return name.find_first_not_of("01") == std::string::npos;
    });
    std::unordered_map<std::string, std::uint32_t> meanings;
    for (std::uint32_t vertex = 0; vertex < list_.names.size(); ++vertex) {
      const std::string& name = list_.names[vertex];
      // In much of Europe, 1.000 is a thousand.
      if (name_shape(name) == "0a0" && name.size() > 4 && name[name.size() - 4] == '.') {
        const auto whole = numbers_.find(std::string(name).erase(name.find('.'), 1));
        if (whole != numbers_.end()) refuse_twins(whole->second, vertex);
      }
      const std::string meaning = name_meaning(name, bit_strings);
      if (meaning == name) continue;
      const auto plain = numbers_.find(meaning);
      const std::uint32_t twin = plain != numbers_.end()
                                     ? plain->second
                                     : meanings.try_emplace(meaning, vertex).first->second;
      if (twin != vertex) refuse_twins(twin, vertex);
    }
  }

  [[noreturn]] void refuse_twins(std::uint32_t one, std::uint32_t other) {
    const std::uint32_t earlier = std::min(one, other);
    const std::uint32_t later = std::max(one, other);
    const auto line_of = [&](std::uint32_t vertex) {
      return std::ranges::find_if(list_.edges,
                                  [&](const EdgeList::Edge& edge) {
                                    return edge.from == vertex || edge.to == vertex;
                                  })
          ->line;
    };
    rows_.fail(
        line_of(later),
        fmt::format(
            "{} and, on line {}, {} might be one vertex or two: spell them alike, or rename one",
            in_quotes(ascii_escaped(list_.names[later])), line_of(earlier),
            in_quotes(ascii_escaped(list_.names[earlier]))));
  }

  const EdgeFormat& format_;
  EdgeList list_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
  std::vector<std::uint32_t> uses_;   // of each vertex
  std::vector<std::size_t> columns_;  // of the two ends, if there are others
  std::optional<Row> unseparated_;    // the first row that lacks the header's separator
  RowReader rows_;                    // last, since it asks the members above as it is made
};

EdgeList read_edge_rows(const GameSource& source, const EdgeFormat& format) {
  return EdgeReader(source, format).read();
}

bool gives_graph(const EdgeList& list, decltype(read_plain_edges) read, const GameSource& source,
                 const EdgeFormat& format) {
  try {
    return read(source, format).same_graph(list);
  } catch (const BadInput&) {
    return false;
  } catch (const LimitReached&) {
    return false;
  }
}

bool case_matters(const std::vector<std::string>& names) {
  std::unordered_set<std::string> lowered;
  return !std::ranges::all_of(
      names, [&](const std::string& name) { return lowered.insert(lower_case(name)).second; });
}

}  // namespace

EdgeList read_edge_list(GameSource& source, const EdgeFormat& format) {
  const bool in_certificate = source.file_name.empty();
  const bool plain = in_certificate && !source.options.contains(rows_option);
  EdgeList list = plain ? read_plain_edges(source, format) : read_edge_rows(source, format);
  if (!in_certificate && !gives_graph(list, read_plain_edges, source, format)) {
    source.options[rows_option] = "";
  }
  // The certificate chose the reading, and the digest of the file does not show which.
  if (plain && !gives_graph(list, read_edge_rows, source, format)) {
    list.add_reading("every # begins a comment, and blanks, commas and quotes all end a name");
  }
  list.case_matters = case_matters(list.names);
  if (list.case_matters) list.add_reading("letter case tells names apart");
  return list;
}

}  // namespace winproof
