// Text as people save it, for every reader of files.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace winproof {

// Throws BadInput if the file cannot be read, and LimitReached past 64 MiB.
std::string read_file(const std::string& path);

// The system's words for why its last call failed.
std::string last_error();

// Without a byte-order mark, as UTF-8 even if saved as UTF-16, and with "\n" ending each line.
// `file` is for the message if it is not valid UTF-16. Other bytes stay as they are.
std::string plain_text(std::string_view bytes, const std::string& file = "the text");

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);

// Every line, blank ones too, so that entry i is line i + 1.
std::vector<std::string_view> split_lines(std::string_view text);
// The non-empty runs between separators.
std::vector<std::string> split_words(std::string_view text,
                                     std::string_view separators = " \t\n\r");

// Decimal digits only. Null if there is anything else, or the number exceeds 64 bits.
std::optional<std::uint64_t> parse_number(std::string_view text);
// Also as spreadsheets, pandas and R write it: 3.0 or 1e+05. Null if it may have been rounded.
std::optional<std::uint64_t> parse_whole_number(std::string_view text);

// The same for two names that differ only in what is unseen, or in how accents are encoded.
std::string appearance(std::string_view name);

// Valid UTF-8. Visible characters of any script stay, and the bytes of all others become \xNN, so
// that a name cannot steer a terminal. Long texts are cut.
std::string printable(std::string_view text, std::size_t longest = 200);
// The same in ASCII alone, for where a letter must not pose as another or as one of our symbols.
std::string ascii_escaped(std::string_view text);
inline std::string in_quotes(std::string_view text) { return "'" + printable(text, 60) + "'"; }

// Throws BadInput("file:line: cause").
[[noreturn]] void fail_at(std::string_view file, std::size_t line, std::string_view cause);

// "; did you mean 'x'?" for the nearest of `names`, or nothing if none is near.
std::string suggestion(std::string_view typed, const std::vector<std::string>& names);

// Cells are a column letter, with "aa" after "z", and a row number. Both count from 0 here.
std::string column_name(std::size_t column);
std::string cell_name(std::size_t column, std::size_t row);

}  // namespace winproof
