#include "sim/record/twin_run.hpp"

#include <numeric>

#include "sim/data/error.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::sim {
namespace {

constexpr std::size_t listed_differences = 10;

}  // namespace

void ShuffledExecutor::run(u32 chunks, const Task& task) {
  order_.resize(chunks);
  std::iota(order_.begin(), order_.end(), 0U);  // NOLINT(modernize-use-ranges): g++ 12 has no ranges::iota
  for (u32 left = chunks; left > 1; --left) std::swap(order_[left - 1], order_[random_.below(left)]);
  for (const u32 chunk : order_) task(chunk, random_.below(workers()));
}

TwinRun::TwinRun(Simulation original, Executor& executor, Tick period, Flaw flaw)
    : original_(std::move(original)), executor_(executor), period_(period), flaw_(std::move(flaw)) {
  original_.plant(flaw_);
  renew_twin();
}

void TwinRun::step(std::span<const SeatCommand> commands) {
  if (fault_) return;
  turns_.emplace_back(commands.begin(), commands.end());
  std::size_t phase = 0;
  AfterEachPhase keep([&](std::string_view) {
    if (phase == phases_.size()) phases_.emplace_back();
    phases_[phase++] = world();
  });
  original_.step(commands, executor_, &keep);
  fault_ = follow(*twin_, shuffled_);
  if (fault_ && agrees_in_order()) fault_->cause = SyncFault::Cause::chunk_order;
  if (!fault_ && turns_.size() == period_) renew_twin();
}

void TwinRun::renew_twin() {
  snapshot_ = save_snapshot(world());
  turns_.clear();
  try {
    twin_ = restored();
  } catch (const DataError& error) {
    fault_ = {SyncFault::Cause::snapshot, world().tick(), error.what()};
    return;
  }
  if (!same_state(world(), twin_->world())) {
    fault_ = {SyncFault::Cause::snapshot, world().tick(), "it came back changed",
              diff(world(), twin_->world(), listed_differences)};
  } else if (const std::optional<std::string_view> cache = original_.differing_cache(*twin_)) {
    fault_ = {SyncFault::Cause::stale_cache, world().tick(), std::string{*cache}};
  }
}

Simulation TwinRun::restored() const {
  Simulation twin(world().setup, load_snapshot(snapshot_));
  twin.plant(flaw_);
  return twin;
}

std::optional<SyncFault> TwinRun::follow(Simulation& twin, Executor& executor) const {
  std::optional<SyncFault> fault;
  std::size_t phase = 0;
  AfterEachPhase compare([&](std::string_view name) {
    const State& expected = phases_[phase++];
    if (fault || same_state(expected, twin.world())) return;
    fault = {SyncFault::Cause::hidden_state, world().tick(), std::string{name},
             diff(expected, twin.world(), listed_differences)};
  });
  twin.step(turns_.back(), executor, &compare);
  return fault;
}

bool TwinRun::agrees_in_order() const {
  Simulation twin = restored();
  for (const auto& turn : std::span{turns_}.first(turns_.size() - 1)) twin.step(turn, executor_);
  return !follow(twin, executor_);
}

}  // namespace muster::sim
