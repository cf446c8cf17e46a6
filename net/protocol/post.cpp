#include "net/protocol/post.hpp"

namespace muster::net {
namespace {

/// A follower's letter fits one packet.
constexpr std::size_t max_follower_letter_bytes = wire::max_sealed_bytes - 90;
constexpr std::size_t max_held_letters = 64;

}  // namespace

void Post::submit_message(std::span<const u8> message) {
  submit(wire::Payload{static_cast<u32>(message.size())});
  own_.append(message);
}

void Post::carry(wire::Letter letter) {
  if (letter.author >= max_peers || letter.author == self_) return;
  std::map<u64, Held>& held = held_[letter.author];
  if (held.contains(letter.offset) || !ledger_->is_news(letter)) return;
  const u64 offset = letter.offset;
  held.emplace(offset, Held{std::move(letter)});
  if (held.size() > max_held_letters) held.erase(std::prev(held.end()));
}

std::vector<wire::Letter> Post::for_turn() {
  drop_delivered();
  std::vector<wire::Letter> letters;
  constexpr std::size_t own_window = 4 * wire::Turn::max_own_bytes;
  if (auto own = cut_letter(wire::Turn::max_own_bytes, own_window)) letters.push_back(std::move(*own));
  std::size_t carried_bytes = 0;
  for (const PeerId author : Each(ledger_->present())) {
    u64 reached = ledger_->member(author)->received;
    for (auto& [offset, held] : held_[author]) {
      if (offset > reached) break;
      reached = std::max(reached, held.letter.end());
      if (held.passed_at) continue;
      carried_bytes += held.letter.bytes.size();
      if (carried_bytes > wire::Turn::max_carried_bytes || letters.size() == wire::Turn::max_letters) return letters;
      held.passed_at = never;
      letters.push_back(held.letter);
    }
  }
  return letters;
}

std::vector<wire::Letter> Post::for_sponsor(Duration patience, Time now) {
  drop_delivered();
  while (held_[self_].size() < max_held_letters) {
    std::optional<wire::Letter> own = cut_letter(max_follower_letter_bytes, ByteLog::window_bytes);
    if (!own) break;
    held_[self_][own->offset].letter = *own;
  }
  std::vector<wire::Letter> letters;
  for (const PeerId author : Each(ledger_->present())) {
    for (auto& [offset, held] : held_[author]) {
      if (held.passed_at && now - *held.passed_at < patience) continue;
      held.passed_at = now;
      letters.push_back(held.letter);
    }
  }
  return letters;
}

void Post::begin_epoch() {
  cut_ = 0;
  held_[self_].clear();
  for (std::map<u64, Held>& letters : held_) {
    for (auto& [offset, held] : letters) held.passed_at.reset();
  }
}

std::optional<wire::Letter> Post::cut_letter(std::size_t max_bytes, std::size_t window) {
  const u64 received = ledger_->member(self_)->received;
  cut_ = std::max(cut_, received);
  const std::span<const u8> bytes = own_.bytes(cut_, cut_ + max_bytes);
  if (bytes.empty() || cut_ - received >= window) return std::nullopt;
  return keyring_->sign_letter(self_, std::exchange(cut_, cut_ + bytes.size()), bytes);
}

void Post::drop_delivered() {
  own_.forget_before(std::min(own_.size(), ledger_->member(self_)->received));
  for (const PeerId author : Each(ledger_->present())) {
    const u64 received = ledger_->member(author)->received;
    std::erase_if(held_[author], [&](const auto& held) { return held.second.letter.end() <= received; });
  }
}

}  // namespace muster::net
