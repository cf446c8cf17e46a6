#pragma once

#include "net/protocol/byte_log.hpp"
#include "net/protocol/keyring.hpp"
#include "net/protocol/ledger.hpp"

namespace muster::net {

/// What is on its way into the stream: this peer's own items, and the letters of followers that it carries. It keeps
/// each until the ledger has it.
class Post {
 public:
  Post(PeerId self, const Keyring& keyring, const Ledger& ledger) : self_(self), keyring_(&keyring), ledger_(&ledger) {}

  void submit(const wire::Item& item) { own_.append(pack(item)); }
  void submit_message(std::span<const u8> message);
  void carry(wire::Letter letter);

  /// For an active peer's next turn.
  std::vector<wire::Letter> for_turn();
  /// For a follower to send on. A letter is given again if it has not come back within `patience`.
  std::vector<wire::Letter> for_sponsor(Duration patience, Time now);
  /// The turns beyond an epoch's end are void, so what was in them must go again.
  void begin_epoch();
  void forget(PeerId author) { held_[author].clear(); }

 private:
  struct Held {
    wire::Letter letter;
    /// When it was put in a turn or sent on.
    std::optional<Time> passed_at;
  };

  /// Of at most `max_bytes`, and only within `window` of what the ledger has.
  std::optional<wire::Letter> cut_letter(std::size_t max_bytes, std::size_t window);
  void drop_delivered();

  PeerId self_;
  const Keyring* keyring_;
  const Ledger* ledger_;
  ByteLog own_;
  u64 cut_ = 0;
  /// By author and offset.
  std::array<std::map<u64, Held>, max_peers> held_;
};

}  // namespace muster::net
