#include <gmock/gmock.h>

#include <set>

#include "app/bench/bot_soak.hpp"
#include "app/bench/predicting_peer.hpp"
#include "app/input/controller.hpp"
#include "app/prediction/order_gate.hpp"
#include "sim/record/checksum.hpp"
#include "tests/app/prediction_rig.hpp"
#include "tests/app/process.hpp"
#include "tests/app/simulated_room.hpp"
#include "tests/sim/chaos.hpp"

namespace muster::app::test {
namespace {

using sim::EntityId;
using sim::OrderKind;
using sim::place;
using State = PredictionStatus::State;

sim::Order move_to(double x, double y) { return {.kind = OrderKind::move, .to = place(x, y)}; }

sim::Vec2 position_in(const sim::World& world, EntityId id) { return world.entities.position.at(world.find(id)); }

sim::Cheat destroy_at(sim::Vec2 at) { return {.kind = sim::CheatKind::destroy, .amount = 1, .at = at}; }

/// Seat 0 has a tank, which sees a worker of seat 1. Both seats have more, far away.
class Prediction : public testing::Test {
 protected:
  sim::Arena arena;
  EntityId tank = arena.add(0, "tank", place(10.5, 10.5));
  EntityId far_tank = arena.add(0, "tank", place(10.5, 40.5));
  EntityId enemy = arena.add(1, "worker", place(10.5, 16.5));
  EntityId far_enemy = arena.add(1, "worker", place(50.5, 40.5));

