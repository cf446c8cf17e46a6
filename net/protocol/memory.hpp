#pragma once

#include "net/protocol/wire.hpp"

namespace muster::net {

/// What must outlive a crash: how to get back in, and the word that this peer has given in agreements.
struct Memory {
  RoomId room = 0;
  Secret password_key{};
  std::vector<Address> addresses;
  /// It knows all its votes from this epoch on, and so may vote in no earlier one.
  Epoch first_epoch = 0;
  std::vector<wire::Vote> votes;

  /// The last that it gave in that epoch, or a blank one.
  wire::Vote vote_in(Epoch epoch, PeerId self) const {
    const auto found = std::ranges::find(votes, epoch, &wire::Vote::epoch);
    return found != votes.end() ? *found : wire::Vote{epoch, self};
  }

  /// A peer that missed the end of an epoch may still need this one's vote in it, so a few are kept.
  void keep(const wire::Vote& vote) {
    constexpr std::size_t max_votes = 4;
    std::erase_if(votes, [&](const wire::Vote& kept) { return kept.epoch == vote.epoch; });
    votes.insert(std::ranges::upper_bound(votes, vote.epoch, {}, &wire::Vote::epoch), vote);
    if (votes.size() <= max_votes) return;
    first_epoch = std::max(first_epoch, votes.front().epoch + 1);
    votes.erase(votes.begin());
  }

  static auto fields(auto& m) { return std::tie(m.room, m.password_key, m.addresses, m.first_epoch, m.votes); }
  friend bool operator==(const Memory&, const Memory&) = default;
};

}  // namespace muster::net
