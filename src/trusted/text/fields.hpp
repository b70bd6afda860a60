// A line as fields, with the quoting of RFC 4180. libcsv does the unquoting.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace winproof {

using RowFields = std::vector<std::string>;

// As a separator, any run of spaces and tabs.
inline constexpr char any_blank = ' ';
// As a separator, any run of spaces, tabs, commas and semicolons.
inline constexpr char any_separator = '\0';

// Sets `fields`, each trimmed, and returns false if a quote is left open. While one is open, `more`
// is asked for the next line, and returns false if there is none.
bool split_fields(std::string_view line, char separator, RowFields& fields,
                  const std::function<bool(std::string&)>& more = {});

// Where the first `#` outside quotes is that begins a word, or npos.
std::size_t comment_start(std::string_view line);

}  // namespace winproof
