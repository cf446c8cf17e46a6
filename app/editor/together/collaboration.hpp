#pragma once

#include <atomic>
#include <future>
#include <mutex>

#include "app/editor/together/collaborator.hpp"
#include "app/match/connection.hpp"

namespace muster::app::editor {

/// What its peers give as their version, which keeps the peers of matches and those of maps out of each other's rooms.
std::string editor_version_text();

struct CollaborationView {
  /// Its phase is `connecting`, `lobby` while this peer is in, or `closed`. It has no members.
  RoomView room;
  std::vector<Coauthor> authors;
  net::PeerId self = 0;
};

/// Gives a `Collaborator` a socket and a thread, so that a blocked window holds nobody up. Destroying it leaves the
/// room.
class Collaboration {
 public:
  /// A `Host` brings the `map`. Throws a `std::exception` that names the cause if the port cannot be opened.
  Collaboration(const Role& role, PeerOptions options, std::optional<sim::Map> map = std::nullopt);
  Collaboration(const Collaboration&) = delete;
  ~Collaboration();

  CollaborationView view();
  /// Once this peer is in. The first call after a `Join` has the map.
  RoomNews take_news();
  /// Sends what the document has to send, and gives it what has come.
  void exchange(Document& document, std::optional<Tile> cursor);

 private:
  void run();
  void follow_stream(net::SessionRunner& runner);
  void publish();
  void advertise(const net::Report& report);

  const PeerOptions options_;
  Connection connection_;
  Collaborator collaborator_;
  std::chrono::steady_clock::time_point next_advert_;
  std::atomic<bool> leaving_ = false;

  /// For the four below, which both threads use.
  std::mutex mutex_;
  CollaborationView view_;
  std::vector<RoomNews> news_;
  std::vector<Patch> outgoing_;
  std::optional<Tile> cursor_;

  std::future<void> thread_;
};

}  // namespace muster::app::editor
