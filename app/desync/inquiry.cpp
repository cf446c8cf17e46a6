#include "app/desync/inquiry.hpp"

#include <algorithm>

#include "net/protocol/events.hpp"

namespace muster::app {
namespace {

using Tallies = std::vector<Tally>;

bool verdict_matches(const Inquiry& inquiry, const Witness& witness, const Tallies& line) {
  return witness.checksum == net::short_checksum(line[inquiry.judged - inquiry.first].checksum);
}

/// One that left without a word still counts, by its checksum in the verdict.
std::ptrdiff_t support(const Inquiry& inquiry, const Tallies& line) {
  return std::ranges::count_if(inquiry.witnesses, [&](const Witness& witness) {
    return witness.testimony ? witness.testimony->rerun == line : verdict_matches(inquiry, witness, line);
  });
}

const Witness* best_supported(const Inquiry& inquiry) {
  const Witness* best = nullptr;
  const auto rank = [&](const Witness& witness) {
    return std::pair{witness.present, support(inquiry, witness.testimony->rerun)};
  };
  for (const Witness& witness : inquiry.witnesses) {
    if (witness.testimony && (best == nullptr || rank(witness) > rank(*best))) best = &witness;
  }
  return best;
}

std::optional<Charge> charge_against(const Inquiry& inquiry, const Witness& witness, const Tallies& line) {
  if (!witness.testimony) {
    if (verdict_matches(inquiry, witness, line)) return {};
    return Charge{inquiry.judged, witness.checksum};
  }
  const std::optional<sim::Tick> tick = first_deviation(witness.testimony->live, line);
  if (!tick) return {};
  Charge charge{*tick, net::short_checksum(witness.testimony->live[*tick - inquiry.first])};
  const Demand demand{witness.peer, *tick,
                      witness.testimony->rerun == line ? Demand::Kind::live_change : Demand::Kind::live};
  if (witness.present || inquiry.exhibit(demand) != nullptr) charge.demand = demand;
  return charge;
}

std::vector<Charge> bring_charges(const Inquiry& inquiry, const Tallies& line) {
  std::vector<Charge> charges;
  for (const Witness& witness : inquiry.witnesses) {
    const std::optional<Charge> own = charge_against(inquiry, witness, line);
    if (!own) continue;
    auto joint = std::ranges::find_if(
        charges, [&](const Charge& other) { return other.tick == own->tick && other.checksum == own->checksum; });
    if (joint == charges.end()) joint = charges.insert(joint, *own);
    if (!joint->demand) joint->demand = own->demand;
    joint->peers.set(witness.peer);
  }
  std::ranges::stable_sort(charges, {}, &Charge::tick);
  return charges;
}

Remedy remedy_for(const Inquiry& inquiry, const Ruling& ruling) {
  const bool has_equal_rival = std::ranges::any_of(inquiry.witnesses, [&](const Witness& witness) {
    return witness.testimony && witness.testimony->rerun != ruling.line &&
           support(inquiry, witness.testimony->rerun) >= support(inquiry, ruling.line);
  });
  if (has_equal_rival) return Remedy::fixed_rule;
  std::size_t agreeing = inquiry.witnesses.size();
  for (const Charge& charge : ruling.charges) agreeing -= charge.peers.count();
  const auto outnumbered = [&](const Charge& charge) { return charge.peers.count() < agreeing; };
  return std::ranges::all_of(ruling.charges, outnumbered) ? Remedy::majority : Remedy::resimulated;
}

}  // namespace

Witness* Inquiry::present_witness(net::PeerId peer) {
  const auto found = std::ranges::find(witnesses, peer, &Witness::peer);
  return found != witnesses.end() && found->present ? &*found : nullptr;
}

const Exhibit* Inquiry::exhibit(const Demand& demand) const {
  const auto found = std::ranges::find(exhibits, demand, &Exhibit::demand);
  return found != exhibits.end() ? &*found : nullptr;
}

bool Inquiry::fits(const Testimony& testimony) const {
  sim::Tick next = first;
  for (const Tally& tally : testimony.rerun) {
    if (tally.tick != next++) return false;
  }
  return next == held + 1 && testimony.live.size() == testimony.rerun.size();
}

std::optional<Ruling> rule(const Inquiry& inquiry, const std::vector<Tally>& fallback) {
  if (awaited_peers(inquiry, {}).any()) return {};
  const Witness* const best = best_supported(inquiry);
  Ruling ruling{best != nullptr ? best->testimony->rerun : fallback};
  ruling.charges = bring_charges(inquiry, ruling.line);
  ruling.remedy = remedy_for(inquiry, ruling);
  const auto lacks_line = [&](const Witness& witness) {
    return witness.present && witness.testimony->rerun != ruling.line;
  };
  const auto demand = [&](const Demand& wanted) {
    if (!std::ranges::contains(ruling.demands, wanted)) ruling.demands.push_back(wanted);
  };
  if (std::ranges::any_of(inquiry.witnesses, lacks_line)) {
    ruling.donor = best->peer;
    demand({best->peer, inquiry.held, Demand::Kind::rerun});
  }
  for (const Charge& charge : ruling.charges) {
    if (!charge.demand) continue;
    demand(*charge.demand);
    if (ruling.donor) demand({*ruling.donor, charge.tick, Demand::Kind::rerun});
  }
  return ruling;
}

net::PeerSet awaited_peers(const Inquiry& inquiry, const std::optional<Ruling>& ruling) {
  net::PeerSet awaited;
  for (const Witness& witness : inquiry.witnesses) awaited[witness.peer] = witness.present && !witness.testimony;
  if (!ruling) return awaited;
  for (const Demand& demand : ruling->demands) {
    if (inquiry.exhibit(demand) == nullptr) awaited.set(demand.peer);
  }
  return awaited;
}

std::optional<sim::Tick> first_deviation(const std::vector<sim::u64>& live, const std::vector<Tally>& line) {
  const auto tally = std::ranges::mismatch(live, line, {}, {}, &Tally::checksum).in2;
  return tally == line.end() ? std::nullopt : std::optional{tally->tick};
}

}  // namespace muster::app
