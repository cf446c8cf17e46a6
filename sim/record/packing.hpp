#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "sim/math/integers.hpp"

namespace muster::sim {

// Values as a flat run of MessagePack scalars. An enum is its number, an optional is nil or its value, and a list is
// its length and then its items. A struct is its members, which one of the macros below lists for both ways.

/// A type with a form of its own specialises this with `pack(Packer&, value)` and `unpack(Unpacker&, value)`.
template <class Struct>
struct Members;

// A structured binding must name every member, so one that is added to a struct cannot be forgotten here.
#define MUSTER_LIST_MEMBERS(Struct, ByName, ...)                              \
  template <>                                                                 \
  struct Members<Struct> {                                                    \
    [[maybe_unused]] static constexpr std::string_view struct_name = #Struct; \
    static constexpr const char* member_names = #__VA_ARGS__;                 \
    static constexpr bool by_name = ByName;                                   \
    static auto of([[maybe_unused]] auto& value) {                            \
      __VA_OPT__(auto& [__VA_ARGS__] = value;)                                \
      return std::tie(__VA_ARGS__);                                           \
    }                                                                         \
  }

/// The members' values in order: brief, and only for a struct that never changes or whose layout is stored with it.
#define MUSTER_MEMBERS(Struct, ...) MUSTER_LIST_MEMBERS(Struct, false, __VA_ARGS__)
/// Their number, then each one's name and its value as bytes. A member that the bytes lack keeps its default, and an
/// unknown one is skipped, so files outlive changes to the struct.
#define MUSTER_NAMED_MEMBERS(Struct, ...) MUSTER_LIST_MEMBERS(Struct, true, __VA_ARGS__)

/// Calls `visit(name, member)` for each member, in order.
template <class Struct>
void for_each_member(Struct& value, auto&& visit) {
  using Listed = Members<std::remove_const_t<Struct>>;
  std::string_view names = Listed::member_names;
  [[maybe_unused]] const auto next_name = [&names] {
    const std::string_view name = names.substr(0, names.find(','));
    names.remove_prefix(std::min(names.size(), names.find_first_not_of(", ", name.size())));
    return name;
  };
  std::apply([&](auto&... members) { (visit(next_name(), members), ...); }, Listed::of(value));
}

/// Appends to a vector.
class Packer {
 public:
  explicit Packer(std::vector<u8>& bytes) : bytes_(bytes) {}

  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

 private:
  void put(i64 value);
  void put(u64 value);
  void put(std::span<const u8> bytes);
  void put_nil();

  void put(const std::vector<u8>& bytes) { put(std::span(bytes)); }
  void put(const std::string& text) { put(std::span(reinterpret_cast<const u8*>(text.data()), text.size())); }
  template <class Value>
  void put(const std::optional<Value>& value) {
    value ? put(*value) : put_nil();
  }
  template <class Item>
  void put(const std::vector<Item>& items) {
    put(u64{items.size()});
    for (const Item& item : items) put(item);
  }
  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      put(std::to_underlying(value));
    } else if constexpr (std::integral<Value>) {
      put(static_cast<std::conditional_t<std::is_signed_v<Value>, i64, u64>>(value));
    } else if constexpr (requires { Members<Value>::pack; }) {
      Members<Value>::pack(*this, value);
    } else if constexpr (Members<Value>::by_name) {
      put_named(value);
    } else {
      std::apply([&](auto&... members) { (*this)(members...); }, Members<Value>::of(value));
    }
  }
  template <class Struct>
  void put_named(const Struct& value) {
    put(u64{std::tuple_size_v<decltype(Members<Struct>::of(value))>});
    for_each_member(value, [this](std::string_view name, const auto& member) {
      std::vector<u8> packed;
      Packer{packed}(member);
      (*this)(std::string(name), packed);
    });
  }

  std::vector<u8>& bytes_;
};

/// Reads foreign bytes, and throws `DataError` at a value that is cut, of another type, or too large for its own.
class Unpacker {
 public:
  explicit Unpacker(std::span<const u8> bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }
  std::size_t bytes_left() const { return rest_.size(); }

  template <class... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }
  template <class Value>
  Value next() {
    Value value{};
    get(value);
    return value;
  }

  [[noreturn]] static void fail(std::string_view cause);

 private:
  void get(i64& value);
  void get(u64& value);
  /// Points into the bytes being read.
  void get(std::span<const u8>& bytes);
  bool skip_nil();

  void get(std::vector<u8>& bytes) { copy_bytes(bytes); }
  void get(std::string& text) { copy_bytes(text); }
  void copy_bytes(auto& copy) {
    const auto bytes = next<std::span<const u8>>();
    copy.assign(bytes.begin(), bytes.end());
  }
  template <class Value>
  void get(std::optional<Value>& value) {
    value.reset();
    if (!skip_nil()) get(value.emplace());
  }
  /// Of at most 65,535 items, and only as many as are really there.
  template <class Item>
  void get(std::vector<Item>& items) {
    items.clear();
    for (u64 left = next<u16>(); left > 0; --left) get(items.emplace_back());
  }
  template <class Value>
  void get(Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(next<std::underlying_type_t<Value>>());
    } else if constexpr (std::integral<Value>) {
      const auto wide = next<std::conditional_t<std::is_signed_v<Value>, i64, u64>>();
      value = static_cast<Value>(wide);
      if (value != wide) fail("a number is out of range");
    } else if constexpr (requires { Members<Value>::unpack; }) {
      Members<Value>::unpack(*this, value);
    } else if constexpr (Members<Value>::by_name) {
      get_named(value);
    } else {
      std::apply([&](auto&... members) { (*this)(members...); }, Members<Value>::of(value));
    }
  }
  void get_named(auto& value) {
    for (u64 left = next<u8>(); left > 0; --left) {
      const auto stored_name = next<std::string>();
      Unpacker packed(next<std::span<const u8>>());
      for_each_member(value, [&](std::string_view name, auto& member) {
        if (name == stored_name) packed(member);
      });
    }
  }

  std::span<const u8> rest_;
};

}  // namespace muster::sim
