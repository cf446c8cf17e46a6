#include <gmock/gmock.h>

#include <map>
#include <set>

#include "app/desync/members.hpp"
#include "app/desync/report.hpp"
#include "sim/data/error.hpp"
#include "sim/record/codec.hpp"
#include "sim/record/snapshot.hpp"
#include "tests/sim/chaos.hpp"

namespace muster::app {
namespace {

using sim::Tick;
using testing::ElementsAre;
using testing::HasSubstr;

/// No copy of the state is kept, as for most ticks of a huge match.
constexpr std::size_t evidence_only = 0;

struct HealingPeer final : Healer::Listener {
  HealingPeer(sim::Simulation start, net::PeerId id, Journal::Options options)
      : journal(std::move(start), executor, std::move(options)), healer(journal, *this, id) {}

  void take_confirmed(const Tally& tally) override { confirmed[tally.tick] = tally; }
  void take_line(const std::vector<Tally>& line) override { EXPECT_EQ(line.back(), journal.last()); }
  void take_settlement(Settlement settlement) override {
    for (const Finding& finding : settlement.findings) desyncs.push_back(finding.desync);
    settlements.push_back(std::move(settlement));
  }
  void post(net::Bytes message) override { outbox.push_back(std::move(message)); }

  sim::SerialExecutor executor;
  Journal journal;
  Healer healer;
  bool active = true;
  bool mute = false;
  std::vector<net::Bytes> outbox;
  std::map<Tick, Tally> confirmed;
  std::vector<Settlement> settlements;
  std::vector<Desync> desyncs;
};

/// Peers on a stream of steps that the test makes, in a match of random commands.
class HealingRoom {
 public:
  HealingRoom(net::PeerId count, Journal::Options options = {}, std::map<net::PeerId, sim::Flaw> flaws = {},
              const sim::World& start = sim::Simulation(sim::chaos_setup(1)).world())
      : clean_(start.setup, start) {
    for (net::PeerId id = 0; id < count; ++id) {
      options.flaw = flaws[id];
      peers[id] = std::make_unique<HealingPeer>(sim::Simulation(start.setup, start), id, options);
      seats_[id] = id;
    }
    truth[start.tick()] = sim::checksum(start);
  }

  HealingPeer& operator[](net::PeerId id) { return *peers.at(id); }
  bool healing() const { return peers.begin()->second->healer.healing(); }
  Tick tick() const { return clean_.world().tick(); }

  void leave(net::PeerId id) {
    peers.erase(id);
    std::erase_if(mail_, [&](const auto& posted) { return posted.second.author == id; });
    changes_.push_back({.kind = net::Change::Kind::left, .peer = id});
  }
  /// As a follower, from the bytes that `donor` would send.
  void join(net::PeerId id, net::PeerId donor) {
    net::Bytes bytes;
    sim::Packer{bytes}(peers.at(donor)->journal.recap(), peers.at(donor)->healer.docket());
    Recap recap;
    Docket docket;
    sim::Unpacker{bytes}(recap, docket);
    HealingPeer& peer =
        *(peers[id] = std::make_unique<HealingPeer>(
              sim::Simulation(clean_.world().setup, sim::load_snapshot(recap.snapshot)), id, Journal::Options{}));
    peer.journal.count_from(recap.base.commands);
    for (const auto& turn : recap.turns) peer.journal.step(sim::unpack_commands(turn));
    peer.healer.resume(docket, id);
    peer.active = false;
    changes_.push_back({.kind = net::Change::Kind::joined, .peer = id});
  }

