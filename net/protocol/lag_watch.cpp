#include "net/protocol/lag_watch.hpp"

namespace muster::net {
namespace {

constexpr Duration notable_wait = std::chrono::milliseconds(300);
constexpr Duration notable_silence = std::chrono::milliseconds(600);
/// So a peer is blamed if it is awaited for more than a fifth of the time.
constexpr int drain_divisor = 4;

}  // namespace

void LagWatch::advance(PeerSet awaited, Time now) {
  const Duration elapsed = now - std::exchange(advanced_at_, now).value_or(now);
  for (const PeerId peer : Each(owing_ | awaited)) {
    Duration& waited = waited_[peer];
    waited =
        std::clamp(waited + (awaited[peer] ? elapsed : -elapsed / drain_divisor), Duration{}, notable_wait * 3 / 2);
    owing_[peer] = waited > Duration{};
    blames_[peer] = waited > notable_wait;
  }
}

Lag LagWatch::lag_of(PeerId peer, PeerId self, PeerSet active, const Contacts& contacts, Time now) const {
  if (contacts.silence(peer, now) > notable_silence) return Lag::link;
  if (peer != self && contacts[peer].pulse.overloaded) return Lag::processor;
  const PeerSet witnesses = (contacts.reached(Link::idle_patience, now).set(self) & active).reset(peer);
  const PeerSet accusers = those_of(
      witnesses, [&](PeerId witness) { return (witness == self ? blames_ : contacts[witness].standing.blames)[peer]; });
  return 2 * accusers.count() > witnesses.count() ? Lag::link : Lag::none;
}

}  // namespace muster::net
