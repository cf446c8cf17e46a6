#include "net/transport/discovery.hpp"

#include <gmock/gmock.h>

#include <random>

namespace muster::net {
namespace {

using std::chrono::milliseconds;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

constexpr Time discovery_start{std::chrono::hours(1)};
constexpr Address browser_address = Address::ipv4(10, 0, 0, 99, 50'000);

Advert advert_of(RoomId room, PeerId peer = 0) {
  return {room, peer, "1.0", "Ann", {.map = "Twin Fords", .players = 1, .seats = 4, .free_seats = 3}};
}

/// A peer on an imagined LAN.
struct Announcer {
  Announcer(Address own, const Advert& advert) : address(own), advertiser(own.port) { advertiser.advertise(advert); }

  Packet announcement(Time now) {
    return {{address.ip, discovery_port, address.scope}, advertiser.announcement(now).value()};
  }
  /// Lets `directory` hear it, and unless `firewalled` answers the test that follows.
  void show(Directory& directory, Time now, bool firewalled = false) {
    const std::optional<Packet> test = directory.receive(announcement(now), now);
    if (!test || firewalled) return;
    EXPECT_EQ(test->remote, address);
    const Packet answer = advertiser.answer({browser_address, test->bytes}, Advertiser::Door::own_port, now).value();
    EXPECT_FALSE(directory.receive({address, answer.bytes}, now));
  }

  Address address;
  Advertiser advertiser;
};

TEST(Discovery, ARoomIsListedOnceWithItsBestAddressFirstAndOutlivesItsFounder) {
  const Address link_local{{0xfe, 0x80, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, 47100, 2};
  Announcer founder(Address::ipv4(10, 0, 0, 7, 47100), advert_of(5));
  Announcer founder_by_ipv6(link_local, advert_of(5));
  Announcer guest(Address::ipv4(10, 0, 0, 2, 40'000), advert_of(5, 1));
  Directory directory;
  for (Announcer* peer : {&guest, &founder_by_ipv6, &founder}) peer->show(directory, discovery_start);
  const std::vector<Listing> listings = directory.listings(discovery_start);
  ASSERT_THAT(listings, SizeIs(1));
  EXPECT_EQ(listings[0].advert, advert_of(5));
  EXPECT_EQ(listings[0].reach, Reach::open);
  EXPECT_THAT(listings[0].addresses, ElementsAre(founder.address, link_local, guest.address));

  guest.show(directory, discovery_start + milliseconds(3000));
  EXPECT_THAT(directory.listings(discovery_start + milliseconds(5000)).at(0).addresses, ElementsAre(guest.address));
  EXPECT_THAT(directory.listings(discovery_start + milliseconds(8000)), IsEmpty());
}

TEST(Discovery, ARoomBehindAFirewallIsBlockedUntilOneOfItsPeersAnswers) {
  Announcer founder(Address::ipv4(10, 0, 0, 7, 47100), advert_of(5));
  Directory directory;
  Time now = discovery_start;
  for (const Reach reach : {Reach::unknown, Reach::unknown, Reach::blocked}) {
    founder.show(directory, now += milliseconds(400), true);
    EXPECT_EQ(directory.listings(now).at(0).reach, reach);
  }
  Announcer guest(Address::ipv4(10, 0, 0, 2, 40'000), advert_of(5, 1));
  guest.show(directory, now);
  EXPECT_EQ(directory.listings(now).at(0).reach, Reach::open);
  EXPECT_THAT(directory.listings(now).at(0).addresses, ElementsAre(guest.address, founder.address));
}

TEST(Discovery, TextsArePlainAndTheLongestAdvertFits) {
  Advert advert{
      ~RoomId{0}, 255, std::string(500, 'v'), "\x1b[2JЖанна\n\xff", {std::string(500, 'm'), 255, 255, 255, 255}};
  advert.details.seconds_played = ~u32{0};
  Directory directory;
  Announcer(Address::ipv4(10, 0, 0, 7, 65'535), advert).show(directory, discovery_start);
  EXPECT_EQ(directory.listings(discovery_start).at(0).advert.name, "[2JЖанна");

  advert.name.assign(500, 'n');
  Announcer(Address::ipv4(10, 0, 0, 7, 65'535), advert).show(directory, discovery_start);
  advert.version.resize(2 * max_name_bytes);
  advert.name.resize(max_name_bytes);
  advert.details.map.resize(max_name_bytes);
  EXPECT_EQ(directory.listings(discovery_start).at(0).advert, advert);
}

TEST(Discovery, AVersionWithOtherDetailsIsStillListed) {
  // Written out, since the layout must never change.
  Bytes bytes{'M', 'U', 'S', 'T', 'E',  'R', '!', 0x95, 9,   80,   0, 0xc4,
              3,   '7', '.', '0', 0xc4, 3,   'B', '\a', 'o', 0x91, 1};
  bytes.resize(discovery_packet_bytes);
  Directory directory;
  directory.receive({Address::ipv4(10, 0, 0, 7, discovery_port), bytes}, discovery_start);
  const Listing listing = directory.listings(discovery_start).at(0);
  EXPECT_EQ(listing.advert, (Advert{9, 0, "7.0", "Bo"}));
  EXPECT_THAT(listing.addresses, ElementsAre(Address::ipv4(10, 0, 0, 7, 80)));
}

TEST(Discovery, AnAnswerIsNoLongerThanItsQueryAndAFloodIsAnsweredInPart) {
  Announcer peer(Address::ipv4(10, 0, 0, 7, 47100), advert_of(5));
  const auto answer = [&](const Bytes& bytes, Advertiser::Door door = Advertiser::Door::shared_port) {
    return peer.advertiser.answer({browser_address, bytes}, door, discovery_start);
  };
  Bytes query = discovery_query();
  EXPECT_THAT(answer(query).value().bytes, SizeIs(query.size()));
  EXPECT_FALSE(answer(peer.announcement(discovery_start).bytes));
  EXPECT_FALSE(answer(Bytes(query.begin(), query.end() - 1)));
  int answered = 0;
  for (int count = 0; count < 2000; ++count) answered += answer(query) ? 1 : 0;
  EXPECT_LT(answered, 400);
  EXPECT_TRUE(answer(query, Advertiser::Door::own_port));
  peer.advertiser.advertise(std::nullopt);
  EXPECT_FALSE(answer(query, Advertiser::Door::own_port));
}

TEST(Discovery, AFloodOfFalseRoomsTakesFixedMemoryAndLeavesTheRealOne) {
  Directory directory;
  Announcer(Address::ipv4(10, 0, 0, 7, 47100), advert_of(1)).show(directory, discovery_start);
  for (u16 index = 0; index < 700; ++index) {
    const Address address = Address::ipv4(10, 1, 0, static_cast<u8>(index), static_cast<u16>(index + 1));
    Announcer(address, advert_of(index + 2U)).show(directory, discovery_start, true);
  }
  const std::vector<Listing> listings = directory.listings(discovery_start);
  EXPECT_THAT(listings, SizeIs(Directory::max_sightings));
  EXPECT_EQ(std::ranges::count(listings, Reach::open, &Listing::reach), 1);
}

TEST(Discovery, DamagedAdvertsNeverGiveControlCharacters) {
  const Packet sound = Announcer(Address::ipv4(10, 0, 0, 7, 47100), advert_of(1)).announcement(discovery_start);
  std::mt19937 random(1);
  int listed = 0;
  for (int round = 0; round < 3000; ++round) {
    Packet packet = sound;
    for (int count = 0; count < 2; ++count) packet.bytes[random() % 50] = static_cast<u8>(random());
    Directory directory;
    directory.receive(packet, discovery_start);
    for (const auto& [advert, addresses, reach] : directory.listings(discovery_start)) {
      ++listed;
      for (const u8 byte : advert.name + advert.version + advert.details.map) ASSERT_GE(byte, ' ');
    }
  }
  EXPECT_GT(listed, 500);
}

TEST(Discovery, ABrowserFindsABeaconOverLoopbackAndTheSessionSeesNoneOfIt) {
  UdpSocket socket(0, 1, "lo");
  Beacon beacon(socket);
  // Other tests may have rooms on loopback too.
  const RoomId room = socket.port();
  beacon.advertise(advert_of(room));
  Browser browser("lo");
  for (;; socket.wait(milliseconds(5))) {
    ASSERT_FALSE(socket.receive());
    const std::vector<Listing> listings = browser.look();
    const auto ours = std::ranges::find(listings, room, [](const Listing& listing) { return listing.advert.room; });
    if (ours == listings.end() || ours->reach != Reach::open) continue;
    EXPECT_EQ(to_string(ours->addresses.at(0)), "127.0.0.1:" + std::to_string(socket.port()));
    break;
  }
  EXPECT_FALSE(beacon.broadcast_blocked());
  EXPECT_THAT(own_addresses("lo", 5), testing::Contains(Address::ipv4(127, 0, 0, 1, 5)));
}

}  // namespace
}  // namespace muster::net
