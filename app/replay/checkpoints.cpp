#include "app/replay/checkpoints.hpp"

#include "sim/record/columns.hpp"

namespace muster::app {

void Checkpoints::add(const sim::State& state) {
  const sim::Tick tick = state.globals.tick[0];
  if (!states_.try_emplace(tick, state).second) return;
  bytes_ += sim::state_bytes(state);
  while (bytes_ > most_bytes_ && states_.size() > 1) {
    const auto last = std::prev(states_.end());
    const auto furthest = tick - states_.begin()->first > last->first - tick ? states_.begin() : last;
    bytes_ -= sim::state_bytes(furthest->second);
    states_.erase(furthest);
  }
}

const sim::State* Checkpoints::find(sim::Tick tick) const {
  const auto after = states_.upper_bound(tick);
  return after == states_.begin() ? nullptr : &std::prev(after)->second;
}

}  // namespace muster::app
