#include "trusted/text/fields.hpp"

#include <csv.h>

#include <new>

#include "trusted/text/text.hpp"

namespace winproof {
namespace {

bool separates(char letter, char separator) {
  if (separator != any_blank && separator != any_separator) return letter == separator;
  return letter == ' ' || letter == '\t' ||
         (separator == any_separator && (letter == ',' || letter == ';'));
}

class CsvRecord {
 public:
  CsvRecord(char separator, RowFields& fields) : fields_(fields), runs_(separator == any_blank) {
    csv_init(&parser_, CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
  }
  CsvRecord(const CsvRecord&) = delete;
  CsvRecord& operator=(const CsvRecord&) = delete;
  ~CsvRecord() { csv_free(&parser_); }

  // True if the record ends with this line.
  bool add_line(std::string line) {
    line += '\n';
    if (csv_parse(&parser_, line.data(), line.size(), on_field, on_end, this) != line.size()) {
      throw std::bad_alloc();
    }
    return ended_;
  }

 private:
  // `data` is null for an empty field without quotes.
  static void on_field(void* data, std::size_t size, void* self) {
    auto& record = *static_cast<CsvRecord*>(self);
    if (data == nullptr && record.runs_) return;
    record.fields_.emplace_back(trim({static_cast<const char*>(data), size}));
  }
  static void on_end(int /*terminator*/, void* self) {
    static_cast<CsvRecord*>(self)->ended_ = true;
  }

  csv_parser parser_{};
  RowFields& fields_;
  bool runs_;
  bool ended_ = false;
};

}  // namespace

bool split_fields(std::string_view line, char separator, RowFields& fields,
                  const std::function<bool(std::string&)>& more) {
  fields.clear();
  const bool runs = separator == any_blank || separator == any_separator;
  if (line.find('"') == std::string_view::npos) {
    for (std::size_t begin = 0, end = 0; end <= line.size(); ++end) {
      if (end < line.size() && !separates(line[end], separator)) continue;
      if (!runs || end > begin) fields.emplace_back(trim(line.substr(begin, end - begin)));
      begin = end + 1;
    }
    return true;
  }
  std::string text(line);
  if (runs) {
    // libcsv takes one separator.
    bool quoted = false;
    for (char& letter : text) {
      quoted = quoted != (letter == '"');
      if (!quoted && separates(letter, separator)) letter = any_blank;
    }
  }
  CsvRecord record(runs ? any_blank : separator, fields);
  while (!record.add_line(text)) {
    if (!more || !more(text)) return false;
  }
  return true;
}

std::size_t comment_start(std::string_view line) {
  if (line.find('#') == std::string_view::npos) return std::string_view::npos;
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    quoted = quoted != (line[i] == '"');
    if (line[i] == '#' && !quoted && (i == 0 || separates(line[i - 1], any_separator))) return i;
  }
  return std::string_view::npos;
}

}  // namespace winproof
