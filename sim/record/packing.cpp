#include "sim/record/packing.hpp"

#include <fmt/core.h>

#include <msgpack/adaptor/int.hpp>
#include <msgpack/object.hpp>
#include <msgpack/pack.hpp>
#include <msgpack/unpack.hpp>

#include "sim/data/error.hpp"

namespace muster::sim {
namespace {

/// A stream for msgpack, with a packer on it.
struct Appender {
  std::vector<u8>& bytes;
  msgpack::packer<Appender> packer{*this};

  void write(const char* data, std::size_t size) { bytes.insert(bytes.end(), data, data + size); }
};

/// Removes one scalar from the front of `bytes`, which its text or bytes then point into.
msgpack::object take_scalar(std::span<const u8>& bytes) {
  const msgpack::unpack_limit no_containers(0, 0, bytes.size(), bytes.size(), 0, 1);
  const auto in_place = [](msgpack::type::object_type, std::size_t, void*) { return true; };
  constexpr std::size_t small_zone = 64;
  msgpack::zone zone(small_zone);
  std::size_t used = 0;
  try {
    const msgpack::object scalar = msgpack::unpack(zone, reinterpret_cast<const char*>(bytes.data()), bytes.size(),
                                                   used, in_place, nullptr, no_containers);
    bytes = bytes.subspan(used);
    return scalar;
  } catch (const msgpack::unpack_error& error) {
    Unpacker::fail(error.what());
  }
}

template <class Integer>
Integer take_integer(std::span<const u8>& bytes) {
  try {
    return take_scalar(bytes).as<Integer>();
  } catch (const msgpack::type_error&) {
    Unpacker::fail("expected a number");
  }
}

}  // namespace

void Packer::put(i64 value) { Appender{bytes_}.packer.pack_int64(value); }

void Packer::put(u64 value) { Appender{bytes_}.packer.pack_uint64(value); }

void Packer::put(std::span<const u8> bytes) {
  Appender{bytes_}.packer.pack_bin(static_cast<u32>(bytes.size()));
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

void Packer::put_nil() { Appender{bytes_}.packer.pack_nil(); }

void Unpacker::fail(std::string_view cause) { throw DataError(fmt::format("bad packed data: {}", cause)); }

void Unpacker::get(i64& value) { value = take_integer<i64>(rest_); }

void Unpacker::get(u64& value) { value = take_integer<u64>(rest_); }

void Unpacker::get(std::span<const u8>& bytes) {
  const msgpack::object scalar = take_scalar(rest_);
  if (scalar.type != msgpack::type::BIN) fail("expected bytes");
  bytes = {reinterpret_cast<const u8*>(scalar.via.bin.ptr), scalar.via.bin.size};
}

bool Unpacker::skip_nil() {
  std::span<const u8> after = rest_;
  if (!take_scalar(after).is_nil()) return false;
  rest_ = after;
  return true;
}

}  // namespace muster::sim
