#include "trusted/check/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <type_traits>

namespace winproof {
namespace {

using LibraryJson = nlohmann::ordered_json;

Json from_library(const LibraryJson& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number_unsigned()) return value.get<std::uint64_t>();
  if (value.is_number_integer()) return value.get<std::int64_t>();
  if (value.is_number_float()) return value.get<double>();
  if (value.is_string()) return value.get<std::string>();
  if (value.is_null()) return {};
  Json copy = value.is_array() ? Json::array() : Json::object();
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (value.is_array()) {
      copy.push_back(from_library(*item));
    } else {
      copy[item.key()] = from_library(*item);
    }
  }
  return copy;
}

}  // namespace

class Json::Writer {
 public:
  Writer(int indent, bool ascii)
      : indent_(static_cast<std::size_t>(std::max(indent, 0))), ascii_(ascii) {}

  std::string text;

  void write(const Json& json) {
    std::visit([this](const auto& value) { write(value); }, json.value_);
  }

 private:
  void write(std::monostate /*null*/) { text += "null"; }
  void write(bool truth) { text += truth ? "true" : "false"; }
  void write(std::uint64_t number) { text += fmt::format_int(number).c_str(); }
  void write(std::int64_t number) { text += fmt::format_int(number).c_str(); }
  void write(double fraction) { text += LibraryJson(fraction).dump(); }

  void write(const std::string& string) {
    text += LibraryJson(string).dump(-1, ' ', ascii_, LibraryJson::error_handler_t::replace);
  }

  void write(const Member& member) {
    write(member.key);
    text += indent_ > 0 ? ": " : ":";
    write(member.value);
  }

  template <typename Item>
  void write(const std::vector<Item>& items) {
    const std::string_view brackets = std::is_same_v<Item, Member> ? "{}" : "[]";
    text += brackets[0];
    ++depth_;
    for (const Item& item : items) {
      if (&item != items.data()) text += ',';
      new_line();
      write(item);
    }
    --depth_;
    if (!items.empty()) new_line();
    text += brackets[1];
  }

  void new_line() {
    if (indent_ > 0) text.append(1, '\n').append(depth_ * indent_, ' ');
  }

  std::size_t indent_;
  bool ascii_;
  std::size_t depth_ = 0;
};

Json::Json() = default;
Json::Json(bool truth) : value_(truth) {}
Json::Json(double fraction) : value_(fraction) {}
Json::Json(const char* text) : value_(std::string(text)) {}
Json::Json(std::string_view text) : value_(std::string(text)) {}
Json::Json(std::string text) : value_(std::move(text)) {}
Json::Json(std::initializer_list<Member> members) : value_(Object(members)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
  value_ = std::move(other.value_);
  return *this;
}

Json Json::whole(std::uint64_t bits, bool negative) {
  Json json;
  json.value_ = bits;
  if (negative) json.value_ = static_cast<std::int64_t>(bits);
  return json;
}

Json Json::object() { return Json(std::initializer_list<Member>()); }

Json Json::array(std::initializer_list<Json> items) {
  Json json;
  json.value_ = Array(items);
  return json;
}

Json Json::packed(std::vector<std::uint64_t> numbers) {
  Json json;
  json.value_ = std::move(numbers);
  return json;
}

Json Json::parse(std::string_view text) { return from_library(LibraryJson::parse(text)); }

bool Json::is_null() const { return std::holds_alternative<std::monostate>(value_); }
bool Json::is_object() const { return std::holds_alternative<Object>(value_); }
bool Json::operator==(const Json& other) const { return dump() == other.dump(); }

template <typename Type>
Type Json::get() const {
  if constexpr (std::is_same_v<Type, Json>) {
    return *this;
  } else if constexpr (std::is_same_v<Type, std::vector<std::string>>) {
    Type texts;
    for (const Json& item : *this) texts.push_back(std::get<std::string>(item.value_));
    return texts;
  } else {
    if constexpr (std::is_signed_v<Type>) {
      if (const auto* number = std::get_if<std::uint64_t>(&value_)) {
        return static_cast<Type>(*number);
      }
    }
    return std::get<Type>(value_);
  }
}

template Json Json::get() const;
template bool Json::get() const;
template std::uint64_t Json::get() const;
template std::int64_t Json::get() const;
template double Json::get() const;
template std::string Json::get() const;
template std::vector<std::string> Json::get() const;

void Json::push_back(Json item) {
  if (is_null()) value_ = Array();
  std::get<Array>(value_).push_back(std::move(item));
}

std::size_t Json::size() const { return is_null() ? 0 : std::get<Array>(value_).size(); }
const Json* Json::begin() const { return is_null() ? nullptr : std::get<Array>(value_).data(); }
const Json* Json::end() const { return begin() + size(); }

Json& Json::operator[](std::string_view key) {
  if (is_null()) value_ = Object();
  auto& members = std::get<Object>(value_);
  const auto found = std::ranges::find(members, key, &Member::key);
  if (found != members.end()) return found->value;
  members.push_back({std::string(key), Json()});
  return members.back().value;
}

const Json& Json::operator[](std::string_view key) const {
  const auto found = std::ranges::find(items(), key, &Member::key);
  if (found == items().end()) throw std::out_of_range("no JSON key " + std::string(key));
  return found->value;
}

bool Json::contains(std::string_view key) const {
  return is_object() && std::ranges::find(items(), key, &Member::key) != items().end();
}

const std::vector<Json::Member>& Json::items() const { return std::get<Object>(value_); }

void Json::update(Json other) {
  for (auto& [key, value] : std::get<Object>(other.value_)) (*this)[key] = std::move(value);
}

void Json::erase(std::string_view key) {
  std::erase_if(std::get<Object>(value_), [&](const Member& member) { return member.key == key; });
}

std::string Json::dump(int indent, bool ascii) const {
  Writer writer(indent, ascii);
  writer.write(*this);
  return std::move(writer.text);
}

}  // namespace winproof
