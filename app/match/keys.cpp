#include "app/match/keys.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <map>

#include "app/files/files.hpp"
#include "sim/data/error.hpp"

namespace muster::app {
namespace {

constexpr int max_keys = 256;
/// A room that was last heard of this long ago has surely ended.
constexpr std::chrono::hours memory_life{12};

std::filesystem::path key_file(const std::filesystem::path& data_dir, int number) {
  return data_dir / "keys" / fmt::format("{}.key", number);
}

std::filesystem::path memory_file(std::filesystem::path key) { return key.replace_extension(".memory"); }

net::Bytes read_memory(const std::filesystem::path& key) {
  std::error_code missing;
  const auto written = last_write_time(memory_file(key), missing);
  if (missing || std::filesystem::file_time_type::clock::now() - written > memory_life) return {};
  try {
    const std::string bytes = read_file(memory_file(key), {net::max_state_bytes});
    return {bytes.begin(), bytes.end()};
  } catch (const sim::DataError&) {
    return {};
  }
}

[[noreturn]] void fail_to_keep(const std::filesystem::path& key, int error) {
  throw sim::DataError(
      fmt::format("{}: cannot keep a key there: {}", key.string(), std::generic_category().message(error)));
}

/// Gives a descriptor that holds the lock, or -1 if another does. The system frees it when a process ends.
int lock_key(const std::filesystem::path& key) {
  const int descriptor = ::open(key.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) fail_to_keep(key, errno);
  if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  ::close(descriptor);
  return -1;
}

/// Those with a room to go back to, the latest first.
std::vector<std::filesystem::path> remembering_keys(const std::filesystem::path& data_dir) {
  std::multimap<std::filesystem::file_time_type, std::filesystem::path, std::greater<>> by_time;
  std::error_code missing;
  for (int number = 0; number < max_keys && exists(key_file(data_dir, number), missing); ++number) {
    const std::filesystem::path key = key_file(data_dir, number);
    if (net::recollect(read_memory(key))) by_time.emplace(last_write_time(memory_file(key), missing), key);
  }
  std::vector<std::filesystem::path> keys;
  for (const auto& [time, key] : by_time) keys.push_back(key);
  return keys;
}

}  // namespace

PlayerKey::PlayerKey(const std::filesystem::path& data_dir) {
  std::error_code shows_later;
  create_directories(data_dir / "keys", shows_later);
  permissions(data_dir / "keys", std::filesystem::perms::owner_all, shows_later);

  std::vector<std::filesystem::path> candidates = remembering_keys(data_dir);
  for (int number = 0; number < max_keys; ++number) candidates.push_back(key_file(data_dir, number));
  for (auto candidate = candidates.begin(); descriptor_ < 0; ++candidate) {
    if (candidate == candidates.end()) fail_to_keep(file_, EBUSY);
    file_ = *candidate;
    descriptor_ = lock_key(file_);
  }
  if (::read(descriptor_, secret_.data(), secret_.size()) == std::ssize(secret_)) return;

  // In place, since the lock is on this file. One that a crash cuts short is made again here.
  secret_ = net::random_secret();
  remember({});
  if (::pwrite(descriptor_, secret_.data(), secret_.size(), 0) == std::ssize(secret_) && ::fsync(descriptor_) == 0)
    return;
  const int error = errno;
  ::close(descriptor_);
  fail_to_keep(file_, error);
}

PlayerKey::~PlayerKey() { ::close(descriptor_); }

net::Bytes PlayerKey::memory() const { return read_memory(file_); }

void PlayerKey::remember(const net::Bytes& memory) const {
  const auto forget = [&] {
    std::error_code missing;
    std::filesystem::remove(memory_file(file_), missing);
  };
  try {
    memory.empty() ? forget() : write_file_atomically(memory_file(file_), as_text(memory), Readers::owner);
  } catch (const sim::DataError&) {
    forget();
  }
}

std::optional<net::Recollection> room_to_rejoin(const std::filesystem::path& data_dir) try {
  for (const std::filesystem::path& key : remembering_keys(data_dir)) {
    const int descriptor = lock_key(key);
    if (descriptor < 0) continue;
    ::close(descriptor);
    return net::recollect(read_memory(key));
  }
  return std::nullopt;
} catch (const sim::DataError&) {
  return std::nullopt;
}

}  // namespace muster::app
