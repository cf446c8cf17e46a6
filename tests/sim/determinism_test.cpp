#include <gtest/gtest.h>

#include <algorithm>
#include <ranges>
#include <thread>

#include "sim/bot/bot_players.hpp"
#include "sim/data/error.hpp"
#include "sim/record/checksum.hpp"
#include "sim/record/compression.hpp"
#include "sim/record/diff.hpp"
#include "sim/record/snapshot.hpp"
#include "sim/state/audit.hpp"
#include "tests/sim/chaos.hpp"

namespace muster::sim {
namespace {

/// Starts threads for each phase, and deals them its chunks in a new order every time.
class ShufflingExecutor final : public Executor {
 public:
  explicit ShufflingExecutor(u32 threads) : threads_(threads), random_(threads) {}

  u32 workers() const override { return threads_; }
  void run(u32 chunks, const Task& task) override {
    std::vector<u32> order(chunks);
    std::ranges::copy(std::views::iota(0U, chunks), order.begin());
    for (u32 left = chunks; left > 1; --left) std::swap(order[left - 1], order[random_.below(left)]);
    std::vector<std::jthread> running;
    running.reserve(threads_);
    for (u32 worker = 0; worker < std::min(threads_, chunks); ++worker) {
      running.emplace_back([&, worker] {
        for (u32 index = worker; index < chunks; index += threads_) task(order[index], threads_ - 1 - worker);
      });
    }
  }

