#include "net/protocol/channels.hpp"

namespace muster::net {
namespace {

/// No MessagePack begins with it.
constexpr u8 sealed_mark = 0xc1;
constexpr std::size_t hint_bytes = 4;
constexpr std::size_t header_bytes = wire::sealed_header_bytes;
constexpr std::size_t counter_bytes = header_bytes - 1 - hint_bytes;

}  // namespace

void Channels::set_password_key(const Secret& key) {
  if (std::exchange(password_key_, key) != key) channels_.clear();
}

std::optional<u64> Channels::add(const PublicKey& theirs) {
  if (const auto known = channels_.find(theirs); known != channels_.end()) return known->second.proof;
  const PublicKey& own = keyring_->credentials().exchange_key;
  const std::optional<Secret> shared = keyring_->shared_secret(theirs);
  if (!shared || theirs == own) return std::nullopt;
  const auto key_for = [&](Purpose purpose, const PublicKey& first, const PublicKey& second) {
    return keyring_->cryptography().hash(text_for(purpose, *shared, first, second), password_key_);
  };
  const u64 proof = load_number(key_for(Purpose::proof, std::min(own, theirs), std::max(own, theirs)));
  channels_[theirs] = {key_for(Purpose::link, own, theirs), key_for(Purpose::link, theirs, own), proof};
  return proof;
}

void Channels::keep_only(const std::function<bool(const PublicKey&)>& needed) {
  std::erase_if(channels_, [&](const auto& channel) { return !needed(channel.first); });
}

void Channels::send(const PublicKey& to, const Address& address, const wire::Sealed& message) {
  const auto channel = channels_.find(to);
  if (channel == channels_.end() || address.port == 0) return;
  constexpr std::size_t usual_bytes = 160;
  Bytes bytes;
  bytes.reserve(usual_bytes);
  bytes.resize(header_bytes, sealed_mark);
  std::copy_n(keyring_->credentials().exchange_key.begin(), hint_bytes, bytes.begin() + 1);
  store_number(++counter_, std::span(bytes).last(counter_bytes));
  pack_into(message, bytes);
  bytes.resize(bytes.size() + Cryptography::tag_bytes);
  keyring_->cryptography().encrypt(std::span(bytes).subspan(header_bytes), counter_, channel->second.sending);
  packets_.push_back({address, std::move(bytes)});
}

bool Channels::is_sealed(std::span<const u8> packet) {
  return packet.size() > header_bytes + Cryptography::tag_bytes && packet[0] == sealed_mark;
}

std::optional<Channels::Opened> Channels::open(std::span<const u8> packet) {
  const std::span<const u8> hint = packet.subspan(1, hint_bytes);
  const u64 counter = load_number(packet.subspan(1 + hint_bytes, counter_bytes));
  PublicKey lowest{};
  std::ranges::copy(hint, lowest.begin());
  for (auto found = channels_.lower_bound(lowest);
       found != channels_.end() && std::equal(hint.begin(), hint.end(), found->first.begin()); ++found) {
    Channel& channel = found->second;
    if (counter <= channel.highest) {
      const u64 age = channel.highest - counter;
      if (age >= channel.seen.size() || channel.seen[age]) continue;
    }
    const auto plain = keyring_->cryptography().decrypt(packet.subspan(header_bytes), counter, channel.receiving);
    if (!plain) continue;
    if (counter > channel.highest) {
      channel.seen <<= std::min<u64>(counter - channel.highest, channel.seen.size());
      channel.highest = counter;
    }
    channel.seen.set(channel.highest - counter);
    std::optional<wire::Sealed> message = unpack<wire::Sealed>(*plain);
    if (!message) break;
    return Opened{found->first, std::move(*message)};
  }
  return std::nullopt;
}

}  // namespace muster::net
