#include "app/match/keys.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <map>

#include "app/files/durable_file.hpp"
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
      fmt::format("{}: cannot keep a key there: {}. Choose a folder that you can write to with --data-dir",
                  key.string(), std::generic_category().message(error)));
}

/// Gives nothing if another holds the lock.
std::unique_ptr<DurableFile> lock_key(const std::filesystem::path& key) {
  auto file = std::make_unique<DurableFile>(key, DurableFile::Opening::locked, Readers::owner);
  if (file->is_open()) return file;
  if (errno != EBUSY) fail_to_keep(key, errno);
  return nullptr;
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
  std::error_code cause;
  create_directories(data_dir / "keys", cause);
  if (cause) fail_to_keep(data_dir / "keys", cause.value());
  permissions(data_dir / "keys", std::filesystem::perms::owner_all, cause);

  std::vector<std::filesystem::path> candidates = remembering_keys(data_dir);
  for (int number = 0; number < max_keys; ++number) candidates.push_back(key_file(data_dir, number));
  for (auto candidate = candidates.begin(); !lock_; ++candidate) {
    if (candidate == candidates.end()) fail_to_keep(file_, EBUSY);
    file_ = *candidate;
    lock_ = lock_key(file_);
  }
  if (lock_->read(secret_)) return;

  // In place, since the lock is on this file. One that a crash cuts short is made again here.
  secret_ = net::random_secret();
  remember({});
  if (!lock_->write(as_text(secret_))) fail_to_keep(file_, errno);
}

PlayerKey::~PlayerKey() = default;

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
    if (lock_key(key)) return net::recollect(read_memory(key));
  }
  return std::nullopt;
} catch (const sim::DataError&) {
  return std::nullopt;
}

}  // namespace muster::app
