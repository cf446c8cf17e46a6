#include "net/protocol/plain_text.hpp"
#include "tests/net/rooms.hpp"

namespace muster::net::test {
namespace {

TEST(Entry, ANewcomerGetsALargeStateUnderLossWithProgress) {
  TestRoom room(0, bad_link);
  room.fill(2, {.state_bytes = 1'000'000});
  const TinyGame& newcomer = room.add();
  ASSERT_TRUE(room.lan.run_until([&] { return room.report(2).loading.done > 300'000; }, seconds(30)));
  EXPECT_GT(room.report(2).loading.total, 1'000'000);
  EXPECT_EQ(newcomer.record.entries, 0);
  EXPECT_TRUE(room.settles());
  EXPECT_TRUE(room.goes_on());
}

TEST(Entry, AnotherPeerTakesOverIfTheSenderDiesAtAnyPart) {
  for (const u64 part : {0, 1, 100'000, 250'000}) {
    TestRoom room(0);
    room.fill(3, {.state_bytes = 400'000});
    room.add();
    ASSERT_TRUE(room.lan.run_until(
        [&] { return room.report(3).loading.done >= part && room.report(0).peers.size() == 4; }, seconds(5)));
    room.crash(0);
    EXPECT_TRUE(room.settles(room.drop_after + seconds(2))) << part;
  }
}

TEST(Entry, KeepsTryingForTenSeconds) {
  TestRoom room(1);
  room.computer(0).frozen = true;
  room.add();
  EXPECT_EQ(room.end_of(1, milliseconds(9900)), std::nullopt);
  EXPECT_EQ(room.end_of(1, milliseconds(300)), Closed::Cause::no_answer);

  room.add();
  room.lan.run_for(seconds(9));
  room.computer(0).frozen = false;
  EXPECT_TRUE(room.settles(seconds(1)));
}

TEST(Entry, AnotherVersionIsToldOurs) {
  TestRoom room(1);
  room.lan.add_computer().identity.version = "2";
  const TinyGame& game = room.start(room.computer(1), {}, {room.computer(0).address});
  EXPECT_EQ(room.end_of(1, seconds(1)), Closed::Cause::other_version);
  EXPECT_EQ(game.record.closed->version, "1");
}

TEST(Entry, EveryPeerAsksForThePasswordButOneThatComesBackNeedsNone) {
  TestRoom room(0, clean_lan, 1, real_cryptography());
  const auto start = [&](const std::string& password, std::size_t door) {
    TinyRoom::Computer& computer = room.lan.add_computer();
    computer.identity.password = password;
    room.start(computer, {}, {room.computer(door).address});
  };
  start("sesame", 0);
  start("sesame", 0);
  ASSERT_TRUE(room.settles());
  start("Sesame", 0);
  EXPECT_EQ(room.end_of(2, seconds(1)), Closed::Cause::wrong_password);
  start("", 1);
  EXPECT_EQ(room.end_of(3, seconds(1)), Closed::Cause::wrong_password);

  room.crash(0);
  room.computer(0).identity.password.clear();
  room.start(room.computer(0), {}, {});
  EXPECT_TRUE(room.settles());
}

TEST(Entry, ACrowdFillsTheRoomAndTheRestAreRefused) {
  TestRoom room(1);
  for (std::size_t guest = 0; guest < max_peers + 2; ++guest) room.add({.plays = false, .orders_a_second = 0});
  room.lan.run_for(seconds(2));
  EXPECT_EQ(room.report(0).peers.size(), max_peers);
  int refused = 0;
  for (std::size_t index = 0; index < room.lan.computers.size(); ++index) {
    refused += !room.runs(index) && room.game(index).record.closed->cause == Closed::Cause::full ? 1 : 0;
  }
  EXPECT_EQ(refused, 3);
}

TEST(Entry, ACopyOfALivePeersKeyAndMemoryIsRefused) {
  for (const bool plays : {true, false}) {
    TestRoom room(2, bad_link);
    room.add({.plays = plays});
    ASSERT_TRUE(room.settles());
    room.lan.add_computer().identity = room.computer(2).identity;
    room.start(room.computer(3), {}, {room.computer(0).address});
    EXPECT_EQ(room.end_of(3), Closed::Cause::key_in_use);
    EXPECT_THAT(room.departures(0), testing::IsEmpty());
  }
}

TEST(Entry, AKickedKeyStaysOutAndOnlyActivePeersKick) {
  TestRoom room(1);
  room.add(watcher);
  room.add(watcher);
  ASSERT_TRUE(room.settles());
  room.session(2).kick(room.game(1).self());
  EXPECT_EQ(room.end_of(1, seconds(1)), std::nullopt);
  room.session(0).kick(room.game(1).self());
  EXPECT_EQ(room.end_of(1, seconds(1)), Closed::Cause::kicked);
  room.start(room.computer(1), watcher, {room.computer(2).address});
  EXPECT_EQ(room.end_of(1, seconds(1)), Closed::Cause::kicked);
}

TEST(Entry, NamesArriveAsPlainText) {
  TestRoom room(1);
  room.lan.add_computer().identity.name = "Ива\nн\x1b " + std::string(500, 'x');
  room.start(room.computer(1), {}, {room.computer(0).address});
  ASSERT_TRUE(room.settles());
  EXPECT_EQ(room.view(0, 1).name, "Иван " + std::string(max_name_bytes - 9, 'x'));
}

TEST(Followers, AnotherFollowerBridgesACutToTheOnlyActivePeer) {
  for (const int ways : {1, 2, 3}) {
    TestRoom room(1);
    room.add(watcher);
    ASSERT_TRUE(room.settles());
    room.lan.add_computer();
    if ((ways & 1) != 0) room.cut(0, 2);
    if ((ways & 2) != 0) room.cut(2, 0);
    TinyGame& cut_off = room.start(room.computer(2), watcher, room.addresses());
    ASSERT_TRUE(room.settles());
    room.lan.run_for(seconds(10));
    EXPECT_GT(cut_off.record.latencies.size(), 15);

    // It is made active only with its bridge.
    cut_off.habits.plays = true;
    EXPECT_FALSE(room.settles(seconds(3)));
    EXPECT_TRUE(room.goes_on());
    room.game(1).habits.plays = true;
    EXPECT_TRUE(room.settles());
    EXPECT_TRUE(room.goes_on());
    EXPECT_THAT(room.departures(0), testing::IsEmpty());
  }
}

TEST(Followers, OneThatIsFrozenForAMinuteHasNoEffectAndComesBackByItself) {
  TestRoom room(3);
  const TinyGame& observer = room.add(watcher);
  room.game(2).habits.plays = false;
  ASSERT_TRUE(room.settles() && room.goes_on());
  room.computer(2).frozen = room.computer(3).frozen = true;
  room.game(0).record.stalled = {};
  const Tick before = room.game(0).tick();
  room.lan.run_for(seconds(60));
  EXPECT_EQ(room.game(0).record.stalled, Duration{});
  EXPECT_GE(room.game(0).tick() - before, 1799);
  room.computer(2).frozen = room.computer(3).frozen = false;
  EXPECT_TRUE(room.goes_on(seconds(4)));
  EXPECT_EQ(observer.record.entries, 2);
}

TEST(Followers, OneWhoseGameHangsHasNoEffectAndCatchesUp) {
  TestRoom room(2);
  TinyGame& observer = room.add(watcher);
  ASSERT_TRUE(room.settles() && room.goes_on());
  room.game(0).record.stalled = {};
  observer.habits.work = seconds(60);
  room.lan.run_for(seconds(1));
  observer.habits.work = {};
  EXPECT_TRUE(room.goes_on(seconds(61)));
  EXPECT_EQ(room.game(0).record.stalled, Duration{});
  EXPECT_EQ(observer.record.entries, 1);
}

TEST(Followers, SendLargeMessagesUnderLossWithProgress) {
  TestRoom room(2, bad_link);
  TinyGame& observer = room.add({.plays = false, .orders_a_second = 0});
  ASSERT_TRUE(room.settles());
  observer.order(room.session(2), 300'000, room.lan.now());
  ASSERT_TRUE(room.lan.run_until([&] { return room.view(1, 2).sending.has_value(); }, seconds(5)));
  EXPECT_EQ(room.view(1, 2).sending->total, 300'000);
  EXPECT_TRUE(room.lan.run_until([&] { return !observer.has_pending_orders(); }, seconds(30)));
}

TEST(Followers, CanAskForAFreshState) {
  TestRoom room(2);
  const TinyGame& observer = room.add(watcher);
  ASSERT_TRUE(room.settles());
  room.session(2).reload();
  EXPECT_TRUE(room.lan.run_until([&] { return observer.record.entries == 2; }, seconds(1)));
}

TEST(Followers, GetTheLastStepsWhenTheRoomEndsAndGiveUpWhenItVanishes) {
  TestRoom room(2);
  room.add(watcher);
  ASSERT_TRUE(room.settles() && room.goes_on());
  room.session(0).quit();
  room.session(1).quit();
  EXPECT_EQ(room.end_of(2, seconds(1)), Closed::Cause::room_ended);
  EXPECT_GE(room.game(2).tick(), room.game(0).tick());

  TestRoom other(1);
  other.add(watcher);
  ASSERT_TRUE(other.settles());
  other.crash(0);
  EXPECT_EQ(other.end_of(1, seconds(10)), Closed::Cause::no_answer);
}

TEST(PlainText, KeepsWhatIsPrintableAndCutsAfterAWholeCharacter) {
  EXPECT_EQ(plain_text("Łucja Иван 李 🙂 {}%s", 40), "Łucja Иван 李 🙂 {}%s");
  EXPECT_EQ(plain_text("a\n\tb\x7f\xc2\x9b", 40), "ab");
  EXPECT_EQ(plain_text("李李", 5), "李");
  const std::string right_to_left_override{'\xe2', '\x80', '\xae'};
  EXPECT_EQ(plain_text("a" + right_to_left_override, 40), "a");
  for (const char* invalid : {"\x80", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe6\x9d", "\xff"}) {
    EXPECT_EQ(plain_text(std::string("x") + invalid + "y" + invalid, 40), "xy");
  }
}

}  // namespace
}  // namespace muster::net::test
