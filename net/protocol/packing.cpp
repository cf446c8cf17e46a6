#include "net/protocol/packing.hpp"

#include <msgpack.hpp>

namespace muster::net::packing {
namespace {

constexpr u32 max_scalars = 1U << 14U;

struct Appender {
  Bytes& bytes;

  void write(const char* data, std::size_t size) { bytes.insert(bytes.end(), data, data + size); }
};

/// Keeps what a flat array may hold. The library passes over any other item, which then leaves the array short.
struct Collector : msgpack::null_visitor {
  Scalars scalars;
  std::optional<u32> length;
  Unreadable fault = Unreadable::malformed;

  bool start_array(u32 items) {
    if (length || items > max_scalars) return false;
    length = items;
    scalars.reserve(items);
    return true;
  }
  bool start_map(u32 /*pairs*/) { return false; }
  bool visit_positive_integer(u64 number) {
    scalars.emplace_back(number);
    return true;
  }
  bool visit_bin(const char* data, u32 size) {
    scalars.emplace_back(std::span(reinterpret_cast<const u8*>(data), size));
    return true;
  }
  void insufficient_bytes(std::size_t /*parsed*/, std::size_t /*offset*/) { fault = Unreadable::incomplete; }
};

}  // namespace

void write(const Scalars& scalars, Bytes& bytes) {
  if (bytes.empty()) bytes.reserve(4 * scalars.size());
  Appender appender{bytes};
  msgpack::packer<Appender> packer(appender);
  packer.pack_array(static_cast<u32>(scalars.size()));
  for (const Scalar& scalar : scalars) {
    if (const u64* number = std::get_if<u64>(&scalar)) {
      packer.pack_uint64(*number);
    } else {
      const auto string = std::get<std::span<const u8>>(scalar);
      const auto size = static_cast<u32>(string.size());
      packer.pack_bin(size).pack_bin_body(reinterpret_cast<const char*>(string.data()), size);
    }
  }
}

std::expected<Scalars, Unreadable> read(std::span<const u8>& bytes) {
  Collector collector;
  std::size_t end = 0;
  if (!msgpack::parse(reinterpret_cast<const char*>(bytes.data()), bytes.size(), end, collector) ||
      collector.scalars.size() != collector.length) {
    return std::unexpected(collector.fault);
  }
  bytes = bytes.subspan(end);
  return std::move(collector.scalars);
}

}  // namespace muster::net::packing
