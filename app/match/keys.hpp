#pragma once

#include <filesystem>
#include <memory>

#include "net/protocol/session.hpp"

namespace muster::app {

class DurableFile;

/// One of the keys in a data folder, with what its last session remembered. It is locked for as long as this lives,
/// so copies of the game that share the folder are different players.
class PlayerKey {
 public:
  /// Takes the first key that is not locked, preferring one with a room to go back to, or makes a new one. Throws
  /// `sim::DataError`.
  explicit PlayerKey(const std::filesystem::path& data_dir);
  PlayerKey(const PlayerKey&) = delete;
  PlayerKey& operator=(const PlayerKey&) = delete;
  ~PlayerKey();

  const net::Secret& secret() const { return secret_; }
  /// Empty if there is none.
  net::Bytes memory() const;
  /// It is on the disk when this returns. If it cannot be, the old one goes, since it would be a broken promise.
  void remember(const net::Bytes& memory) const;

 private:
  std::filesystem::path file_;
  std::unique_ptr<DurableFile> lock_;
  net::Secret secret_{};
};

/// The room that the next `PlayerKey` of this folder was in, when its program ended without leaving.
std::optional<net::Recollection> room_to_rejoin(const std::filesystem::path& data_dir);

}  // namespace muster::app
