// The values of --json. Nearly every command builds some, so this header stays light: only
// json.cpp includes nlohmann-json, which parses text and spells strings and fractions.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace winproof {

// Objects keep their keys in order. A null becomes an array or an object when it is first added
// to. Reading a value as another kind throws std::exception.
// NOLINTBEGIN(google-explicit-constructor): values convert, so that objects read as literals
class Json {
 public:
  struct Member;

  Json();
  Json(bool truth);
  Json(double fraction);
  Json(const char* text);
  Json(std::string_view text);
  Json(std::string text);
  template <std::signed_integral Number>
  Json(Number number) : Json(whole(static_cast<std::uint64_t>(number), number < 0)) {}
  template <std::unsigned_integral Number>
  Json(Number number) : Json(whole(number, false)) {}
  // Braces always make an object: Json{{"rows", 3}, {"file", path}}.
  Json(std::initializer_list<Member> members);

  template <typename Item>
  Json(const std::vector<Item>& items) : Json(array()) {
    for (const Item& item : items) push_back(item);
  }
  template <typename First, typename Second>
  Json(const std::pair<First, Second>& pair) : Json(array({pair.first, pair.second})) {}

  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(Json other) noexcept;
  ~Json();

  static Json object();
  static Json array(std::initializer_list<Json> items = {});
  // An array for millions of numbers, at 8 bytes each. It can only be compared and written.
  static Json packed(std::vector<std::uint64_t> numbers);
  static Json parse(std::string_view text);

  bool is_null() const;
  bool is_object() const;
  bool operator==(const Json& other) const;

  // For bool, std::uint64_t, std::int64_t, double, std::string and std::vector<std::string>.
  template <typename Type>
  Type get() const;

  // Arrays.
  void push_back(Json item);
  std::size_t size() const;
  const Json* begin() const;
  const Json* end() const;

  // Objects.
  Json& operator[](std::string_view key);
  const Json& operator[](std::string_view key) const;
  bool contains(std::string_view key) const;
  template <typename Type>
  Type value(std::string_view key, Type otherwise) const {
    return contains(key) ? (*this)[key].template get<Type>() : otherwise;
  }
  const std::vector<Member>& items() const;
  void update(Json other);
  void erase(std::string_view key);

  // On one line, unless `indent` is positive. Bytes that are not UTF-8 become U+FFFD.
  std::string dump(int indent = 0, bool ascii = false) const;

 private:
  using Array = std::vector<Json>;
  using Object = std::vector<Member>;
  using Packed = std::vector<std::uint64_t>;
  class Writer;

  static Json whole(std::uint64_t bits, bool negative);

  std::variant<std::monostate, bool, std::uint64_t, std::int64_t, double, std::string, Array,
               Object, Packed>
      value_;
};
// NOLINTEND(google-explicit-constructor)

struct Json::Member {
  std::string key;
  Json value;
};

}  // namespace winproof