  void step() {
    net::Step step{.tick = ++step_, .changes = std::exchange(changes_, {})};
    for (auto [at, end] = mail_.equal_range(step_); at != end; ++at) step.messages.push_back(at->second);
    if (step_ > lag) step.verdicts.push_back(verdicts_[step_ - lag]);
    for (const auto& [id, peer] : peers) {
      for (const net::Message& message : step.messages) peer->healer.hear(message.author, message.bytes);
      peer->healer.take(step, seats_);
      ASSERT_EQ(peer->healer.healing(), healing());
    }
    held_steps += healing() ? 1 : 0;
    if (!healing() && step_ > 1) run_tick();
    verdicts_[step_].tick = step_;
    for (const auto& [id, peer] : peers) answer(id, *peer);
  }
  void run_until(auto&& done) {
    for (Tick steps = 0; !done() && !testing::Test::HasFatalFailure(); ++steps) {
      ASSERT_LT(steps, 3 * Healer::patience);
      step();
    }
  }
  /// Until the tick is confirmed.
  void run_to(Tick last) {
    run_until([&] { return peers.begin()->second->confirmed.contains(last); });
  }
  /// Right after the tick has run.
  void corrupt(net::PeerId id, Tick at) { corruptions_.emplace(at, id); }
  void expect_true_history() {
    for (const auto& [id, peer] : peers) {
      for (const auto& [at, tally] : peer->confirmed) ASSERT_EQ(tally.checksum, truth.at(at)) << +id << " at " << at;
      EXPECT_EQ(peer->healer.docket().confirmed, peers.begin()->second->healer.docket().confirmed);
    }
  }

  std::map<net::PeerId, std::unique_ptr<HealingPeer>> peers;
  Tick lag = 4;
  bool idle = false;
  std::map<Tick, sim::u64> truth;
  std::map<net::PeerId, sim::EntityId> victims;
  Tick held_steps = 0;
  std::size_t bytes_posted = 0;

 private:
  void run_tick() {
    const auto commands = idle ? std::vector<sim::SeatCommand>{} : sim::chaos_commands(clean_.world());
    sim::SerialExecutor executor;
    clean_.step(commands, executor);
    truth[tick()] = sim::checksum(clean_.world());
    for (const auto& [id, peer] : peers) peer->journal.step(commands);
  }
  void answer(net::PeerId id, HealingPeer& peer) {
    if (corruptions_.erase({tick(), id}) != 0) victims[id] = peer.journal.corrupt();
    for (net::Bytes& bytes : std::exchange(peer.outbox, {})) {
      bytes_posted += bytes.size();
      if (!peer.mute) mail_.emplace(step_ + 1 + id, net::Message{id, std::move(bytes)});
    }
    const std::optional<sim::u64> checksum = peer.healer.pledge(step_);
    if (!checksum || !peer.active) return;
    auto& groups = verdicts_[step_].groups;
    auto group = std::ranges::find(groups, net::short_checksum(*checksum), &net::Verdict::Group::checksum);
    if (group == groups.end()) group = groups.insert(group, {net::short_checksum(*checksum)});
    group->peers.set(id);
  }

