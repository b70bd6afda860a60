#include "trusted/check/table_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr std::size_t most_title_lines = 200;

using TableFields = std::vector<std::string>;

// Records with quoting as in RFC 4180. As a separator, a blank stands for any run of blanks.
class RecordReader {
 public:
  RecordReader(std::string_view text, char separator, std::uint32_t first_line)
      : rest_(text), separator_(separator), next_line_(first_line) {}

  // Trimmed, and without empty fields at the end. False at the end of the text.
  bool read(TableFields& fields) {
    fields.clear();
    if (rest_.empty()) return false;
    line = next_line_++;
    for (char end = separator_; end != '\n';) {
      std::string field;
      end = read_field(field);
      if (separator_ != ' ' || !field.empty()) fields.emplace_back(trim(field));
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return true;
  }

  std::uint32_t line = 0;  // where the last record began
  bool quote_open = false;

 private:
  // Returns what ended the field.
  char read_field(std::string& field) {
    while (!rest_.empty()) {
      const char letter = rest_[0];
      rest_.remove_prefix(1);
      if (letter == '"' && quote_open && rest_.starts_with('"')) {
        field += letter;
        rest_.remove_prefix(1);
      } else if (letter == '"' && (quote_open || trim(field).empty())) {
        quote_open = !quote_open;
      } else if (!quote_open && (letter == separator_ || letter == '\n' ||
                                 (separator_ == ' ' && letter == '\t'))) {
        return letter;
      } else {
        field += letter;
        if (letter == '\n') ++next_line_;
      }
    }
    return '\n';
  }

  std::string_view rest_;
  char separator_;
  std::uint32_t next_line_;
};

enum class Column : std::uint8_t { Moves, Heaps, Outcome, NimValue };

std::optional<Column> column_named(std::string_view title) {
  static const std::map<std::string, Column> names{
      {"moves", Column::Moves},       {"move", Column::Moves},      {"heaps", Column::Heaps},
      {"heap", Column::Heaps},        {"outcome", Column::Outcome}, {"nimvalue", Column::NimValue},
      {"nimvalues", Column::NimValue}};
  std::string name;
  for (const std::string& word : split_words(lower_case(title), "#'_- ")) name += word;
  const auto found = names.find(name);
  return found == names.end() ? std::nullopt : std::optional(found->second);
}

struct TableHeader {
  char separator = ',';
  TableFields titles;
  std::multimap<Column, std::size_t> columns;