  PredictionRig start(sim::Stance stance = sim::Stance::hold_fire) {
    arena.setup.cheats = true;
    PredictionRig rig(arena.build().setup);
    rig.surprise(0, for_group({tank}, 0, sim::SetStance{.stance = stance}));
    rig.run(2);
    return rig;
  }
};

TEST(Twin, BecomesAnyWorldOfItsMatchAndGoesOnAsTheOriginalWould) {
  sim::Setup setup = *sim::chaos_setup(3);
  setup.cheats = true;
  sim::Simulation original(std::make_shared<const sim::Setup>(setup));
  sim::Simulation twin = original.twin();
  sim::SerialExecutor executor;
  sim::Random random(1);
  const auto build_and_raze = [&](sim::Simulation& simulation) {
    for (int tick = 0; tick < 10; ++tick) {
      const sim::Vec2 at = place(random.between(20, 36), random.between(20, 36));
      const sim::Cheat building{.kind = sim::CheatKind::spawn,
                                .type = sim::type_id(tick % 2 == 0 ? "wall" : "generator"),
                                .amount = 1,
                                .at = at};
      simulation.step(std::vector<sim::SeatCommand>{{0, tick % 3 == 0 ? destroy_at(at) : building}}, executor);
    }
  };
  int repairs = 0;
  for (int round = 0; round < 30; ++round) {
    build_and_raze(original);
    build_and_raze(twin);
    repairs += *twin.world().passability != *original.world().passability ? 1 : 0;
    twin.become(original.world());
    ASSERT_EQ(twin.differing_cache(original), std::nullopt);
    const std::vector<sim::SeatCommand> commands = sim::chaos_commands(original.world());
    for (sim::Simulation* simulation : {&original, &twin}) simulation->step(commands, executor);
    ASSERT_EQ(sim::checksum(twin.world()), sim::checksum(original.world()));
  }
  EXPECT_GT(repairs, 20);
}

TEST_F(Prediction, AnOrderShowsAtOnceAndNeedsNoRebuildOrCorrection) {
  PredictionRig rig = start();
  const PredictionTally before = rig.tally();
  rig.send(for_group({tank}, 0, move_to(30, 10.5)));
  EXPECT_EQ(rig.predictor.frame()->orders, 1);
  EXPECT_EQ(rig.view().find(tank)->order, OrderKind::move);
  EXPECT_EQ(rig.confirmed().entities.order[rig.confirmed().find(tank)], OrderKind::stop);

  std::map<sim::Tick, sim::Vec2> foreseen;
  for (int tick = 0; tick < 40; ++tick) {
    foreseen[rig.shown().tick()] = position_in(rig.shown(), tank);
    rig.run(1);
    if (tick < 10) continue;
    EXPECT_EQ(rig.predictor.status().depth, PredictionRig::depth);
    EXPECT_EQ(position_in(rig.confirmed(), tank), foreseen.at(rig.confirmed().tick()));
  }
  EXPECT_GT(position_in(rig.shown(), tank).x, position_in(rig.confirmed(), tank).x);
  EXPECT_EQ(rig.tally().rebuilds, before.rebuilds);
  EXPECT_EQ(rig.tally().corrections, 0);
  EXPECT_EQ(rig.tally().steps - before.steps, 40);
}

TEST_F(Prediction, AnothersOrderCostsOneRebuildAndIsEasedInOverThreeTicks) {
  PredictionRig rig = start();
  const sim::u64 rebuilds = rig.tally().rebuilds;
  rig.surprise(1, for_group({enemy}, 0, move_to(16, 16.5)));
  std::vector<double> steps;
  for (int tick = 0; tick < 5; ++tick) {
    const sim::Vec2 from = position_in(rig.shown(), enemy);
    rig.run(1);
    EXPECT_EQ(rig.view().find(enemy)->moved, position_in(rig.shown(), enemy) - from);
    steps.push_back(sim::tiles_of(distance(from, position_in(rig.shown(), enemy))));
  }
  // It walks a tenth of a tile a tick, and has six ticks to make up.
  EXPECT_THAT(steps, testing::Pointwise(testing::DoubleNear(0.02), std::vector{0.3, 0.3, 0.3, 0.1, 0.1}));
  EXPECT_EQ(rig.tally().rebuilds, rebuilds + 1);
  EXPECT_EQ(rig.tally().corrections, 1);
  EXPECT_EQ(rig.tally().long_corrections, 0);
}

TEST_F(Prediction, DeathsAndVictoryWaitUntilTheyAreConfirmed) {
  PredictionRig rig = start();
  rig.send({destroy_at(place(10.5, 16.5)), destroy_at(place(50.5, 40.5)), sim::Cheat{.kind = sim::CheatKind::win}});
  sim::Tick last = rig.shown().tick();
  int ticks_waited = 0;
  for (; !rig.confirmed().over(); ++ticks_waited, rig.run(1)) {
    EXPECT_TRUE(rig.view().find(enemy));
    EXPECT_FALSE(rig.view().over());
    EXPECT_FALSE(rig.view().is_defeated(1));
  }
  EXPECT_GE(ticks_waited, PredictionRig::depth);
  for (int tick = 0; tick < 10; ++tick, rig.run(1)) {
    EXPECT_FALSE(rig.view().find(enemy));
    EXPECT_TRUE(rig.view().over());
    EXPECT_GE(rig.shown().tick(), std::exchange(last, rig.shown().tick()));
  }
  EXPECT_FALSE(rig.predictor.frame());
}

TEST_F(Prediction, AnEnemyLeavesTheFogWhenThatIsConfirmed) {
  PredictionRig rig = start();
  rig.send(for_group({far_tank}, 0, move_to(50, 40.5)));
  const auto is_confirmed = [&] { return sim::PlayerView(rig.confirmed(), 0).find(far_enemy).has_value(); };
  EXPECT_TRUE(rig.run_until(600, [&] {
    EXPECT_EQ(rig.view().find(far_enemy).has_value(), is_confirmed());
    return is_confirmed();
  }));
}

TEST_F(Prediction, EachShotFliesOnceHoweverOftenItIsRebuilt) {
  PredictionRig rig = start(sim::Stance::aggressive);
  std::set<sim::Tick> fired;
  std::set<sim::Tick> shown;
  for (int tick = 0; tick < 200; ++tick) {
    rig.surprise(1, for_group({far_enemy}, 0, move_to(50, 20)));
    rig.run(1);
    fired.insert(rig.confirmed().shots.fired.begin(), rig.confirmed().shots.fired.end());
    for (const sim::ShotView& shot : rig.view().shots()) shown.insert(shot.fired - PredictionRig::depth);
  }
  EXPECT_GT(fired.size(), 1);
  EXPECT_EQ(shown, fired);
}

TEST_F(Prediction, AnExplosionIsWhereItsUnitWasDrawn) {
  PredictionRig rig = start();
  rig.send(for_group({tank}, 0, move_to(30, 10.5)));
  rig.run(20);
  const sim::World before = rig.shown();
  const sim::Vec2 fell = position_in(rig.confirmed(), tank);
  rig.surprise(1, {destroy_at(fell)});
  rig.run(1);
  sim::Event death{.tick = rig.confirmed().tick(), .kind = sim::EventKind::died, .entity = tank, .at = fell};
  align_events({&death, 1}, rig.confirmed(), rig.shown(), before);
  EXPECT_FALSE(rig.view().find(tank));
  EXPECT_EQ(death.tick, rig.shown().tick());
  EXPECT_EQ(death.at, position_in(before, tank));
  EXPECT_NE(death.at, fell);
}

TEST_F(Prediction, InAStallUnitsCarryOnForAQuarterOfASecondAndSettle) {
  PredictionRig rig = start();
  rig.send(for_group({tank}, 0, move_to(50, 10.5)));
  rig.run(20);
  const sim::Tick first = rig.shown().tick();
  const net::Time overdue = rig.now() + PredictionRig::interval / 2;
  rig.stalled = true;
  rig.run(30);
  const PredictedFrame last = *rig.predictor.frame();
  EXPECT_THAT(last.shown->tick() - first, testing::AllOf(testing::Ge(6), testing::Le(7)));
  EXPECT_LE(last.begins - overdue, Predictor::carry_on);
  EXPECT_GT(last.ends - last.begins, 2 * PredictionRig::interval);

  // An order still shows, though nothing moves.
  rig.send(for_group({tank}, 0, sim::Order{.kind = OrderKind::hold}));
  EXPECT_EQ(rig.view().find(tank)->order, OrderKind::hold);
  EXPECT_EQ(position_in(rig.shown(), tank), position_in(*last.shown, tank));

  sim::Tick tick = last.shown->tick();
  rig.on_frame = [&](const PredictedFrame& frame) {
    EXPECT_LE(std::exchange(tick, frame.shown->tick()), frame.shown->tick());
  };
  rig.stalled = false;
  rig.run(40);
  EXPECT_EQ(rig.predictor.status().depth, PredictionRig::depth);
  EXPECT_EQ(position_in(rig.shown(), tank), position_in(rig.confirmed(), tank));
}

TEST_F(Prediction, NothingMovesInAPause) {
  PredictionRig rig = start();
  rig.send(for_group({tank}, 0, move_to(50, 10.5)));
  rig.run(20);
  rig.paused = true;
  const sim::World paused = rig.shown();
  rig.run(10);
  rig.send(for_group({tank}, 0, sim::Order{.kind = OrderKind::hold}));
  rig.run(20);
  EXPECT_EQ(rig.shown().tick(), paused.tick());
  EXPECT_EQ(position_in(rig.shown(), tank), position_in(paused, tank));
  EXPECT_EQ(rig.view().find(tank)->order, OrderKind::hold);
  rig.paused = false;
  rig.run(20);
  EXPECT_EQ(rig.predictor.status().depth, PredictionRig::depth);
  EXPECT_EQ(position_in(rig.shown(), tank), position_in(rig.confirmed(), tank));
}

TEST_F(Prediction, ItShortensAndSwitchesOffWhenTicksAreCostlyAndComesBack) {
  PredictionRig rig = start();
  sim::Tick tick = 0;
  const auto run_at = [&](net::Duration cost) {
    rig.tick_cost = cost;
    rig.run_until(40, [&] {
      EXPECT_LE(std::exchange(tick, rig.shown().tick()), rig.shown().tick());
      return false;
    });
    return rig.predictor.status();
  };
  const PredictionStatus shortened = run_at(3ms);
  EXPECT_EQ(shortened.state, State::shortened);
  EXPECT_THAT(shortened.depth, testing::AnyOf(3, 4));
  const PredictionStatus off = run_at(6ms);
  EXPECT_EQ(off.state, State::too_costly);
  EXPECT_FALSE(rig.predictor.frame());
  EXPECT_EQ(run_at(6ms).tally.steps, off.tally.steps);
  EXPECT_EQ(run_at(1ms).depth, PredictionRig::depth);
  rig.predictor.take(PredictionSwitch{false});
  EXPECT_EQ(run_at(1ms).state, State::off);
  EXPECT_FALSE(rig.predictor.frame());
}

/// A player's controller, joined to the prediction as the window joins it.
class PredictedInput : public Prediction {
 protected:
  void SetUp() override {
    camera.look_at({20, 12});
    rig.on_frame = [this](const PredictedFrame& next) { show(next); };
    show(frame);
  }
  void show(const PredictedFrame& next) {
    frame = next;
    controller.rename(gate.observe(*frame.confirmed, *frame.shown));
    controller.observe({*frame.shown, sim::Seat{0}});
  }
  void click(Point at, MouseButton button) {
    controller.handle(ButtonPressed{button, camera.viewport().to_screen(at)});
    controller.handle(ButtonReleased{button, camera.viewport().to_screen(at)});
    rig.send(gate.pass(controller.take_commands()));
  }
  void play(int ticks) {
    for (; ticks > 0; --ticks) {
      rig.run(1);
      rig.send(gate.pass({}));
    }
  }
  static sim::Cheat spawn(double x, std::string_view type = "scout") {
    return {.kind = sim::CheatKind::spawn, .type = sim::type_id(type), .amount = 1, .at = place(x, 5.5)};
  }
  /// Where the confirmed units of seat 0 that have an order were born.
  std::vector<int> movers() const {
    std::vector<int> columns;
    sim::PlayerView(rig.confirmed(), 0).for_each_own([&](const sim::EntityView& unit) {
      if (unit.order == OrderKind::move) columns.push_back(unit.position.x.floor());
    });
    return columns;
  }

