#include "sim/record/snapshot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/data/error.hpp"
#include "sim/record/columns.hpp"

#include "sim/record/packing.hpp"
#include "sim/record/value_types.hpp"

// A snapshot is a format version, then each column's table, name, type and bytes. The bytes are in planes: the first
// of every value, then the second, and so on, which compresses far better.

namespace muster::sim {
namespace {

constexpr u32 snapshot_format = 1;
constexpr std::size_t largest_table = std::size_t{512} << 20U;

struct StoredColumn {
  std::string table;
  std::string name;
  std::string type;
  std::span<const u8> planes;
};

void transpose(std::span<const std::byte> from, std::span<std::byte> to, std::size_t from_width) {
  const std::size_t to_width = from.size() / std::max<std::size_t>(from_width, 1);
  for (std::size_t x = 0; x < from_width; ++x) {
    for (std::size_t y = 0; y < to_width; ++y) to[x * to_width + y] = from[y * from_width + x];
  }
}

void load_table(std::span<const StoredColumn> stored, std::string_view table_name, auto& table) {
  std::optional<std::size_t> rows;
  std::size_t row_size = 0;
  for_each_column(table, [&]<class Value>(const auto& described, std::vector<Value>& values) {
    row_size += sizeof(Value);
    const auto found = std::ranges::find_if(stored, [&](const StoredColumn& column) {
      return column.table == table_name && column.name == described.name;
    });
    if (found == stored.end()) return;
    if (!rows) rows = found->planes.size() / sizeof(Value);
    if (found->type != type_name<Value>() || found->planes.size() != *rows * sizeof(Value)) {
      throw DataError(
          fmt::format("the snapshot's column {}.{} has the wrong type or length", table_name, described.name));
    }
    values.resize(*rows);
    transpose(std::as_bytes(found->planes), std::as_writable_bytes(std::span{values}), *rows);
  });
  if (rows.value_or(0) > largest_table / row_size)
    throw DataError(fmt::format("the snapshot's table {} is too large", table_name));
  resize_rows(table, rows.value_or(0));
}

}  // namespace

std::vector<u8> save_snapshot(const State& state, Effort effort) {
  std::vector<ColumnBytes> columns;
  list_columns(state, columns);
  std::vector<u8> bytes;
  Packer pack(bytes);
  pack(snapshot_format);
  std::vector<u8> planes;
  for (const ColumnBytes& column : columns) {
    planes.resize(column.bytes.size());
    transpose(column.bytes, std::as_writable_bytes(std::span{planes}), column.value_size);
    pack(std::string{column.table}, std::string{column.name}, std::string{column.type}, planes);
  }
  return compress(bytes, effort);
}

State load_snapshot(std::span<const u8> bytes) {
  constexpr std::size_t most_columns = 1024;
  const std::vector<u8> plain = decompress(bytes, largest_table);
  Unpacker unpack(plain);
  if (const auto format = unpack.next<u32>(); format != snapshot_format) {
    throw DataError(
        fmt::format("the snapshot has format {}, and this version of Muster reads format {}", format, snapshot_format));
  }
  std::vector<StoredColumn> stored;
  while (!unpack.at_end()) {
    if (stored.size() == most_columns) throw DataError("the snapshot has too many columns");
    StoredColumn& column = stored.emplace_back();
    unpack(column.table, column.name, column.type, column.planes);
  }
  State state;
  for_each_table(state, [&](std::string_view name, auto& table) { load_table(stored, name, table); });
  return state;
}

}  // namespace muster::sim
