#include "net/soak/referee.hpp"

#include <fmt/core.h>

#include "net/protocol/memory.hpp"
#include "net/protocol/packing.hpp"

namespace muster::net {

void Referee::confirm(Tick tick, u64 state) {
  if (states_.size() < tick) states_.resize(tick);
  std::optional<u64>& known = states_[tick - 1];
  if (known && *known != state) object(fmt::format("two histories at step {}", tick));
  known = state;
}

// Two decisions need not lead to two histories, since one side may never get far enough; but they could.
void Referee::witness(const Bytes& memory) {
  for (const wire::Vote& vote : unpack<Memory>(memory).value_or(Memory{}).votes) {
    const auto opening = decisions_.find(vote.epoch - 1);
    if (!vote.accepted || (vote.epoch > 0 && opening == decisions_.end())) continue;
    const std::size_t voters = vote.epoch == 0 ? 1 : opening->second.active.count();
    if (acceptors_[{vote.epoch, vote.accepted->ballot}].set(vote.voter).count() <= voters / 2) continue;
    if (decisions_.try_emplace(vote.epoch, vote.accepted->proposal).first->second != vote.accepted->proposal) {
      object(fmt::format("two decisions in epoch {}", vote.epoch));
    }
  }
}

bool Referee::has_removed(PeerId peer, Epoch epoch) const {
  return std::any_of(decisions_.lower_bound(epoch), decisions_.end(), [&](const auto& decision) {
    return (decision.second.quit | decision.second.vanished | decision.second.voted_out).test(peer);
  });
}

void Referee::object(std::string fault) {
  if (!fault_) fault_ = std::move(fault);
}

}  // namespace muster::net
