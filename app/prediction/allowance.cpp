#include "app/prediction/allowance.hpp"

#include <algorithm>

namespace muster::app {
namespace {

/// Besides its rebuild, a frame runs one new tick, and copies about as much as one more costs.
constexpr sim::i64 steps_of_any_frame = 2;
/// A shorter prediction is not worth half a processor.
constexpr sim::Tick ticks_worth_keeping = 3;
/// With less, it would soon be off again.
constexpr sim::Tick ticks_worth_resuming = 5;
/// Until there are so many costs, the rest count as nothing.
constexpr std::size_t fewest_costs = 5;

}  // namespace

void Allowance::note_tick(net::Duration cost, net::Duration interval) {
  confirmed_.add(cost);
  // While it is off, nothing else replaces the costs of its last guesses.
  if (ticks_ == 0 && ++ticks_off_ % sim::ticks_per_second == 0) guessed_.add({});
  const net::Duration step = std::max({confirmed_.usual(), guessed_.usual(), net::Duration{1}});
  const auto affordable =
      static_cast<sim::Tick>(std::clamp<sim::i64>(interval / 2 / step - steps_of_any_frame, 0, most_ticks));
  ticks_ = affordable >= (ticks_ > 0 ? ticks_worth_keeping : ticks_worth_resuming) ? affordable : 0;
}

net::Duration Allowance::RecentCosts::usual() const {
  auto costs = costs_;
  const std::span known = std::span{costs}.first(std::clamp(next_, fewest_costs, costs.size()));
  std::ranges::sort(known);
  return known[known.size() / 4];
}

}  // namespace muster::app
