#include "net/protocol/discovery.hpp"

#include <map>

#include "net/protocol/packing.hpp"
#include "net/protocol/plain_text.hpp"

namespace muster::net {
namespace {

constexpr std::string_view discovery_magic = "MUSTER";
constexpr std::size_t max_advertised_version_bytes = 2 * max_name_bytes;

/// For a room of one. The peers of a fuller one take turns, more or less.
constexpr Duration announce_interval = std::chrono::milliseconds(400);
constexpr u8 max_announcers_sharing = 3;
/// At each door. It is enough for a hall of people who all open the list at once.
constexpr u32 max_answers_a_second = 400;

constexpr Duration sighting_lifetime = std::chrono::seconds(4);
constexpr Duration retest_interval = std::chrono::seconds(1);
/// A room is blocked once this many tests, over this long, have had no answer.
constexpr u32 tests_before_blocked = 3;
constexpr Duration wait_before_blocked = std::chrono::milliseconds(700);
/// So that one computer cannot crowd out the rest.
constexpr std::size_t max_sightings_of_a_host = 64;

enum class DiscoveryKind : u8 { query = '?', advert = '!', advert_from_own_port = '=' };

struct AdvertHead {
  Advert advert;
  u16 port = 0;

  static auto fields(auto& m) {
    return std::tie(m.advert.room, m.port, m.advert.peer, m.advert.version, m.advert.name);
  }
};

Advert made_plain(Advert advert) {
  advert.version = plain_text(advert.version, max_advertised_version_bytes);
  advert.name = plain_text(advert.name, max_name_bytes);
  advert.details.map = plain_text(advert.details.map, max_name_bytes);
  return advert;
}

Bytes discovery_packet(DiscoveryKind kind, const std::optional<AdvertHead>& head) {
  Bytes bytes;
  bytes.reserve(discovery_packet_bytes);
  bytes.append_range(discovery_magic);
  bytes.push_back(std::to_underlying(kind));
  if (head) {
    pack_into(*head, bytes);
    pack_into(head->advert.details, bytes);
  }
  bytes.resize(discovery_packet_bytes);
  return bytes;
}

bool is_of_kind(std::span<const u8> bytes, DiscoveryKind kind) {
  return is_discovery_packet(bytes) && bytes[discovery_magic.size()] == std::to_underlying(kind);
}

std::optional<AdvertHead> read_advert(std::span<const u8> bytes) {
  bytes = bytes.subspan(discovery_magic.size() + 1);
  auto head = unpack_front<AdvertHead>(bytes);
  if (!head || head->port == 0) return std::nullopt;
  head->advert.details = unpack_front<Advert::Details>(bytes).value_or(Advert::Details{});
  return AdvertHead{made_plain(std::move(head->advert)), head->port};
}

}  // namespace

int awkwardness(const Address& address) {
  const auto& ip = address.ip;
  if (ip == Address::ipv4(ip[12], ip[13], ip[14], ip[15], 0).ip) return address.is_loopback() ? 1 : 0;
  return address.scope == 0 ? 2 : 3;
}

Bytes discovery_query() { return discovery_packet(DiscoveryKind::query, std::nullopt); }

bool is_discovery_packet(std::span<const u8> bytes) {
  return bytes.size() == discovery_packet_bytes &&
         std::ranges::equal(bytes.first(discovery_magic.size()), discovery_magic);
}

void Advertiser::advertise(std::optional<Advert> advert) { advert_ = std::move(advert); }

std::optional<Bytes> Advertiser::announcement(Time now) {
  if (!advert_ || now < next_announcement_) return std::nullopt;
  next_announcement_ = now + announce_interval * std::clamp<u8>(advert_->details.players, 1, max_announcers_sharing);
  return discovery_packet(DiscoveryKind::advert, AdvertHead{made_plain(*advert_), port_});
}

std::optional<Packet> Advertiser::answer(const Packet& query, Door door, Time now) {
  if (!advert_ || !is_of_kind(query.bytes, DiscoveryKind::query)) return std::nullopt;
  if (now >= next_allowance_) {
    allowance_.fill(max_answers_a_second);
    next_allowance_ = now + std::chrono::seconds(1);
  }
  u32& allowance = allowance_[std::to_underlying(door)];
  if (allowance == 0) return std::nullopt;
  --allowance;
  const DiscoveryKind kind = door == Door::own_port ? DiscoveryKind::advert_from_own_port : DiscoveryKind::advert;
  return Packet{query.remote, discovery_packet(kind, AdvertHead{made_plain(*advert_), port_})};
}

std::optional<Packet> Directory::receive(const Packet& packet, Time now) {
  const bool reached = is_of_kind(packet.bytes, DiscoveryKind::advert_from_own_port);
  if (!reached && !is_of_kind(packet.bytes, DiscoveryKind::advert)) return std::nullopt;
  std::optional<AdvertHead> head = read_advert(packet.bytes);
  if (!head) return std::nullopt;
  // Behind a forwarded port, a peer does not know the number that reaches it.
  Address address = packet.remote;
  if (!reached) address.port = head->port;
  Sighting* const sighting = sighting_at(address, now);
  if (sighting == nullptr) return std::nullopt;

  sighting->advert = std::move(head->advert);
  sighting->last_heard = now;
  if (reached) {
    sighting->last_reached = now;
    sighting->unanswered = 0;
  }
  if (now < sighting->last_reached + retest_interval) return std::nullopt;
  ++sighting->unanswered;
  return Packet{address, discovery_query()};
}

Directory::Sighting* Directory::sighting_at(const Address& address, Time now) {
  std::erase_if(sightings_, [&](const Sighting& old) { return now >= old.last_heard + sighting_lifetime; });
  if (const auto known = std::ranges::find(sightings_, address, &Sighting::address); known != sightings_.end()) {
    return &*known;
  }
  const auto of_host = std::ranges::count(sightings_, address.ip, [](const Sighting& old) { return old.address.ip; });
  if (std::cmp_greater_equal(of_host, max_sightings_of_a_host)) return nullptr;
  if (sightings_.size() == max_sightings) {
    sightings_.erase(std::ranges::min_element(
        sightings_, {}, [](const Sighting& old) { return std::pair(old.last_reached, old.last_heard); }));
  }
  return &sightings_.emplace_back(Sighting{.address = address, .first_heard = now});
}

std::vector<Listing> Directory::listings(Time now) const {
  const auto is_reached = [&](const Sighting* sighting) { return now < sighting->last_reached + sighting_lifetime; };
  std::map<RoomId, std::vector<const Sighting*>> rooms;
  for (const Sighting& sighting : sightings_) {
    if (now < sighting.last_heard + sighting_lifetime) rooms[sighting.advert.room].push_back(&sighting);
  }
  std::vector<Listing> listings;
  for (auto& [room, seen] : rooms) {
    std::ranges::sort(seen, {}, [&](const Sighting* sighting) {
      return std::tuple(!is_reached(sighting), sighting->advert.peer, awkwardness(sighting->address),
                        sighting->address);
    });
    Listing& listing = listings.emplace_back(Listing{seen.front()->advert});
    for (const Sighting* sighting : seen) {
      listing.addresses.push_back(sighting->address);
      if (sighting->unanswered >= tests_before_blocked && now >= sighting->first_heard + wait_before_blocked) {
        listing.reach = Reach::blocked;
      }
    }
    if (is_reached(seen.front())) listing.reach = Reach::open;
  }
  std::ranges::stable_sort(listings, {}, [](const Listing& listing) { return std::string_view(listing.advert.name); });
  return listings;
}

}  // namespace muster::net
