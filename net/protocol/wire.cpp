#include "net/protocol/wire.hpp"

#include <msgpack.hpp>

namespace muster::net::wire {
namespace {

template <class T>
concept Record = requires(T value) { T::fields(value); };

template <class T>
concept List = std::same_as<T, std::vector<typename T::value_type>> && !std::same_as<T, Bytes>;

template <Record T>
constexpr u32 field_count = std::tuple_size_v<decltype(T::fields(std::declval<T&>()))>;

class Writer {
 public:
  explicit Writer(Bytes& bytes) : bytes_(&bytes) {}

  /// For the packer.
  void write(const char* data, std::size_t size) { bytes_->insert(bytes_->end(), data, data + size); }

  template <class... Kinds>
  void put_variant(const std::variant<Kinds...>& variant) {
    std::visit(
        [&]<class T>(const T& record) {
          packer().pack_array(1 + field_count<T>).pack(variant.index());
          put_fields(record);
        },
        variant);
  }

 private:
  msgpack::packer<Writer> packer() { return {*this}; }

  template <Record T>
  void put_fields(const T& record) {
    std::apply([&](const auto&... field) { (put(field), ...); }, T::fields(record));
  }

  template <class T>
  void put(const T& value) {
    if constexpr (Record<T>) {
      packer().pack_array(field_count<T>);
      put_fields(value);
    } else if constexpr (List<T>) {
      packer().pack_array(static_cast<u32>(value.size()));
      for (const auto& item : value) put(item);
    } else if constexpr (std::is_enum_v<T>) {
      packer().pack(std::to_underlying(value));
    } else {
      packer().pack(value);
    }
  }

  Bytes* bytes_;
};

// The library's own adaptors accept arrays that lack fields, so these check every length. They throw `type_error`.

using Objects = std::span<const msgpack::object>;

Objects items_of(const msgpack::object& object) {
  if (object.type != msgpack::type::ARRAY) throw msgpack::type_error();
  return {object.via.array.ptr, object.via.array.size};
}

template <class T>
void take(const msgpack::object& object, T& value);

template <Record T>
void take_fields(Objects items, T& record) {
  if (items.size() != field_count<T>) throw msgpack::type_error();
  std::apply([item = items.begin()](auto&... field) mutable { (take(*item++, field), ...); }, T::fields(record));
}

template <class T>
void take(const msgpack::object& object, T& value) {
  if constexpr (Record<T>) {
    take_fields(items_of(object), value);
  } else if constexpr (List<T>) {
    for (const msgpack::object& item : items_of(object)) take(item, value.emplace_back());
  } else if constexpr (std::is_enum_v<T>) {
    value = T{object.as<std::underlying_type_t<T>>()};
  } else {
    object.convert(value);
  }
}

template <class Variant, std::size_t Kind = 0>
Variant take_variant(Objects items) {
  if constexpr (Kind == std::variant_size_v<Variant>) {
    throw msgpack::type_error();
  } else {
    if (items.empty() || items.front().as<u32>() != Kind) return take_variant<Variant, Kind + 1>(items);
    std::variant_alternative_t<Kind, Variant> record;
    take_fields(items.subspan(1), record);
    return record;
  }
}

template <class Variant>
std::variant<Variant, NoEntry> read(std::span<const u8> bytes, std::size_t& offset) {
  constexpr std::size_t max_depth = 4;
  const msgpack::unpack_limit limit(max_turn_messages, 0, max_packet_bytes, max_turn_bytes, 0, max_depth);
  try {
    std::size_t end = offset;
    const msgpack::object_handle handle =
        msgpack::unpack(reinterpret_cast<const char*>(bytes.data()), bytes.size(), end, nullptr, nullptr, limit);
    auto value = take_variant<Variant>(items_of(handle.get()));
    offset = end;
    return value;
  } catch (const msgpack::insufficient_bytes&) {
    return NoEntry::incomplete;
  } catch (const msgpack::unpack_error&) {
    return NoEntry::malformed;
  } catch (const msgpack::type_error&) {
    return NoEntry::malformed;
  }
}

}  // namespace

Bytes encode(const Datagram& datagram) {
  Bytes bytes;
  Writer(bytes).put_variant(datagram);
  return bytes;
}

std::optional<Datagram> decode(std::span<const u8> bytes) {
  if (bytes.size() > max_packet_bytes) return std::nullopt;
  std::size_t end = 0;
  auto result = read<Datagram>(bytes, end);
  if (!std::holds_alternative<Datagram>(result) || end != bytes.size()) return std::nullopt;
  return std::get<Datagram>(std::move(result));
}

void append_entry(const Entry& entry, Bytes& log) { Writer(log).put_variant(entry); }

std::variant<Entry, NoEntry> read_entry(std::span<const u8> log, std::size_t& offset) {
  return read<Entry>(log, offset);
}

}  // namespace muster::net::wire