 private:
  u32 threads_;
  Random random_;
};

void run_chaos(Simulation& simulation, Tick ticks) {
  SerialExecutor executor;
  for (Tick tick = 0; tick < ticks; ++tick) simulation.step(chaos_commands(simulation.world()), executor);
}

std::string first_difference(const State& a, const State& b) {
  const auto found = diff(a, b, 1);
  return found.empty() ? ""
                       : std::string{found[0].table} + "." + std::string{found[0].field} + ": " + found[0].a + " and " +
                             found[0].b;
}

Simulation restored(const World& world) { return {world.setup, load_snapshot(save_snapshot(world))}; }

/// What is in deposits, on workers' backs, delivered, or lost with a worker.
i64 ore_in_play(const World& world) {
  return std::ranges::fold_left(world.entities.ore, i64{0}, std::plus{}) +
         std::ranges::fold_left(world.seats.mined, i64{0}, std::plus{});
}

/// What a seat's ore has become: things that stand or stood, and jobs under way.
i64 invested(const World& world, Seat seat) {
  const Rules& rules = world.rules();
  i64 total = 0;
  world.for_each_of(seat, trait::alive, [&](Row row) {
    total += world.type_of(row).cost;
    world.for_each_task(row, [&](const Task& job) {
      if (job.kind == OrderKind::produce) total += rules.types[job.subject].cost;
      if (job.kind == OrderKind::research) total += rules.upgrades[job.subject].cost;
    });
  });
  for (std::size_t upgrade = 0; upgrade < rules.upgrades.size(); ++upgrade) {
    total += (world.seats.upgrades[seat] >> upgrade & 1U) != 0 ? rules.upgrades[upgrade].cost : 0;
  }
  return total;
}

i64 wealth(const World& world) {
  i64 total = 0;
  for (Seat seat = 0; seat < world.seat_count(); ++seat)
    total += world.seats.ore[seat] + invested(world, seat) - world.seats.mined[seat];
  return total;
}

void expect_lawful_steps(const World& world) {
  for (Row row = 0; row < world.rows(); ++row) {
    if (!world.has(row, trait::unit) || world.has(row, trait::flies)) continue;
    ASSERT_TRUE(within(world.entities.moved[row].vec(), {}, world.stats_of(row).speed * 101 / 100));
    const Girth girth = girth_of(world.type_of(row).radius);
    ASSERT_TRUE(world.passability->open(girth, node_at(girth, world.entities.position[row])))
        << "at tick " << world.tick();
  }
}

TEST(Invariants, HoldUnderRandomCommands) {
  for (u64 seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    Simulation simulation(chaos_setup(seed));
    const World& world = simulation.world();
    run_chaos(simulation, 1);
    for (Tick tick = 0; tick < seconds(60) && !HasFailure(); ++tick) {
      const i64 ore_before = ore_in_play(world);
      const i64 wealth_before = wealth(world);
      const std::vector<OrderKind> orders_before = world.entities.order;
      run_chaos(simulation, 1);
      expect_lawful_steps(world);
      const bool losses = std::ranges::contains(simulation.events(), EventKind::died, &Event::kind);
      const bool repairs = std::ranges::count(orders_before, OrderKind::repair) +
                               std::ranges::count(world.entities.order, OrderKind::repair) !=
                           0;
      EXPECT_TRUE(losses ? ore_in_play(world) <= ore_before : ore_in_play(world) == ore_before) << "at tick " << tick;
      EXPECT_TRUE(losses || repairs ? wealth(world) <= wealth_before : wealth(world) == wealth_before)
          << "at tick " << tick;
      for (Seat seat = 0; seat < world.seat_count(); ++seat) {
        EXPECT_GE(world.seats.ore[seat], 0);
        EXPECT_EQ(world.seats.ore[seat],
                  300 + world.seats.mined[seat] + world.seats.received[seat] - world.seats.spent[seat]);
      }
    }
    EXPECT_NO_THROW(audit(world));
    EXPECT_EQ(*restored(world).world().passability, *world.passability);
    EXPECT_GT(std::ranges::fold_left(world.seats.spent, i64{0}, std::plus{}), 1000) << "many commands were obeyed";
  }
}

TEST(Invariants, NobodyCommandsAnothersUnits) {
  Arena arena;
  arena.add(0, "worker", 20, {4, 4, 10, 10});
  const Group theirs = arena.add(1, "worker", 20, {54, 38, 60, 44});
  const EntityId base = arena.add(1, "headquarters", place(48, 42));
  arena.paint({30, 0, 32, 48});
  arena.setup.seats[1].team = 0;
  arena.grant(1, 500);
  arena.run(1);
  arena.give({base}, Produce{.type = type_id("worker"), .count = 20});
  arena.run(1);
  const Vec2 before = arena[theirs[7]].position;
  for (Tick tick = 0; tick < seconds(4); ++tick) {
    for (const SeatCommand& given : chaos_commands(arena.world())) arena.send(0, given.command);
    arena.send(0, Cancel{base, 0});
    arena.run(1);
    ASSERT_TRUE(arena.idle(theirs));
  }
  EXPECT_EQ(arena[theirs[7]].position, before);
  EXPECT_EQ(arena.view(1).tasks(base).size(), 20U);
}

// When this fails, the simulation computes something new: raise `simulation_version`, and pin both again.
TEST(Determinism, TheChecksumIsPinnedToTheVersion) {
  Simulation simulation(chaos_setup(1, 6));
  run_chaos(simulation, seconds(90));
  EXPECT_EQ(simulation_version, 2U);
  EXPECT_EQ(checksum(simulation.world()), 0x9fd566067abf20e2U);
}

TEST(Determinism, TheSeedIsInTheChecksumFromTheStart) {
  const auto reseeded = std::make_shared<sim::Setup>(*chaos_setup(1));
  reseeded->seed = 2;
  EXPECT_NE(checksum(Simulation(reseeded).world()), checksum(Simulation(chaos_setup(1)).world()));
}

TEST(Determinism, ThreadsAndChunkOrderMakeNoDifference) {
  const auto play = [](Executor&& executor) {
    Simulation simulation(chaos_setup(2, 280));
    Checksummer checksummer;
    for (Tick tick = 0; tick < seconds(2); ++tick) simulation.step(chaos_commands(simulation.world()), executor);
    EXPECT_GE(simulation.world().tree.chunk_count(), 3U);
    return checksummer.checksum(simulation.world(), executor);
  };
  const u64 expected = play(SerialExecutor{});
  for (const u32 threads : {1, 2, 3, 8}) EXPECT_EQ(play(ShufflingExecutor{threads}), expected) << threads;
}

TEST(Determinism, HowSeatsAreInterleavedMakesNoDifference) {
  Simulation plain(chaos_setup(3));
  Simulation reordered(chaos_setup(3));
  SerialExecutor executor;
  for (Tick tick = 0; tick < seconds(20); ++tick) {
    auto commands = chaos_commands(plain.world());
    plain.step(commands, executor);
    std::ranges::stable_sort(commands, std::greater{}, &SeatCommand::seat);
    reordered.step(commands, executor);
  }
  EXPECT_EQ(first_difference(plain.world(), reordered.world()), "");
}

/// A twin is restored afresh every `period` ticks, and stepped beside the original.
void expect_twins_agree(Simulation& original, Tick ticks, Tick period, auto&& next_commands) {
  SerialExecutor executor;
  for (Tick done = 0; done < ticks; done += period) {
    Simulation twin = restored(original.world());
    for (Tick tick = 0; tick < period; ++tick) {
      const auto commands = next_commands(original.world());
      original.step(commands, executor);
      twin.step(commands, executor);
    }
    ASSERT_EQ(checksum(original.world()), checksum(twin.world())) << first_difference(original.world(), twin.world());
  }
}

TEST(Snapshots, AnyTickOfRandomPlayGoesOnTheSame) {
  Simulation simulation(chaos_setup(4, 8));
  expect_twins_agree(simulation, seconds(2), 1, chaos_commands);
  expect_twins_agree(simulation, seconds(60), 37, chaos_commands);
}

TEST(Snapshots, AnyTickOfABotGameGoesOnTheSame) {
  const auto setup = std::make_shared<sim::Setup>(*chaos_setup(5));
  for (SeatSetup& seat : setup->seats) seat.bot = BotLevel::hard;
  Simulation simulation(setup);
  BotPlayers bots(*setup);
  expect_twins_agree(simulation, seconds(240), 101, [&](const World& world) { return bots.commands_for(world); });
  EXPECT_GT(simulation.world().seats.losses[1], 0);
}

TEST(Columns, EachIsHashedSavedAndDiffed) {
  const State original = busy_world();
  State changed = original;
  const auto writable = writable_columns(changed);
  for (std::size_t index = 0; const ColumnBytes& column : columns_of(changed)) {
    SCOPED_TRACE(std::string{column.table} + "." + std::string{column.name});
    ASSERT_GT(column.rows(), 0U);
    std::byte& byte = writable[index++][(column.rows() - 1) * column.value_size];
    byte ^= std::byte{1};
    EXPECT_NE(checksum(changed), checksum(original));
    const auto found = diff(original, load_snapshot(save_snapshot(changed)), 5);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].field, column.name);
    EXPECT_EQ(found[0].row, column.rows() - 1);
    EXPECT_NE(found[0].a, found[0].b);
    byte ^= std::byte{1};
  }
}

