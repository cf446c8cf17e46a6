#include "sim/record/compression.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include "sim/data/error.hpp"

namespace muster::sim {
namespace {

std::size_t size_from(std::size_t zstd_result) {
  if (ZSTD_isError(zstd_result) == 0) return zstd_result;
  throw DataError(fmt::format("bad compressed data: {}", ZSTD_getErrorName(zstd_result)));
}

}  // namespace

std::vector<u8> compress(std::span<const u8> bytes, Effort effort) {
  const int level = effort == Effort::thorough ? 19 : 1;
  std::vector<u8> packed(ZSTD_compressBound(bytes.size()));
  packed.resize(size_from(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), level)));
  return packed;
}

std::vector<u8> decompress(std::span<const u8> bytes, std::size_t max_size) {
  const u64 size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) throw DataError("bad compressed data");
  if (size > max_size) throw DataError(fmt::format("compressed data holds more than the limit of {} bytes", max_size));
  std::vector<u8> plain(static_cast<std::size_t>(size));
  plain.resize(size_from(ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size())));
  return plain;
}

}  // namespace muster::sim