  sim::Simulation clean_;
  PeerSeats seats_;
  Tick step_ = 0;
  std::vector<net::Change> changes_;
  std::multimap<Tick, net::Message> mail_;
  std::map<Tick, net::Verdict> verdicts_;
  std::set<std::pair<Tick, net::PeerId>> corruptions_;
};

MATCHER_P4(is_desync, tick, seat, entity, remedy, "") {
  *result_listener << describe(arg, *sim::chaos_setup(1));
  return arg.tick == static_cast<Tick>(tick) && arg.seats == std::vector{static_cast<sim::Seat>(seat)} &&
         arg.entity == entity && arg.field == (entity ? "health" : "") && arg.remedy == remedy && arg.exact &&
         arg.healed;
}

sim::Row unit_row(const sim::World& world, int skipped = 0) {
  sim::Row row = 0;
  while (!world.has(row, sim::trait::unit) || skipped-- > 0) ++row;
  return row;
}

/// A build that computes one phase differently, at ticks that are multiples of `period`.
sim::Flaw other_build(Tick period) {
  return [=](sim::World& world, std::string_view phase, sim::Executor&) {
    if (phase == "movement" && world.tick() % period == 0) ++world.entities.health[unit_row(world)];
  };
}

/// Happens once, and not when the tick is run again.
sim::Flaw once(Tick tick, const std::function<void(sim::World&)>& change) {
  return [=, done = std::make_shared<bool>()](sim::World& world, std::string_view phase, sim::Executor&) {
    if (phase == "fog" && world.tick() == tick && !std::exchange(*done, true)) change(world);
  };
}

TEST(Heal, RaisesNoAlarmWithoutAFaultThoughPeersComeAndGo) {
  HealingRoom room(3);
  room.run_to(10);
  room.leave(1);
  room.join(1, 2);
  room.run_to(30);
  room.expect_true_history();
  EXPECT_EQ(room.held_steps, 0U);
  for (const auto& [id, peer] : room.peers) EXPECT_TRUE(peer->settlements.empty());
}

TEST(Heal, NamesTheTickSeatEntityAndFieldOnEveryPeerWhoeverIsCorruptedAndWhen) {
  for (net::PeerId odd = 0; odd < 3; ++odd) {
    for (const auto& [tick, lag, budget] : {std::tuple{0U, 4U, Journal::default_copy_budget},
                                            {1U, 1U, evidence_only},
                                            {20U, 130U, evidence_only},
                                            {37U, 6U, std::size_t{9000}}}) {
      SCOPED_TRACE(tick);
      HealingRoom room(3, {budget});
      room.lag = lag;
      room.corrupt(odd, tick);
      room.run_to(tick + lag + 5);
      room.expect_true_history();
      for (const auto& [id, peer] : room.peers) {
        EXPECT_THAT(peer->desyncs, ElementsAre(is_desync(tick, odd, room.victims[odd], Remedy::majority)));
        EXPECT_EQ(peer->confirmed.size(), peer->confirmed.rbegin()->first + 1);
      }
      EXPECT_LT(room.bytes_posted, 25'000U) << "no state is sent to a peer that can simulate it";
    }
  }
}

TEST(Heal, NamesEachColumnThoughItsDifferenceLastsOneTick) {
  const sim::World start = sim::busy_world();
  const Tick tick = start.tick() + 1;
  for (std::size_t index = 0; const sim::ColumnBytes& column : sim::columns_of(start)) {
    const std::string name = sim::column_name(column.table, column.name);
    SCOPED_TRACE(name);
    const sim::Row row = column.table == sim::entities_table ? unit_row(start, 3) : 0;
    const auto intact = std::make_shared<std::optional<sim::State>>();
    const sim::Flaw corrupt = once(tick, [&](sim::World& world) {
      *intact = world;
      sim::writable_columns(world)[index][row * column.value_size] ^= std::byte{1};
    });
    const auto flaw = [&](sim::World& world, std::string_view phase, sim::Executor& executor) {
      if (*intact) {
        static_cast<sim::State&>(world) = *std::exchange(*intact, {});
        ++world.globals.tick[0];
      }
      corrupt(world, phase, executor);
    };
    HealingRoom room(2, {index % 2 == 0 ? evidence_only : Journal::default_copy_budget}, {{1, flaw}}, start);
    room.idle = true;
    room.lag = 2;
    room.run_to(tick + 2);
    room.expect_true_history();
    ASSERT_EQ(room[0].desyncs.size(), 1U);
    const Desync& desync = room[0].desyncs[0];
    EXPECT_EQ(std::tie(desync.tick, desync.field, desync.exact), std::tuple(tick, name, true));
    EXPECT_EQ(desync.entity, column.table == sim::entities_table ? start.entities.id[row] : sim::EntityId{});
    ++index;
  }
}

TEST(Heal, OneAgainstOneIsSettledBySimulatingAgain) {
  for (net::PeerId odd = 0; odd < 2; ++odd) {
    HealingRoom room(2);
    room.corrupt(odd, 12);
    room.run_to(30);
    room.expect_true_history();
    EXPECT_THAT(room[1 - odd].desyncs, ElementsAre(is_desync(12, odd, room.victims[odd], Remedy::resimulated)));
  }
}

TEST(Heal, APeerThatDiffersAgainLoadsTheMajoritysStateAndTheReportNamesThePhase) {
  HealingRoom room(3, {}, {{0, other_build(25)}});
  room.run_to(45);
  room.expect_true_history();
  for (const auto& [id, peer] : room.peers) {
    const Finding& finding = peer->settlements.at(0).findings.at(0);
    EXPECT_THAT(peer->desyncs,
                ElementsAre(is_desync(25, 0, finding.states->differences(1)[0].entity, Remedy::majority)));
    EXPECT_EQ(finding.phase, "movement");
    EXPECT_EQ(finding.local, id == 0);
  }
}

TEST(Heal, TwoBuildsThatStillDifferGoOnByAFixedRule) {
  HealingRoom room(2, {}, {{0, other_build(25)}});
  room.run_to(45);
  EXPECT_EQ(room[0].confirmed, room[1].confirmed);
  EXPECT_EQ(room[1].desyncs.at(0).remedy, Remedy::fixed_rule);
  EXPECT_THAT(room[1].desyncs.at(0).seats, ElementsAre(1));
  EXPECT_THAT(describe(room[1].desyncs[0], *sim::chaos_setup(1)), HasSubstr("fixed rule"));
}

TEST(Heal, ASecondFaultIsNamedTooWhetherItComesBeforeTheHoldOrAfter) {
  for (const Tick second : {10, 12, 14, 20}) {
    HealingRoom room(4, {},
                     {{2, once(second, [](sim::World& world) { ++world.entities.health[unit_row(world, 1)]; })}});
    room.corrupt(1, 10);
    room.run_to(40);
    room.expect_true_history();
    ASSERT_EQ(room[0].desyncs.size(), 2U) << second;
    EXPECT_THAT(room[0].desyncs, ElementsAre(is_desync(10, 1, room.victims[1], Remedy::majority),
                                             is_desync(second, 2, room[0].desyncs[1].entity, Remedy::majority)));
  }
}

TEST(Heal, GoesOnWhoeverLeavesAtWhateverStep) {
  for (const bool needs_donor : {false, true}) {
    for (net::PeerId leaver = 0; leaver < 3; ++leaver) {
      for (Tick delay = 0; delay < 13; ++delay) {
        SCOPED_TRACE(testing::Message() << needs_donor << ' ' << +leaver << ' ' << delay);
        HealingRoom room(3, {}, {{2, needs_donor ? other_build(11) : sim::Flaw{}}});
        if (!needs_donor) room.corrupt(2, 11);
        room.run_until([&] { return room.tick() == 11; });
        for (Tick step = 0; step < delay; ++step) room.step();
        room.leave(leaver);
        room.run_to(16);
        room.expect_true_history();
        for (const auto& [id, peer] : room.peers) {
          ASSERT_EQ(peer->desyncs.size(), 1U);
          EXPECT_EQ(std::tie(peer->desyncs[0].tick, peer->desyncs[0].seats),
                    std::tuple(11U, std::vector<sim::Seat>{2}));
          EXPECT_TRUE(leaver == 2 || peer->desyncs[0].field == "health");
        }
      }
    }
  }
}

TEST(Heal, ANewcomerMayComeAtAnyStepAndFromTheOddPeer) {
  for (Tick delay = 0; delay < 13; ++delay) {
    SCOPED_TRACE(delay);
    HealingRoom room(3, {}, {{2, other_build(11)}});
    room.run_until([&] { return room.tick() == 11; });
    for (Tick step = 0; step < delay; ++step) room.step();
    room.join(3, 2);
    room.run_to(17);
    room.expect_true_history();
    EXPECT_FALSE(room[3].healer.astray());
  }
}

TEST(Heal, AnObserverMendsItselfOrAsksToReloadAndNeverHoldsTheMatch) {
  HealingRoom room(4, {}, {{3, other_build(15)}});
  room[2].active = room[3].active = false;
  room.corrupt(2, 10);
  room.run_to(25);
  EXPECT_EQ(room.held_steps, 0U);
  EXPECT_TRUE(room[0].desyncs.empty());
  EXPECT_THAT(room[2].desyncs, ElementsAre(is_desync(10, 2, room.victims[2], Remedy::resimulated)));
  EXPECT_FALSE(room[2].healer.astray());
  EXPECT_THAT(room[3].desyncs, ElementsAre(is_desync(15, 3, sim::EntityId{}, Remedy::majority)));
  EXPECT_TRUE(room[3].healer.astray());
  room.leave(3);
  room.expect_true_history();
}

TEST(Heal, APeerThatKeepsDivergingIsExpelledAndNoLongerHoldsTheMatch) {
  HealingRoom room(3, {}, {{1, other_build(1)}});
  room.run_to(80);
  ASSERT_EQ(room[0].desyncs.size(), Healer::max_strikes);
  EXPECT_EQ(std::ranges::count(room[0].desyncs, true, &Desync::healed), Healer::max_strikes - 1);
  for (const auto& [id, peer] : room.peers) EXPECT_EQ(peer->healer.expelled(), net::PeerSet{2});
  room.leave(1);
  room.run_to(90);
  room.expect_true_history();
  EXPECT_EQ(room[0].desyncs.size(), Healer::max_strikes);
  EXPECT_TRUE(room[0].healer.expelled().none());
}

TEST(Heal, APeerThatSaysNothingOrNonsenseIsExpelledAtTheDeadline) {
  HealingRoom room(3);
  room[2].mute = true;
  room.corrupt(1, 5);
  room.run_until([&] { return room.healing(); });
  sim::Random random(1);
  for (sim::u32 size = 0; size < 300; ++size) {
    net::Bytes noise{static_cast<sim::u8>(size % 3), static_cast<sim::u8>(room[0].healer.docket().inquiry->opened)};
    while (noise.size() < size) noise.push_back(static_cast<sim::u8>(random.next()));
    for (const auto& [id, peer] : room.peers) peer->healer.hear(2, noise);
  }
  room.run_to(20);
  room.expect_true_history();
  EXPECT_EQ(room[0].healer.expelled(), net::PeerSet{4});
}

TEST(Heal, ALonePeerFindsAFaultThatItRaisesTheAlarmFor) {
  HealingRoom room(1);
  room.corrupt(0, 8);
  room.run_until([&] { return room.tick() == 8; });
  room[0].healer.raise_alarm();
  room.run_to(20);
  room.expect_true_history();
  EXPECT_THAT(room[0].desyncs, ElementsAre(is_desync(8, 0, room.victims[0], Remedy::resimulated)));
}

TEST(Heal, ManyRowsAtOnceAreExactInASmallMatchAndFlaggedInAHugeOne) {
  for (const std::size_t budget : {Journal::default_copy_budget, evidence_only}) {
    const auto spread = [](sim::World& world) {
      for (const int skipped : {2, 40}) world.entities.born[unit_row(world, skipped)] ^= 1U;
    };
    HealingRoom room(3, {budget}, {{1, once(9, spread)}});
    room.run_to(20);
    room.expect_true_history();
    const Desync& desync = room[0].desyncs.at(0);
    EXPECT_EQ(std::tie(desync.tick, desync.field, desync.exact), std::tuple(9U, "born", budget != evidence_only));
    EXPECT_EQ(desync.entity, room[0].journal.world().entities.id[unit_row(room[0].journal.world(), 2)]);
  }
}

TEST(DesyncReport, HoldsTextBuildsBothStatesAndTheReplayAndIsRefusedWhenCut) {
  HealingRoom room(3);
  room.corrupt(1, 7);
  room.run_to(15);
  const std::vector<sim::u8> replay{1, 2, 3};
  const std::string file = pack_report(room[1].settlements.at(0), *sim::chaos_setup(1), replay);
  const std::string text = file.substr(0, file.find('\0'));
  EXPECT_THAT(text, HasSubstr(build_text()));
  EXPECT_THAT(text, HasSubstr("seat 1 (Player), which wrote this: differed at tick 7"));
  EXPECT_THAT(text, HasSubstr("health of entity " + std::to_string(room.victims[1].raw)));
  const Report report = read_report(file, "report");
  EXPECT_EQ(report.replay, replay);
  ASSERT_EQ(report.cases.size(), 1U);
  EXPECT_EQ(sim::checksum(report.cases[0].states.agreed), room.truth[7]);
  EXPECT_EQ(report.cases[0].states.differences(9).size(), 1U);
  for (const std::size_t size : {text.size(), text.size() + 3, file.size() / 2, file.size() - 1})
    EXPECT_THROW(read_report(file.substr(0, size), "report"), sim::DataError) << size;
}

}  // namespace
}  // namespace muster::app
