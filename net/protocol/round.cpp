#include "net/protocol/round.hpp"

namespace muster::net {

Round::Round(PeerSet active, Tick last_before, Tick last_judged) : active_(active), last_judged_(last_judged) {
  for (const PeerId peer : Each(active)) authors_[peer].emplace(Author{{last_before, last_judged}});
}

Tick Round::held() const {
  Tick tick = ~Tick{0};
  for (const PeerId peer : Each(active_)) tick = std::min(tick, log(peer).last_turn());
  return tick;
}

PeerSet Round::lacking(Tick tick) const {
  return those_of(active_, [&](PeerId peer) { return log(peer).last_turn() < tick; });
}

PeerSet Round::broken() const {
  return those_of(active_, [&](PeerId peer) { return log(peer).broken(); });
}

wire::Deeds Round::take_deeds() {
  wire::Deeds deeds;
  std::size_t reported_by_all = max_lead;
  for (const PeerId peer : Each(active_)) {
    Author& author = *authors_[peer];
    wire::Turn turn = author.log.take_turn();
    std::ranges::move(turn.letters, std::back_inserter(deeds.letters));
    std::ranges::copy(turn.checksums, std::back_inserter(author.checksums));
    reported_by_all = std::min(reported_by_all, author.checksums.size());
  }
  while (deeds.verdicts.size() < reported_by_all) deeds.verdicts.push_back(take_verdict());
  // Everyone has run a tick that has a verdict, so nobody will ask for its turns.
  for (const PeerId peer : Each(active_)) log(peer).forget_through(last_judged_);
  return deeds;
}

std::vector<Verdict::Group> Round::take_verdict() {
  std::vector<Verdict::Group> groups;
  for (const PeerId peer : Each(active_)) {
    std::deque<u32>& checksums = authors_[peer]->checksums;
    if (const u32 checksum = checksums.front(); checksum != 0) {
      const auto group = std::ranges::find(groups, checksum, &Verdict::Group::checksum);
      (group == groups.end() ? groups.emplace_back(Verdict::Group{checksum}) : *group).peers.set(peer);
    }
    checksums.pop_front();
  }
  if (groups.size() > 1) {
    std::ranges::stable_sort(groups, std::greater{}, [](const Verdict::Group& group) { return group.peers.count(); });
  }
  ++last_judged_;
  return groups;
}

}  // namespace muster::net
