#include "net/protocol/ledger.hpp"
#include "net/protocol/turn_log.hpp"
#include "tests/net/impostor.hpp"
#include "tests/net/rooms.hpp"

namespace muster::net::test {
namespace {

TEST(Packing, AValueUnpacksToItselfAndNoPartOfItDoes) {
  const wire::Vote vote{3, 2, 70'000, 40, wire::Acceptance{40, {9, 0b101}}, 9, wire::Intent::quit, PeerSet{}.set(32)};
  Bytes bytes = pack(vote);
  EXPECT_EQ(unpack<wire::Vote>(bytes), vote);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    std::span<const u8> part(bytes.data(), size);
    EXPECT_EQ(unpack_front<wire::Vote>(part).error(), Unreadable::incomplete);
  }
  bytes.push_back(0);
  EXPECT_FALSE(unpack<wire::Vote>(bytes));
}

TEST(Packing, RefusesWhatIsOutOfRangeOrClaimsToBeHuge) {
  EXPECT_FALSE(unpack<u8>(pack(u32{256})));
  EXPECT_FALSE(unpack<bool>(pack(u32{2})));
  EXPECT_FALSE(unpack<PeerSet>(pack(u64{1} << max_peers)));
  EXPECT_FALSE(unpack<std::vector<u32>>(pack(u32{4'000'000'000})));
  EXPECT_FALSE(unpack<Bytes>(Bytes{0xdd, 0xff, 0xff, 0xff, 0xff}));
  EXPECT_FALSE(unpack<Bytes>(Bytes{0x91, 0xc6, 0xff, 0xff, 0xff, 0xff}));
  EXPECT_FALSE(unpack<u32>(Bytes{0x91, 0x91, 0x01}));
}

TEST(Wire, TheVersionExchangeNeverChanges) {
  EXPECT_EQ(pack(wire::Open{wire::Knock{5, "v", {0}}}), (Bytes{0x94, 0, 5, 0xc4, 1, 'v', 0xc4, 1, 0}));
  EXPECT_EQ(pack(wire::Open{wire::Refusal{5, "v"}}), (Bytes{0x93, 1, 5, 0xc4, 1, 'v'}));
}

TEST(ByteLog, TakesSlicesInAnyOrder) {
  Bytes whole(5000);
  std::mt19937_64 random(1);
  for (u8& byte : whole) byte = static_cast<u8>(random());
  ByteLog log;
  while (log.size() < whole.size()) {
    const std::size_t offset = random() % whole.size() / 10 * 10;
    log.receive(offset, std::span(whole).subspan(offset, std::min<std::size_t>(random() % 300, whole.size() - offset)));
  }
  EXPECT_TRUE(std::ranges::equal(log.bytes(0), whole));
}

TEST(TurnLog, BreaksRatherThanGrowWithoutBound) {
  TurnLog without_checksums(0, 0);
  for (Tick turn = 0; turn < 2 * max_lead; ++turn) without_checksums.append({});
  EXPECT_TRUE(without_checksums.broken());
  EXPECT_EQ(without_checksums.last_turn(), max_lead);

  TurnLog endless(0, 0);
  endless.receive(0, Bytes{0x91, 0xc6, 0x7f, 0, 0, 0});
  while (!endless.broken() && endless.bytes().size() < 1'000'000) endless.receive(endless.bytes().size(), Bytes(1000));
  EXPECT_TRUE(endless.broken());
}

TEST(Trust, NamesOrdersAndStatesCannotBeReadOnTheWire) {
  const auto leaks = [](const Cryptography& cryptography) {
    TestRoom room(0, clean_lan, 1, cryptography);
    bool seen = false;
    room.lan.tap = [&](const auto& /*sender*/, const Packet& packet) {
      seen = seen || !std::ranges::search(packet.bytes, std::string_view("Peer ")).empty();
    };
    EXPECT_TRUE(room.fill(3) && room.goes_on());
    return seen;
  };
  EXPECT_TRUE(leaks(stand_in_cryptography()));
  EXPECT_FALSE(leaks(real_cryptography()));
}

TEST(Trust, ReplayedDamagedAndOversizedPacketsChangeNothing) {
  TestRoom room(0, clean_lan, 1, real_cryptography());
  std::vector<Packet> recorded;
  room.lan.tap = [&](const auto& /*sender*/, const Packet& packet) { recorded.push_back(packet); };
  ASSERT_TRUE(room.fill(4) && room.goes_on());
  room.lan.tap = {};
  room.crash(3);
  std::mt19937_64 random(1);
  for (int round = 0; round < 200; ++round) {
    for (int count = 0; count < 20; ++count) {
      Packet packet = recorded[random() % recorded.size()];
      if (count % 4 == 1) packet.bytes[random() % packet.bytes.size()] ^= static_cast<u8>(1 + random() % 255);
      if (count % 4 == 2) packet.bytes.resize(random() % (2 * max_packet_bytes));
      room.lan.network.send(count % 2 == 0 ? room.computer(3).address : Address::ipv4(10, 0, 0, 99, 1), packet,
                            room.lan.now());
    }
    room.lan.run_for(milliseconds(20));
  }
  // They neither keep the dead peer alive nor bring it back.
  EXPECT_EQ(room.departures(0).size(), 1);
  EXPECT_EQ(room.report(0).peers.size(), 3);
  EXPECT_TRUE(room.goes_on(seconds(3)));
}

TEST(Trust, APeerCannotForgeAnothersOrdersOrVotes) {
  TestRoom room(0, clean_lan, 1, real_cryptography());
  room.fill(3, {.orders_a_second = 0});
  TinyGame& victim = room.add({.plays = false, .orders_a_second = 0});
  ASSERT_TRUE(room.settles() && room.goes_on());
  Impostor forger(room.computer(2));
  forger.outrun(room.computer(0), 2000);

  // The victim has said one thing so far, which takes four bytes.
  Bytes order = pack(wire::Item{wire::Payload{4}});
  order.resize(order.size() + 4);
  forger.say(room.computer(0), forger.keyring.sign_letter(victim.self(), 4, order), room.lan.now());
  const wire::Vote quitting{
      .epoch = room.game(0).epoch(), .voter = room.game(1).self(), .sequence = 1, .intent = wire::Intent::quit};
  forger.say(room.computer(0), wire::Votes{{forger.keyring.sign_vote(room.report(0).room, quitting)}}, room.lan.now());
  ASSERT_TRUE(room.goes_on());
  EXPECT_THAT(room.game(0).record.orders_run, testing::IsEmpty());
  EXPECT_THAT(room.departures(0), testing::IsEmpty());

  // With the victim's own signature, the same letter from the same carrier counts.
  forger.say(room.computer(0), Impostor(room.computer(3)).keyring.sign_letter(victim.self(), 4, order), room.lan.now());
  ASSERT_TRUE(room.goes_on());
  EXPECT_EQ(room.game(0).record.orders_run.size(), 1);
}

TEST(Trust, TheLedgerIgnoresAForgedLetterInATurnAndARepeatedOne) {
  const Keyring author({.key = {1}, .entropy = {1}}, 0);
  const Keyring relay({.key = {2}, .entropy = {2}}, 0);
  Ledger ledger(Ledger::found(1, seconds(1), author.credentials(), ""), real_cryptography());
  const Bytes order = pack(wire::Item{wire::Payload{0}});
  const auto messages_from = [&](const Keyring& signer) {
    wire::Deeds deeds{{signer.sign_letter(0, 0, order)}};
    return ledger.apply(deeds).messages.size();
  };
  EXPECT_EQ(messages_from(relay), 0);
  EXPECT_EQ(messages_from(author), 1);
  EXPECT_EQ(messages_from(author), 0);
}

TEST(Trust, AFloodOfJoinsGetsNoMoreThanItSendsAndKeepsNobodyOut) {
  TestRoom room(2);
  Session& door = room.session(0);
  std::size_t sent = 0;
  std::size_t answered = 0;
  std::size_t welcomed = 0;
  const auto exchange = [&](const Address& from, const wire::Open& message) {
    const Bytes bytes = pack(message);
    door.receive({from, bytes}, room.lan.now());
    std::vector<Packet> answers = door.take_packets();
    sent += bytes.size();
    for (const Packet& answer : answers) answered += answer.bytes.size();
    return answers;
  };
  for (u32 stranger = 0; stranger < 5000; ++stranger) {
    const Address from = Address::ipv4(10, 1, 0, 99, static_cast<u16>(1 + stranger));
    EXPECT_THAT(exchange(from, wire::Knock{1, "1"}), testing::IsEmpty());
    const auto answers = exchange(from, wire::Knock{1, "1", Bytes(wire::Knock::padding_bytes)});
    const auto invitation = std::get<wire::Invitation>(*unpack<wire::Open>(answers.at(0).bytes));
    const Keyring keyring({.key = {9}, .cryptography = &stand_in_cryptography()}, stranger);
    const u64 proof = *Channels(keyring).add(invitation.exchange_key);
    EXPECT_THAT(exchange(from, wire::Application{1, invitation.cookie + 1, keyring.credentials(), proof}),
                testing::IsEmpty());
    welcomed += exchange(from, wire::Application{1, invitation.cookie, keyring.credentials(), proof}).size();
    if (stranger % 10 == 0) room.lan.run_for(milliseconds(2));
  }
  EXPECT_LT(answered, sent);
  EXPECT_THAT(welcomed, testing::AllOf(testing::Gt(100), testing::Lt(300)));
  EXPECT_EQ(room.report(0).peers.size(), 2);
  room.add();
  EXPECT_TRUE(room.settles(seconds(1)));
}

}  // namespace
}  // namespace muster::net::test