  bool has(Column column) const { return columns.contains(column); }
};

std::optional<TableHeader> header_in(std::string_view line) {
  for (const char separator : {'\t', ',', ';', '|', ' '}) {
    TableHeader header{separator, {}, {}};
    RecordReader(line, separator, 1).read(header.titles);
    if (separator == ' ' && header.titles.size() > 1 && header.titles[0] == "#")
      header.titles.erase(header.titles.begin());
    for (std::size_t i = 0; i < header.titles.size(); ++i) {
      if (const auto column = column_named(header.titles[i])) header.columns.emplace(*column, i);
    }
    // A title may mention the columns, so blanks separate only a line that has nothing else.
    if (separator == ' ' && header.columns.size() != header.titles.size()) continue;
    if ((header.has(Column::Moves) || header.has(Column::Heaps)) &&
        (header.has(Column::Outcome) || header.has(Column::NimValue))) {
      return header;
    }
  }
  return std::nullopt;
}

// Spreadsheets turn 3 into 3.0.
std::optional<Word> whole_number(std::string_view text) {
  const std::size_t point = text.find('.');
  if (point != std::string_view::npos &&
      text.find_first_not_of('0', point + 1) != std::string_view::npos)
    return std::nullopt;
  return parse_number(text.substr(0, point));
}

Outcome claimed_outcome(const std::string& field, const std::string& file, std::size_t line) {
  const std::string word = lower_case(field);
  if (word == "win" || word == "n") return Outcome::Win;
  if (word == "loss" || word == "p") return Outcome::Loss;
  if (word == "draw") return Outcome::Draw;
  fail_at(file, line, "an outcome is win, loss, draw, P or N, not " + in_quotes(field));
}

Word claimed_value(const std::string& field, const std::string& file, std::size_t line) {
  if (const std::optional<Word> value = whole_number(field)) return *value;
  fail_at(file, line, "a nim value is a whole number, not " + in_quotes(field));
}

// Scripts often print 3,4,5 without quotes. Only a surplus of fields can be read that way.
void join_surplus(TableFields& fields, const TableHeader& header, std::size_t position) {
  if (fields.size() <= header.titles.size() || header.separator == '\t') return;
  const std::size_t surplus = fields.size() - header.titles.size();
  for (std::size_t i = 1; i <= surplus; ++i) {
    if (!parse_number(fields[position + i])) return;
  }
  for (std::size_t i = 1; i <= surplus; ++i) fields[position] += "," + fields[position + i];
  const auto first = fields.begin() + static_cast<std::ptrdiff_t>(position) + 1;
  fields.erase(first, first + static_cast<std::ptrdiff_t>(surplus));
}

// A spreadsheet's errors, such as #N/A and #REF!, are no comments.
bool is_comment(const std::string& field) {
  const bool is_error = field == "#N/A" || (field.find(' ') == std::string::npos &&
                                            (field.ends_with('!') || field.ends_with('?')));
  return field.starts_with('#') && !is_error;
}

void read_rows(RecordReader reader, const TableHeader& header, ClaimedTable& table) {
  table.by_heaps = header.has(Column::Heaps);
  const std::size_t position =
      header.columns.find(table.by_heaps ? Column::Heaps : Column::Moves)->second;
  for (TableFields fields; reader.read(fields);) {
    if (reader.quote_open) fail_at(table.file, reader.line, "a quote is not closed");
    if (fields.empty() || is_comment(fields[0]) || fields == header.titles) continue;
    if (table.by_heaps) join_surplus(fields, header, position);
    if (fields.size() > header.titles.size()) {
      fail_at(table.file, reader.line,
              fmt::format("this row has {} fields, and the header has {}", fields.size(),
                          header.titles.size()));
    }
    fields.resize(header.titles.size());
    ClaimedRow row{reader.line, std::move(fields[position]), {}, {}};
    for (const auto& [column, i] : header.columns) {
      if (i == position || fields[i].empty()) continue;
      if (column == Column::Outcome) row.outcome = claimed_outcome(fields[i], table.file, row.line);
      if (column == Column::NimValue)
        row.nim_value = claimed_value(fields[i], table.file, row.line);
    }
    if (row.outcome || row.nim_value) {
      table.rows.push_back(std::move(row));
    } else if (!row.position.empty()) {
      table.blank_rows.push_back(row.line);
    }
  }
}

constexpr const char* expected_table =
    "expected a header with a column `moves` or `heaps` and a column `outcome` or `nim_value`, or "
    "else the lines `heap value` of a b-file";

void read_b_file(std::string_view text, ClaimedTable& table) {
  table.by_heaps = true;
  std::uint32_t number = 0;
  std::uint32_t first_title = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const std::vector<std::string> words = split_words(line.substr(0, line.find('#')));
    if (words.empty()) continue;
    if (words.size() == 2 && parse_number(words[0])) {
      table.rows.push_back({number, words[0], {}, claimed_value(words[1], table.file, number)});
    } else if (table.rows.empty() && words[0].find_first_of("-0123456789") != 0) {
      if (first_title == 0) first_title = number;
    } else if (table.rows.empty()) {
      fail_at(table.file, first_title == 0 ? number : first_title, expected_table);
    } else {
      fail_at(table.file, number,
              "a line of a b-file is a heap and its nim value, not " + in_quotes(line));
    }
  }
  if (table.rows.empty()) fail_at(table.file, std::max(first_title, 1U), expected_table);
}

}  // namespace

ClaimedTable read_table(std::string_view text, const std::string& file) {
  ClaimedTable table{file, false, {}, {}};
  std::string_view rest = text;
  for (std::uint32_t line = 1; line <= most_title_lines && !rest.empty(); ++line) {
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    const std::optional<TableHeader> header = header_in(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
    if (!header) continue;
    if (header->columns.count(Column::Moves) + header->columns.count(Column::Heaps) > 1 ||
        header->columns.count(Column::Outcome) > 1 || header->columns.count(Column::NimValue) > 1) {
      fail_at(file, line,
              "the header must have one column for the position, and one for each claim");
    }
    read_rows({rest, header->separator, line + 1}, *header, table);
    if (table.rows.empty()) fail_at(file, line, "no row below the header claims anything");
    return table;
  }
  read_b_file(text, table);
  return table;
}

}  // namespace winproof
