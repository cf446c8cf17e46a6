#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "app/files/files.hpp"

namespace muster::app {

/// What the standard streams lack: waiting for the disk, locks and private files. After a failure, `errno` says why.
class DurableFile {
 public:
  enum class Opening : std::uint8_t {
    fresh,   ///< it must not exist yet
    locked,  ///< made if it is missing; fails with `EBUSY` while another holds it, which ends with its process
  };

  /// On Windows a file has the readers of its folder, and a user's own folders are private.
  DurableFile(const std::filesystem::path& path, Opening opening, Readers readers);
  DurableFile(const DurableFile&) = delete;
  DurableFile& operator=(const DurableFile&) = delete;
  ~DurableFile();

  bool is_open() const { return descriptor_ >= 0; }
  /// Whether the file was long enough to fill them.
  bool read(std::span<std::uint8_t> bytes) const;
  /// From the start of the file. Returns once they are on the disk.
  bool write(std::string_view bytes) const;

 private:
  int descriptor_;
};

/// A file's name is on the disk only once its folder is. Not every system can be asked to.
void sync_folder_of(const std::filesystem::path& path);

}  // namespace muster::app
