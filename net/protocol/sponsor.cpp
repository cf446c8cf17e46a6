#include "net/protocol/sponsor.hpp"

namespace muster::net {

void Sponsor::choose(const Contacts& contacts, PeerSet candidates, PeerSet active, u64 position, Time now) {
  constexpr Duration patience = std::chrono::milliseconds(400);
  if (peer_ && !candidates[*peer_]) peer_.reset();
  const PeerSet usable = candidates & contacts.reached(Link::idle_patience, now);
  const PeerSet ahead = those_of(usable, [&](PeerId peer) { return contacts[peer].standing.chronicle_end > position; });
  if (std::exchange(position_, position) != position || ahead.none()) fed_at_ = now;

  if (peer_) {
    const Link& link = contacts[*peer_].link;
    const Duration trial = patience + link.round_trip().value_or(Duration{});
    const bool serves = link.works(now, Link::busy_patience) && starved(now) < trial;
    const bool second_hand = !active[*peer_] && (usable & active).any();
    if (now - chosen_at_ < trial || (serves && !second_hand)) return;
  }
  for (const PeerSet choice : {ahead & active, starved(now) > patience ? ahead : PeerSet{}, usable & active, usable}) {
    if (choice.none()) continue;
    const PeerSet later = those_of(choice, [&](PeerId peer) { return peer > peer_; });
    peer_ = *Each(later.any() ? later : choice);
    chosen_at_ = now;
    return;
  }
}

}  // namespace muster::net
