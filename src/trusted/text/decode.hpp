// Bytes to UTF-8. ICU does the work, since iconv cannot load its tables in a static program.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "trusted/text/input/source.hpp"

namespace winproof {

bool is_charset(const std::string& name);

// UTF-16 or UTF-32, if `start` begins with a byte-order mark of theirs.
std::optional<std::string> wide_charset(std::string_view start);

// Bytes that are not valid in the charset are Damaged("file:line: cause").
std::unique_ptr<Source> decoded(std::unique_ptr<Source> bytes, const std::string& charset,
                                const std::string& file);
std::string decode(std::string_view bytes, const std::string& charset, const std::string& file);

// The bytes must outlive the source.
std::unique_ptr<Source> memory_source(std::string_view bytes);

}  // namespace winproof
