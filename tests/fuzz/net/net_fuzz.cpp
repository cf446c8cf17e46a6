// libFuzzer's way into all that reads another computer's bytes. An input's first byte chooses the target.

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "net/protocol/discovery.hpp"
#include "net/protocol/resident.hpp"
#include "net/soak/trials.hpp"
#include "tests/net/impostor.hpp"

namespace muster::net::fuzz {
namespace {

using std::chrono::milliseconds;

enum class Target : u8 { stray, discovery, member, items, transfer };
constexpr u8 target_count = 5;
constexpr std::size_t packets_so_far = 64;

/// Two players and an observer, a moment after they have met. It is the same every time.
struct SmallRoom : TinyRoom {
  SmallRoom() : TinyRoom(trials::clean_lan, 1) {}

  void open() {
    add({.orders_a_second = 20});
    add({.orders_a_second = 20});
    add({.plays = false});
    lan.run_until([this] { return is_settled(); }, std::chrono::seconds(5));
  }

  void go_on() {
    lan.run_for(milliseconds(150));
    for (const Computer& each : lan.computers) {
      if (each.session) lan.report(each);
    }
  }
};

void feed_stray(std::span<const u8> bytes) {
  recollect(bytes);
  const Identity identity{.version = "1", .cryptography = &stand_in_cryptography()};
  const Packet packet{Address::ipv4(10, 0, 0, 9, 9), {bytes.begin(), bytes.end()}};
  for (const bool founds : {true, false}) {
    Session session =
        founds ? Session::found(identity, milliseconds(500), {}) : Session::join(identity, {packet.remote}, {});
    session.receive(packet, {});
    session.advance({});
  }
}

void feed_discovery(std::span<const u8> bytes) {
  const Packet packet{Address::ipv4(10, 0, 0, 9, 9), {bytes.begin(), bytes.end()}};
  Directory directory;
  directory.receive(packet, {});
  directory.listings({});
  Advertiser advertiser(1);
  advertiser.advertise(Advert{});
  advertiser.answer(packet, Advertiser::Door::own_port, {});
}

/// As a player with a place in the room, who can encrypt anything and sign in its own name.
void feed_as_member(std::span<const u8> bytes) {
  SmallRoom room;
  room.open();
  test::Impostor member(room.computer(1));
  member.outrun(room.computer(0), packets_so_far);
  SimulatedLan::crash(room.computer(1));
  const RoomId id = room.lan.report(room.computer(0)).room;
  while (std::expected<wire::Sealed, Unreadable> message = unpack_front<wire::Sealed>(bytes)) {
    if (auto* votes = std::get_if<wire::Votes>(&*message)) {
      for (wire::SignedVote& vote : votes->votes) vote = member.keyring.sign_vote(id, vote.vote);
    }
    for (const std::size_t receiver : {0, 2}) member.say(room.computer(receiver), *message, room.lan.now());
    room.lan.run_for(milliseconds(5));
  }
  room.go_on();
}

/// As the contents of letters, cut in two.
void feed_items(std::span<const u8> bytes) {
  const Keyring author({.cryptography = &stand_in_cryptography()}, 0);
  Ledger ledger(Ledger::found(1, milliseconds(500), author.credentials(), ""), stand_in_cryptography());
  const std::size_t half = bytes.size() / 2;
  for (const wire::Letter& letter :
       {author.sign_letter(0, 0, bytes.first(half)), author.sign_letter(0, half, bytes.subspan(half))}) {
    wire::Deeds deeds{{letter}};
    ledger.apply(deeds);
    ledger.sending(0);
  }
  if (!Ledger::is_sound({ledger.state()})) std::abort();
}

/// As a snapshot, and then the chronicle that follows it.
void feed_transfer(std::span<const u8> bytes) {
  std::expected<Snapshot, Unreadable> snapshot = unpack_front<Snapshot>(bytes);
  if (!snapshot || !Ledger::is_sound(*snapshot)) return;
  std::array<std::optional<Member>, max_peers>& members = snapshot->room.members;
  if (!members[0] || !members[1] || snapshot->room.active[1]) return;
  const Identity identity{.entropy = {1}, .cryptography = &stand_in_cryptography()};
  const Keyring keyring(identity, 0);
  members[1]->credentials = keyring.credentials();
  const PublicKey door = members[0]->credentials.exchange_key;
  const wire::Slice chronicle{wire::chronicle, snapshot->chronicle_offset, {bytes.begin(), bytes.end()}};

  Channels channels(keyring);
  Memory memory;
  Resident resident({identity, keyring, channels, memory}, {std::move(*snapshot), 1, {}, 0}, {}, {}, {});
  resident.receive({door, wire::Slices{~Epoch{0}, {chronicle}}}, {}, {});
  for (Time now; now < Time{milliseconds(200)} && !resident.end(); now += milliseconds(20)) {
    resident.advance(now);
    resident.report(now);
    resident.take_event();
    resident.finish_step(1);
  }
}

/// Real packets to start from. The stand-in leaves them readable.
void write_seeds(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  int count = 0;
  const auto write = [&](Target target, std::span<const u8> bytes) {
    std::ofstream file(folder / std::to_string(count++), std::ios::binary);
    file.put(static_cast<char>(target));
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  };
  SmallRoom room;
  Bytes said;
  std::map<u64, ByteLog> snapshots;
  room.lan.tap = [&](const SimulatedLan::Computer& sender, const Packet& packet) {
    if (!Channels::is_sealed(packet.bytes)) return write(Target::stray, packet.bytes);
    const std::span<const u8> plain =
        std::span(packet.bytes)
            .subspan(wire::sealed_header_bytes)
            .first(packet.bytes.size() - wire::sealed_header_bytes - Cryptography::tag_bytes);
    if (sender.index == 1) said.append_range(plain);
    const wire::Sealed message = *unpack<wire::Sealed>(plain);
    if (const auto* letter = std::get_if<wire::Letter>(&message)) write(Target::items, letter->bytes);
    if (const auto* part = std::get_if<wire::SnapshotPart>(&message)) {
      snapshots[part->challenge].receive(part->offset, part->bytes);
      std::span<const u8> rest = snapshots[part->challenge].bytes(0);
      const std::expected<Snapshot, Unreadable> snapshot = unpack_front<Snapshot>(rest);
      if (!snapshot) return;
      Bytes transfer = pack(*snapshot);
      pack_into(wire::Record{wire::Deeds{{}, {{{1, 1}}}}}, transfer);
      pack_into(wire::Record{wire::Proposal{.active = 0b11}}, transfer);
      write(Target::transfer, transfer);
    }
  };
  room.open();
  said.clear();
  room.lan.run_for(milliseconds(100));
  write(Target::member, said);
  room.computer(1).session->quit();
  room.lan.run_for(milliseconds(100));
  write(Target::member, said);
  write(
      Target::items,
      pack(wire::Item{wire::Admit{Keyring({.key = {1}, .cryptography = &stand_in_cryptography()}, 1).credentials()}}));
  Advertiser advertiser(1);
  advertiser.advertise(Advert{1, 0, "1", "Den", {"map"}});
  write(Target::discovery, *advertiser.announcement({}));
  write(Target::discovery, discovery_query());
}

}  // namespace
}  // namespace muster::net::fuzz

/// The last argument is the corpus.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::filesystem::path corpus = (*arguments)[*count - 1];
  if (*count > 1 && !std::filesystem::exists(corpus)) muster::net::fuzz::write_seeds(corpus);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace fuzz = muster::net::fuzz;
  if (size == 0) return 0;
  const std::span<const std::uint8_t> bytes(data + 1, size - 1);
  switch (fuzz::Target{static_cast<std::uint8_t>(data[0] % fuzz::target_count)}) {
    case fuzz::Target::stray: fuzz::feed_stray(bytes); break;
    case fuzz::Target::discovery: fuzz::feed_discovery(bytes); break;
    case fuzz::Target::member: fuzz::feed_as_member(bytes); break;
    case fuzz::Target::items: fuzz::feed_items(bytes); break;
    case fuzz::Target::transfer: fuzz::feed_transfer(bytes); break;
  }
  return 0;
}
