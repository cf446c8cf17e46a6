#include "app/files/durable_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#ifdef _WIN32
#include <share.h>
#endif

namespace muster::app {
namespace {

#ifdef _WIN32
int open_descriptor(const std::filesystem::path& path, bool locked, Readers /*readers*/) {
  const int flags = O_RDWR | O_CREAT | O_BINARY | O_NOINHERIT | (locked ? 0 : O_EXCL);
  const int descriptor = _wsopen(path.c_str(), flags, _SH_DENYRW, S_IREAD | S_IWRITE);
  constexpr unsigned long sharing_violation = 32;
  if (descriptor < 0 && _doserrno == sharing_violation) errno = EBUSY;
  return descriptor;
}

int fsync(int descriptor) { return _commit(descriptor); }
#else
int open_descriptor(const std::filesystem::path& path, bool locked, Readers readers) {
  const int flags = O_RDWR | O_CREAT | O_CLOEXEC | (locked ? 0 : O_EXCL);
  const int descriptor = ::open(path.c_str(), flags, readers == Readers::owner ? 0600 : 0666);
  if (descriptor < 0 || !locked || ::flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  ::close(descriptor);
  errno = EBUSY;
  return -1;
}
#endif

}  // namespace

DurableFile::DurableFile(const std::filesystem::path& path, Opening opening, Readers readers)
    : descriptor_(open_descriptor(path, opening == Opening::locked, readers)) {}

DurableFile::~DurableFile() {
  if (is_open()) ::close(descriptor_);
}

bool DurableFile::read(std::span<std::uint8_t> bytes) const {
  return ::read(descriptor_, bytes.data(), static_cast<unsigned>(bytes.size())) == std::ssize(bytes);
}

bool DurableFile::write(std::string_view bytes) const {
  if (::lseek(descriptor_, 0, SEEK_SET) != 0) return false;
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), static_cast<unsigned>(std::min(bytes.size(), mebibyte)));
    if (written < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return fsync(descriptor_) == 0;
}

void sync_folder_of(const std::filesystem::path& path) {
  const int folder = ::open((path.parent_path() / ".").string().c_str(), O_RDONLY);
  if (folder < 0) return;
  fsync(folder);
  ::close(folder);
}

}  // namespace muster::app
