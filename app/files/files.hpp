#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>

namespace muster::app {

// Everything here throws `sim::DataError`, with the file's name and the cause.

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

struct SizeLimit {
  std::size_t bytes = 16 * mebibyte;
  /// Follows the limit in the message that refuses a larger file.
  std::string_view reason;
};

std::string read_file(const std::filesystem::path& path, SizeLimit limit = {});

enum class Readers : std::uint8_t { anyone, owner };

/// Whenever the program is killed, the power fails or the disk fills, the old file or the new one survives; once it
/// has returned, the new one. Makes missing folders.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes,
                           Readers readers = Readers::anyone);

/// A file that is written as it grows. Makes missing folders.
class GrowingFile {
 public:
  explicit GrowingFile(std::filesystem::path path);

  /// Hands `bytes` to the system, so that they survive the program.
  void append(std::string_view bytes);

 private:
  std::filesystem::path path_;
  std::ofstream stream_;
};

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline std::span<const std::uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace muster::app
