#pragma once

#include <memory>

#include "net/protocol/discovery.hpp"
#include "net/transport/udp_socket.hpp"

namespace muster::net {

/// Makes a room known on the LAN, from a thread of its own. Any thread may call it.
class Beacon {
 public:
  /// `socket` is the session's, and from now on answers queries too; no other thread may be using it yet. Either may
  /// outlive the other. Throws `NetworkError`.
  explicit Beacon(UdpSocket& socket);
  ~Beacon();

  /// Cheap enough to call every step. It is silent at first, and without an advert.
  void advertise(std::optional<Advert> advert);
  /// This computer does not hear its own broadcasts, so others will have to type an address.
  bool broadcast_blocked() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Looks for rooms on every interface, or on `network_interface` alone if that is not empty. It has no thread.
class Browser {
 public:
  /// Throws `NetworkError`.
  explicit Browser(const std::string& network_interface);
  ~Browser();

  /// From now on also asks these directly, in place of the last ones, which finds rooms that no broadcast reaches.
  void ask(std::vector<Address> addresses);
  /// Never blocks. Call it several times a second.
  std::vector<Listing> look();
  /// Looks long enough to hear every room, which is under two seconds, and while there is none for up to `patience`.
  std::vector<Listing> search(Duration patience = {});
  /// This computer does not hear its own broadcasts, so it may miss those of rooms.
  bool broadcast_blocked() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace muster::net
