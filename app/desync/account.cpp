#include "app/desync/account.hpp"

#include <algorithm>

#include "net/protocol/plain_text.hpp"
#include "sim/data/error.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::app {
namespace {

std::optional<std::string> first_differing_phase(const std::vector<PhaseChecksum>& agreed,
                                                 const std::vector<PhaseChecksum>& odd) {
  constexpr std::size_t max_phase_name = 32;
  const auto [phase, other] =
      std::ranges::mismatch(agreed, odd, {}, &PhaseChecksum::checksum, &PhaseChecksum::checksum);
  if (phase == agreed.end() || other == odd.end()) return {};
  return net::plain_text(phase->name, max_phase_name);
}

void name_difference(const StatePair& states, Desync& desync) {
  desync.exact = states.origin.empty();
  if (const std::vector<sim::Difference> first = states.differences(1); !first.empty()) {
    desync.entity = first.front().entity;
    desync.field = first.front().name();
  } else if (!desync.exact) {
    const sim::ColumnBytes column = sim::columns_of(states.agreed)[states.origin.front().column];
    desync.field = sim::column_name(column.table, column.name);
  }
}

}  // namespace

Account::Account(const Journal& journal, sim::Tick first) : journal_(journal), testimony_{build_text()} {
  for (const Tally& tally : rerun(journal.last().tick).tallies) {
    if (tally.tick < first) continue;
    testimony_.live.push_back(journal.tally(tally.tick).checksum);
    testimony_.rerun.push_back(tally);
  }
}

Exhibit Account::show(const Demand& demand) {
  const Rerun& again = rerun(demand.tick);
  Exhibit exhibit{demand};
  sim::State state = again.simulation.world();
  if (demand.kind == Demand::Kind::rerun || again.tallies.back() == journal_.tally(demand.tick)) {
    exhibit.phases = again.phases;
  } else {
    exhibit.unexplained = journal_.recall(demand.tick, state);
  }
  const bool recalled = exhibit.unexplained.empty();
  if (!recalled) state = journal_.world();
  if (demand.kind == Demand::Kind::live_change)
    sim::xor_state(state, rerun(recalled ? demand.tick : journal_.last().tick).simulation.world());
  exhibit.snapshot = sim::save_snapshot(state);
  return exhibit;
}

Finding Account::examine(const Exhibit& odd, const Inquiry& inquiry, const Ruling& ruling) {
  Finding finding{.desync = {.tick = odd.demand.tick}};
  try {
    compare(odd, inquiry, ruling, finding);
  } catch (const sim::DataError&) {
    // A state that cannot be read costs the report its details, but must not cost the match its heal.
    finding.states.reset();
  }
  return finding;
}

std::optional<sim::Simulation> Account::take_outcome(const Inquiry& inquiry, const Ruling& ruling) {
  if (testimony_.rerun == ruling.line) return std::move(rerun(inquiry.held).simulation);
  try {
    std::optional<Moment> shown = agreed(inquiry.held, inquiry, ruling);
    if (!shown || sim::checksum(shown->state) != ruling.line.back().checksum) return {};
    return sim::Simulation(journal_.world().setup, std::move(shown->state));
  } catch (const sim::DataError&) {
    return {};
  }
}

Rerun& Account::rerun(sim::Tick until) {
  if (!reruns_.contains(until)) reruns_.emplace(until, journal_.rerun(until));
  return reruns_.at(until);
}

std::optional<Account::Moment> Account::agreed(sim::Tick tick, const Inquiry& inquiry, const Ruling& ruling) {
  if (testimony_.rerun[tick - inquiry.first] == ruling.line[tick - inquiry.first])
    return Moment{rerun(tick).simulation.world(), rerun(tick).phases};
  const Exhibit* const shown = ruling.donor ? inquiry.exhibit({*ruling.donor, tick, Demand::Kind::rerun}) : nullptr;
  if (shown == nullptr) return {};
  return Moment{sim::load_snapshot(shown->snapshot), shown->phases};
}

void Account::compare(const Exhibit& odd, const Inquiry& inquiry, const Ruling& ruling, Finding& finding) {
  const sim::Tick tick = odd.unexplained.empty() ? odd.demand.tick : inquiry.held;
  std::optional<Moment> right = agreed(tick, inquiry, ruling);
  if (!right) return;
  StatePair& states =
      finding.states.emplace(tick, std::move(right->state), sim::load_snapshot(odd.snapshot), odd.unexplained);
  const std::size_t columns = sim::columns_of(states.agreed).size();
  std::erase_if(states.origin, [&](const sim::RowRange& range) { return range.column >= columns; });
  if (odd.demand.kind == Demand::Kind::live_change) sim::xor_state(states.odd, states.agreed);
  finding.phase = first_differing_phase(right->phases, odd.phases);
  name_difference(states, finding.desync);
}

}  // namespace muster::app
