#include "app/desync/journal.hpp"

#include <ranges>
#include <utility>

#include "sim/record/codec.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::app {
namespace {

/// The tick is counted outside the world, whose own count may be the very thing that is wrong.
Tally tally_of(const sim::World& world, sim::Tick tick, sim::u64 checksum, sim::u64 commands) {
  Tally tally{tick, checksum, commands, world.unit_count(), world.over(), world.winner()};
  for (sim::Seat seat = 0; seat < world.seat_count(); ++seat) {
    if (world.seats.defeated[seat] != 0) tally.defeated |= static_cast<sim::u16>(1U << seat);
  }
  return tally;
}

}  // namespace

Journal::Journal(sim::Simulation start, sim::Executor& executor, Options options)
    : simulation_(std::move(start)), executor_(executor), options_(std::move(options)) {
  restart(std::move(simulation_));
}

void Journal::restart(sim::Simulation start) {
  simulation_ = std::move(start);
  simulation_.plant(options_.flaw);
  entries_.clear();
  examine(entries_.emplace_back(), world().tick(), 0);
  *base_ = world();
  base_tally_ = last();
  unspent_ = 0;
}

void Journal::step(std::span<const sim::SeatCommand> commands, sim::PhaseObserver* observer) {
  simulation_.step(commands, executor_, observer);
  const Tally before = last();
  Entry& entry = entries_.emplace_back();
  entry.commands.assign_range(commands);
  if (!spare_evidence_.empty()) {
    entry.evidence = std::move(spare_evidence_.back());
    spare_evidence_.pop_back();
  }
  examine(entry, before.tick + 1, before.commands + commands.size());
  if (observer != nullptr) observer->phase_ended("checksum");
  unspent_ += options_.copy_budget;
  if (unspent_ >= sim::state_bytes(world())) {
    unspent_ = 0;
    entry.state = spare_state_ ? std::move(spare_state_) : std::make_unique<sim::State>();
    *entry.state = world();
  }
  if (observer != nullptr) observer->phase_ended("evidence");
}

sim::EntityId Journal::corrupt() {
  const sim::EntityId entity = simulation_.corrupt_health();
  Entry& entry = entries_.back();
  examine(entry, entry.tally.tick, entry.tally.commands);
  if (entry.state) *entry.state = world();
  return entity;
}

void Journal::redo() {
  const std::deque<Entry> ran = std::move(entries_);
  restart(sim::Simulation(world().setup, *base_));
  count_from(ran.front().tally.commands);
  for (const Entry& entry : ran | std::views::drop(1)) step(entry.commands);
}

void Journal::agree(sim::Tick tick) {
  while (tick > first_tick() && !entry(tick).state) --tick;
  if (tick <= first_tick()) return;
  for (sim::Tick earlier = first_tick(); earlier < tick; ++earlier) {
    spare_evidence_.push_back(std::move(entries_.front().evidence));
    entries_.pop_front();
  }
  spare_state_ = std::exchange(base_, std::move(entries_.front().state));
  base_tally_ = entries_.front().tally;
}

Rerun Journal::rerun(sim::Tick until) const {
  Rerun rerun{sim::Simulation(world().setup, *base_)};
  rerun.simulation.plant(options_.flaw);
  const sim::World& again = rerun.simulation.world();
  sim::Checksummer checksummer;
  sim::AfterEachPhase hash([&](std::string_view name) {
    rerun.phases.push_back({std::string{name}, checksummer.checksum(again, executor_)});
  });
  for (sim::Tick tick = first_tick(); tick <= until; ++tick) {
    if (tick > first_tick()) rerun.simulation.step(entry(tick).commands, executor_, tick == until ? &hash : nullptr);
    rerun.tallies.push_back(tally_of(again, tick, checksummer.checksum(again, executor_), tally(tick).commands));
  }
  return rerun;
}

std::vector<sim::RowRange> Journal::recall(sim::Tick tick, sim::State& state) const {
  const Entry& kept = entry(tick);
  if (!kept.state && tick != last().tick) return sim::reconstruct(state, kept.evidence);
  const sim::State& current = world();
  state = kept.state ? *kept.state : current;
  return {};
}

Recap Journal::recap() const {
  Recap recap{base_tally_, sim::save_snapshot(*base_)};
  for (sim::Tick tick = first_tick() + 1; tick <= last().tick; ++tick)
    recap.turns.push_back(sim::pack_commands(entry(tick).commands));
  return recap;
}

void Journal::examine(Entry& entry, sim::Tick tick, sim::u64 commands) {
  entry.tally = tally_of(world(), tick, checksummer_.checksum(world(), executor_, entry.evidence), commands);
}

}  // namespace muster::app
