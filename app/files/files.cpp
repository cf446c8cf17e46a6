#include "app/files/files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "app/files/durable_file.hpp"
#include "sim/data/error.hpp"

namespace muster::app {
namespace {

[[noreturn]] void fail_to(std::string_view verb, const std::filesystem::path& path,
                          std::error_code cause = {errno, std::generic_category()}) {
  const bool forbidden =
      verb == "write" && (cause == std::errc::permission_denied || cause == std::errc::read_only_file_system);
  throw sim::DataError(fmt::format("{}: cannot {} it: {}{}", path.string(), verb, cause.message(),
                                   forbidden ? ". Choose another place; --data-dir moves the game's own files" : ""));
}

void make_folder_for(const std::filesystem::path& path) {
  std::error_code cause;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), cause);
  if (cause) fail_to("write", path, cause);
}

}  // namespace

std::string read_file(const std::filesystem::path& path, SizeLimit limit) {
  const auto check_size = [&](std::uintmax_t size) {
    if (size <= limit.bytes) return;
    throw sim::DataError(
        fmt::format("{}: larger than the limit of {} MiB{}", path.string(), limit.bytes / mebibyte, limit.reason));
  };
  std::error_code unknown_size;
  const std::uintmax_t size = std::filesystem::file_size(path, unknown_size);
  if (!unknown_size) check_size(size);

  std::ifstream stream(path, std::ios::binary);
  if (!stream) fail_to("read", path);
  // In blocks, since a pipe has no size.
  std::string bytes;
  std::array<char, 65'536> block{};
  while (stream) {
    stream.read(block.data(), block.size());
    if (stream.bad()) fail_to("read", path);
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    check_size(bytes.size());
  }
  return bytes;
}

void write_file_atomically(const std::filesystem::path& path, std::string_view bytes, Readers readers) {
  make_folder_for(path);
  std::filesystem::path draft = path;
  draft += fmt::format(".{:08x}.part", std::random_device{}());

  std::error_code cause;
  if (const DurableFile file(draft, DurableFile::Opening::fresh, readers); !file.is_open() || !file.write(bytes))
    cause = {errno, std::generic_category()};
  if (!cause) std::filesystem::rename(draft, path, cause);
  if (!cause) return sync_folder_of(path);

  std::error_code ignored;
  std::filesystem::remove(draft, ignored);
  fail_to("write", path, cause);
}

GrowingFile::GrowingFile(std::filesystem::path path) : path_(std::move(path)) {
  make_folder_for(path_);
  stream_.open(path_, std::ios::binary);
  if (!stream_) fail_to("write", path_);
}

void GrowingFile::append(std::string_view bytes) {
  if (!(stream_ << bytes << std::flush)) fail_to("write", path_);
}

}  // namespace muster::app