  PredictionRig rig = start();
  PredictedFrame frame = *rig.predictor.frame();
  render::Camera camera{Rect{{0, 0}, {64, 48}}, {1280, 720}};
  Controller controller{rig.view(), camera};
  OrderGate gate{0};
};

TEST_F(PredictedInput, PickingFindsAUnitWhereItIsDrawn) {
  rig.surprise(1, for_group({enemy}, 0, move_to(16, 16.5)));
  play(2);
  const sim::EntityView unit = *rig.view().find(enemy);
  const Point ahead{render::to_float(rig.view().rules().types[unit.type].radius) - 0.01F, 0};
  const Point began = render::to_point(unit.position - unit.moved);
  EXPECT_TRUE(entity_at(rig.view(), began - ahead, 0, 0));
  EXPECT_FALSE(entity_at(rig.view(), began - ahead, 0, 1));
  EXPECT_FALSE(entity_at(rig.view(), render::to_point(unit.position) + ahead, 0, 0));
  EXPECT_TRUE(entity_at(rig.view(), render::to_point(unit.position) + ahead, 0, 1));
}

TEST_F(PredictedInput, AnOrderToAPredictedUnitReachesItThoughItsIdGoesToAnother) {
  rig.send({spawn(20.5), spawn(30.5)});
  click({20.5, 5.5}, MouseButton::left);
  const EntityId first_id = controller.selection().ids().front();
  click({20.5, 20}, MouseButton::right);
  // The first scout gets the dead tank's slot, and the second the id that the first had.
  rig.surprise(1, {destroy_at(place(10.5, 40.5))});
  play(20);
  EXPECT_EQ(position_in(rig.confirmed(), first_id).x.floor(), 30);
  EXPECT_THAT(movers(), testing::ElementsAre(20));
  EXPECT_EQ(controller.selection().members().front().position.x.floor(), 20);

  click({30.5, 5.5}, MouseButton::left);
  click({30.5, 20}, MouseButton::right);
  play(10);
  EXPECT_THAT(movers(), testing::ElementsAre(20, 30));
}

TEST_F(PredictedInput, OrdersThatNameABuildingThatNeverComesAreDropped) {
  const sim::TypeId wall = sim::type_id("wall");
  rig.send({sim::Cheat{.kind = sim::CheatKind::ore, .amount = 1000}, spawn(20.5, "worker"), spawn(30.5, "worker")});
  play(10);
  for (const int x : {20, 30}) {
    const EntityId worker = entity_at(rig.view(), Point{x, 5} + 0.5F, 0)->id;
    rig.send(for_group({worker}, rig.confirmed().tick(), sim::Build{.type = wall, .top_left = {x, 9}}));
  }
  const EntityId site = entity_at(rig.view(), {20.5, 9.5}, 0).value().id;
  click({20.5, 9.5}, MouseButton::left);
  EXPECT_THAT(gate.pass({sim::Cancel{site}}), testing::IsEmpty());
  // An enemy's wall is in the way by the time that the order runs, so the second site gets the id of the first.
  sim::Cheat blockade = spawn(20.5, "wall");
  blockade.seat = 1;
  blockade.at = place(20.5, 9.5);
  rig.surprise(1, {blockade});
  play(20);
  EXPECT_THAT(controller.selection().ids(), testing::IsEmpty());
  EXPECT_EQ(entity_at(rig.view(), {30.5, 9.5}, 0).value().id, site);
}

TEST_F(PredictedInput, AnOrderToADyingUnitDoesNotReachItsSuccessor) {
  rig.send({destroy_at(place(10.5, 10.5))});
  play(1);
  rig.send({spawn(20.5)});
  play(1);
  click({10.5, 10.5}, MouseButton::left);
  EXPECT_THAT(controller.selection().ids(), testing::ElementsAre(tank));
  click({20.5, 20}, MouseButton::right);
  play(20);
  EXPECT_EQ(rig.confirmed().seats.units[0], 2);
  EXPECT_THAT(movers(), testing::IsEmpty());
}

TEST(PredictedChaos, EveryFrameShowsTheConfirmedLivesAndFogAndCanBeRead) {
  PredictionRig rig(sim::chaos_setup(5));
  int newborns = 0;
  rig.on_frame = [&](const PredictedFrame& frame) {
    const sim::PlayerView confirmed(*frame.confirmed, 0);
    const sim::PlayerView shown(*frame.shown, 0);
    confirmed.for_each([&](const sim::EntityView& entity) {
      if (entity.has(sim::trait::planned)) return;
      EXPECT_EQ(shown.find(entity.id).value().health, confirmed.find(entity.id)->health);
    });
    shown.for_each_in(shown.map().bounds().box(), [&](const sim::EntityView& entity) {
      shown.tasks(entity.id);
      if (confirmed.find(entity.id)) return;
      EXPECT_EQ(entity.seat(), 0);
      ++newborns;
    });
    EXPECT_EQ(frame.shown->fog.visible, frame.confirmed->fog.visible);
  };
  for (int tick = 0; tick < 300; ++tick, rig.run(1)) {
    rig.stalled = tick % 100 > 85;
    for (sim::SeatCommand& given : sim::chaos_commands(rig.confirmed()))
      given.seat == 0 ? rig.send({std::move(given.command)}) : rig.surprise(given.seat, {std::move(given.command)});
  }
  EXPECT_GT(newborns, 0);
  EXPECT_GT(rig.tally().corrections, 0);
}

TEST(PredictedRoom, OnABadLinkOrdersShowWithinATick) {
  net::SimulatedLan lan({.loss = 0.05, .delay = 125ms}, 1);
  const auto host = std::make_shared<PredictingPeer>(Purpose{small_opening(2)}, PeerOptions{.autoplay = true});
  const auto guest = std::make_shared<PredictingPeer>(Purpose{}, PeerOptions{.autoplay = true, .prediction = false});
  lan.found(lan.add_computer(), 10s, host);
  lan.join(lan.add_computer(), {lan.computers.front().address}, guest);
  lan.run_for(40s);
  EXPECT_LE(host->orders.shown_latency().result()->p99_ms, 35);
  EXPECT_GT(host->orders.order_latency().result()->median_ms, 125);
  EXPECT_GT(guest->orders.shown_latency().result()->median_ms, 125);
  EXPECT_LT(host->predictor.status().tally.rebuilds * 4, host->predictor.status().tally.frames);
}

TEST(PredictedRoom, ChecksumsAreTheSameOnOffAndMixedThroughFaults) {
  const BotSoakResult result = soak_bots(4, Predicting::each);
  EXPECT_EQ(result.fault, std::nullopt);
  EXPECT_GT(result.desyncs, 0);
  EXPECT_GT(result.predicted_frames, 1000);
}

TEST(PredictedMatch, FramesRunAheadUntilItIsSwitchedOffAndKeepTheConfirmedWorld) {
  const TempFolder folder;
  const PeerOptions options{.autoplay = true, .data_dir = folder / "data", .network_interface = "lo"};
  const auto host = start_match(Host{.setup = {.players = 2, .bots = 0, .army = 10}, .port = 0}, options);
  const auto guest = start_match(Join{"127.0.0.1:" + std::to_string(*host->room()->view().port)}, options);
  const auto is_ahead = [&](sim::Tick ticks) {
    const Frame frame = host->frame();
    return frame.predicted && frame.shown().tick() >= frame.world->tick() + ticks;
  };
  ASSERT_TRUE(eventually([&] { return is_ahead(1); }));
  guest->tune({.latency = 200ms});
  EXPECT_TRUE(eventually([&] { return host->status().peers.back().round_trip > 100ms && is_ahead(3); }));

  host->tune({.prediction = false});
  ASSERT_TRUE(eventually([&] { return !host->frame().predicted; }));
  EXPECT_EQ(host->diagnostics().prediction.state, State::off);
  host->tune({});
  ASSERT_TRUE(eventually([&] { return is_ahead(1); }));
  const Frame frame = host->frame();
  EXPECT_THAT(host->diagnostics().checksums,
              testing::Contains(testing::Field(&TickChecksum::value, sim::checksum(*frame.world))));
}

}  // namespace
}  // namespace muster::app::test