TEST(Columns, ADiffNamesTheEntityAndAnInspectorShowsIt) {
  Simulation simulation(chaos_setup(7));
  const World before = simulation.world();
  const EntityId victim = simulation.corrupt_health();
  const auto found = diff(before, simulation.world(), 5);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].entity, victim);
  EXPECT_EQ(found[0].field, "health");
  const auto fields = inspect(before, before.find(victim));
  EXPECT_EQ(std::ranges::find(fields, "health", &Field::name)->value, found[0].a);
}

TEST(Snapshots, AMissingColumnTakesItsDefaultAndAnUnknownOneIsSkipped) {
  const State original = busy_world();
  std::vector<u8> plain = decompress(save_snapshot(original), 1U << 24U);
  const auto name = std::ranges::search(plain, std::string_view{"pace"});
  name.front() = 'r';
  State expected = original;
  std::ranges::fill(expected.entities.pace, full_pace);
  EXPECT_EQ(first_difference(expected, load_snapshot(compress(plain))), "");
}

TEST(Snapshots, ADamagedStateIsRefusedOrRunsSafely) {
  const auto setup = chaos_setup(6, 8);
  const State original = busy_world();
  Random random(1);
  i32 refused = 0;
  for (i32 attempt = 0; attempt < 300; ++attempt) {
    State damaged = original;
    const auto columns = writable_columns(damaged);
    const auto bytes = columns[attempt % columns.size()];
    for (i32 blow = 0; blow < 4; ++blow) {
      std::byte& byte = bytes[random.below(static_cast<u32>(bytes.size()))];
      byte = static_cast<std::byte>(random.next());
    }
    try {
      Simulation simulation(setup, damaged);
      run_chaos(simulation, 12);
    } catch (const DataError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 50);
  EXPECT_THROW(Simulation(setup, State{}), DataError);
  EXPECT_THROW(load_snapshot(std::vector<u8>{1, 2, 3}), DataError);
}

}  // namespace
}  // namespace muster::sim
