#pragma once

#include <optional>
#include <span>
#include <string>
#include <tuple>

#include "net/protocol/types.hpp"

// Finding rooms. Every peer broadcasts its room's advert and answers queries, both at `discovery_port` and at its own
// port. An answer from the latter proves that no firewall is in the way.
//
// Every packet is `discovery_packet_bytes` long and causes at most one other, so none can be used to amplify traffic:
//
//   "MUSTER"  kind (1 byte)  [room, port, peer, version, name]  [details]  zeros
//
// A query has neither array. Only the details may ever change, so that every version lists every other.

namespace muster::net {

/// Shared by all copies of the program on a computer.
inline constexpr u16 discovery_port = 47099;
inline constexpr std::size_t discovery_packet_bytes = 256;

/// What a peer says of its room. Texts are made plain and cut to `max_name_bytes`, the version to twice that.
struct Advert {
  struct Details {
    std::string map;
    /// Seats that people hold.
    u8 players = 0;
    /// All seats, those of bots included.
    u8 seats = 0;
    /// Seats that a newcomer could take: empty ones in a lobby, those of bots in a running match.
    u8 free_seats = 0;
    u8 observers = 0;
    bool running = false;
    bool has_password = false;
    /// Of game time.
    u32 seconds_played = 0;

    static auto fields(auto& m) {
      return std::tie(m.map, m.players, m.seats, m.free_seats, m.observers, m.running, m.has_password,
                      m.seconds_played);
    }
    friend bool operator==(const Details&, const Details&) = default;
  };

  RoomId room = 0;
  /// Who speaks. The lowest peer's addresses are listed first.
  PeerId peer = 0;
  std::string version;
  std::string name;
  /// Left empty in a listing if another version's cannot be read.
  Details details;

  friend bool operator==(const Advert&, const Advert&) = default;
};

enum class Reach : u8 {
  unknown,
  open,
  blocked,  ///< it is heard, but none of its peers answers at its port
};

struct Listing {
  Advert advert;
  /// Of all its peers, the best first. Never empty.
  std::vector<Address> addresses;
  Reach reach = Reach::unknown;
};

/// Orders addresses by how well they suit a person: IPv4, then loopback, IPv6, and link-local IPv6.
int awkwardness(const Address& address);

Bytes discovery_query();
bool is_discovery_packet(std::span<const u8> bytes);

/// The side of a peer that is in a room.
class Advertiser {
 public:
  /// Where a query came in.
  enum class Door : u8 { shared_port, own_port };

  /// `port` is that of the peer's session.
  explicit Advertiser(u16 port) : port_(port) {}

  /// Without an advert it is silent.
  void advertise(std::optional<Advert> advert);
  /// What to broadcast now, if anything.
  std::optional<Bytes> announcement(Time now);
  /// Takes any bytes. A flood is answered only in part.
  std::optional<Packet> answer(const Packet& query, Door door, Time now);

 private:
  u16 port_;
  std::optional<Advert> advert_;
  Time next_announcement_ = Time::min();
  Time next_allowance_ = Time::min();
  std::array<u32, 2> allowance_{};
};

/// The side of someone who looks for rooms. Its memory is fixed.
class Directory {
 public:
  static constexpr std::size_t max_sightings = 512;

  /// Takes any bytes, and may give a query to send, which tests the way to the peer that they came from.
  std::optional<Packet> receive(const Packet& packet, Time now);
  /// Each room once, by name. A room goes a few seconds after it was last heard.
  std::vector<Listing> listings(Time now) const;

 private:
  /// One peer at one address.
  struct Sighting {
    Address address;
    Advert advert;
    Time first_heard;
    Time last_heard;
    Time last_reached = Time::min();
    u32 unanswered = 0;
  };

  Sighting* sighting_at(const Address& address, Time now);

  std::vector<Sighting> sightings_;
};

}  // namespace muster::net
