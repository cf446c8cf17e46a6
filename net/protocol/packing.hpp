#pragma once

// A value is packed as one flat MessagePack array of natural numbers and byte strings. An enum or a set is its number,
// a list or an optional is its length and its items, and a variant is its index and its value. A record is its fields,
// which it lists in `static auto fields(auto& m) { return std::tie(m.a, m.b); }`.

#include <expected>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <variant>

#include "net/protocol/types.hpp"

namespace muster::net {

enum class Unreadable : u8 { incomplete, malformed };

namespace packing {

using Scalar = std::variant<u64, std::span<const u8>>;
using Scalars = std::vector<Scalar>;

void write(const Scalars& scalars, Bytes& bytes);
/// Reads the array at the front of `bytes`, and moves them past it.
std::expected<Scalars, Unreadable> read(std::span<const u8>& bytes);

template <class T>
concept Record = requires(T value) { T::fields(value); };
template <class T>
concept ByteString = std::same_as<T, Bytes> || std::same_as<T, std::string>;
template <class T>
concept Natural = std::unsigned_integral<T> || std::is_enum_v<T>;

class Flattener {
 public:
  Flattener() { scalars.reserve(usual_scalars); }

  void put(Natural auto value) { scalars.emplace_back(static_cast<u64>(value)); }
  void put(const ByteString auto& text) {
    scalars.emplace_back(std::span(reinterpret_cast<const u8*>(text.data()), text.size()));
  }
  template <std::size_t Size>
  void put(const std::array<u8, Size>& bytes) {
    scalars.emplace_back(std::span<const u8>(bytes));
  }
  template <class Item, std::size_t Size>
  void put(const std::array<Item, Size>& items) {
    for (const Item& item : items) put(item);
  }
  template <std::size_t Size>
  void put(const std::bitset<Size>& set) {
    put(set.to_ullong());
  }
  template <class Item>
    requires(!std::same_as<Item, u8>)
  void put(const std::vector<Item>& items) {
    put(items.size());
    for (const Item& item : items) put(item);
  }
  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  template <class... Kinds>
  void put(const std::variant<Kinds...>& variant) {
    put(variant.index());
    std::visit([this](const auto& value) { this->put(value); }, variant);
  }
  template <Record T>
  void put(const T& record) {
    std::apply([&](const auto&... field) { (put(field), ...); }, T::fields(record));
  }

  Scalars scalars;

 private:
  static constexpr std::size_t usual_scalars = 32;
};

/// Each `take` says whether the scalars fit the type.
class Builder {
 public:
  explicit Builder(std::span<const Scalar> scalars) : rest_(scalars) {}
  bool done() const { return rest_.empty(); }

  template <class Enum>
    requires std::is_enum_v<Enum>
  bool take(Enum& value) {
    std::underlying_type_t<Enum> number = 0;
    if (!take(number)) return false;
    value = Enum{number};
    return true;
  }
  template <std::unsigned_integral T>
  bool take(T& value) {
    const u64* number = next<u64>();
    if (number == nullptr || *number > std::numeric_limits<T>::max()) return false;
    value = static_cast<T>(*number);
    return true;
  }
  bool take(ByteString auto& text) {
    const auto* bytes = next<std::span<const u8>>();
    if (bytes != nullptr) text.assign(bytes->begin(), bytes->end());
    return bytes != nullptr;
  }
  template <std::size_t Size>
  bool take(std::array<u8, Size>& array) {
    const auto* bytes = next<std::span<const u8>>();
    if (bytes == nullptr || bytes->size() != Size) return false;
    std::ranges::copy(*bytes, array.begin());
    return true;
  }
  template <class Item, std::size_t Size>
  bool take(std::array<Item, Size>& items) {
    return std::ranges::all_of(items, [this](Item& item) { return this->take(item); });
  }
  template <std::size_t Size>
  bool take(std::bitset<Size>& set) {
    u64 bits = 0;
    if (!take(bits)) return false;
    set = bits;
    return set.to_ullong() == bits;
  }
  template <class Item>
    requires(!std::same_as<Item, u8>)
  bool take(std::vector<Item>& items) {
    std::size_t count = 0;
    if (!take(count) || count > rest_.size()) return false;
    while (items.size() < count) {
      if (!take(items.emplace_back())) return false;
    }
    return true;
  }
  template <class Value>
  bool take(std::optional<Value>& value) {
    bool present = false;
    return take(present) && (!present || take(value.emplace()));
  }
  template <class... Kinds>
  bool take(std::variant<Kinds...>& variant) {
    std::size_t index = 0;
    std::size_t kind = 0;
    const auto is_next_kind = [&] { return kind++ == index; };
    return take(index) && ((is_next_kind() && take(variant.template emplace<Kinds>())) || ...);
  }
  template <Record T>
  bool take(T& record) {
    return std::apply([&](auto&... field) { return (take(field) && ...); }, T::fields(record));
  }

 private:
  template <class Kind>
  const Kind* next() {
    if (rest_.empty()) return nullptr;
    return std::get_if<Kind>(std::exchange(rest_, rest_.subspan(1)).data());
  }

  std::span<const Scalar> rest_;
};

}  // namespace packing

/// Appends to `bytes`.
template <class T>
void pack_into(const T& value, Bytes& bytes) {
  packing::Flattener flattener;
  flattener.put(value);
  packing::write(flattener.scalars, bytes);
}

template <class T>
Bytes pack(const T& value) {
  Bytes bytes;
  pack_into(value, bytes);
  return bytes;
}

/// Reads a value from the front of foreign bytes, and moves them past it.
template <class T>
std::expected<T, Unreadable> unpack_front(std::span<const u8>& bytes) {
  const auto scalars = packing::read(bytes);
  if (!scalars) return std::unexpected(scalars.error());
  packing::Builder builder(*scalars);
  T value{};
  if (!builder.take(value) || !builder.done()) return std::unexpected(Unreadable::malformed);
  return value;
}

/// Takes foreign bytes, and gives nothing unless they are exactly one `T`.
template <class T>
std::optional<T> unpack(std::span<const u8> bytes) {
  std::expected<T, Unreadable> value = unpack_front<T>(bytes);
  if (!value || !bytes.empty()) return std::nullopt;
  return std::move(*value);
}

}  // namespace muster::net
