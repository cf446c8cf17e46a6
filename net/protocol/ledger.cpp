#include "net/protocol/ledger.hpp"

#include "net/protocol/keyring.hpp"
#include "net/protocol/plain_text.hpp"

namespace muster::net {
namespace {

constexpr std::size_t max_kicked_keys = 256;
/// No item but a message comes near it.
constexpr std::size_t max_item_bytes = 1024;

PeerSet present_in(const RoomState& state) {
  return those_of(PeerSet{}.set(), [&](PeerId peer) { return state.members[peer].has_value(); });
}

}  // namespace

RoomState Ledger::found(RoomId id, Duration drop_after, const wire::Credentials& founder, std::string_view name) {
  RoomState state{
      .id = id, .drop_after_ms = static_cast<u32>(ceil<std::chrono::milliseconds>(drop_after).count()), .active = 1};
  const Member& member =
      state.members[0].emplace(Member{.credentials = founder, .name = plain_text(name, max_name_bytes), .since = 1});
  for (const Change::Kind kind : {Change::Kind::joined, Change::Kind::activated}) {
    state.changes.push_back({kind, member.id, founder.key, member.name});
  }
  return state;
}

bool Ledger::is_sound(const Snapshot& snapshot) {
  // Far from where a counter would wrap, and years of play from its start.
  constexpr Tick last_tick = 0xf000'0000;
  constexpr u64 last_offset = u64{1} << 60U;
  const RoomState& state = snapshot.room;
  if (state.tick > last_tick || snapshot.chronicle_offset > last_offset) return false;
  const auto is_plain = [](const std::string& name) { return name == plain_text(name, max_name_bytes); };
  const PeerSet present = present_in(state);
  const PeerSet sound = those_of(present, [&](PeerId peer) {
    const Member& member = *state.members[peer];
    return member.id == peer && member.door < max_peers && is_plain(member.name);
  });
  return sound == present && (state.active & ~present).none() && state.judged <= state.tick &&
         state.tick - state.judged <= max_lead && state.drop_after_ms > 0 &&
         std::ranges::all_of(state.changes, [&](const Change& change) {
           return change.peer < max_peers && change.kind <= Change::Kind::left && change.cause <= Departure::kicked &&
                  is_plain(change.name);
         });
}

Ledger::Ledger(RoomState state, const Cryptography& cryptography)
    : state_(std::move(state)), cryptography_(&cryptography), present_(present_in(state_)) {}

const Member* Ledger::find(const PublicKey& key, PublicKey wire::Credentials::* kind) const {
  for (const PeerId peer : Each(present_)) {
    if (member(peer)->credentials.*kind == key) return member(peer);
  }
  return nullptr;
}

bool Ledger::is_news(const wire::Letter& letter) const {
  const Member* author = member(letter.author);
  return author != nullptr && letter.end() > author->received &&
         is_genuine(letter, author->credentials, *cryptography_);
}

std::optional<Progress> Ledger::sending(PeerId peer) const {
  std::span<const u8> rest = member(peer)->unread;
  const auto item = unpack_front<wire::Item>(rest);
  const auto* payload = item ? std::get_if<wire::Payload>(&*item) : nullptr;
  return payload != nullptr ? std::optional(Progress{rest.size(), payload->size}) : std::nullopt;
}

// What changes in this step is told in the next, so that the game has a leaver's last messages first.
Step Ledger::apply(wire::Deeds& deeds) {
  Step step{.tick = ++state_.tick, .epoch = state_.epoch, .changes = std::exchange(state_.changes, {})};
  std::vector<wire::Letter> letters = std::exchange(deeds.letters, {});
  for (wire::Letter& letter : letters) {
    if (!is_news(letter)) continue;
    Member& author = *state_.members[letter.author];
    if (letter.offset > author.received || author.since > step.tick) continue;
    // Its author may have cut the same bytes in two ways.
    const auto known = static_cast<std::ptrdiff_t>(author.received - letter.offset);
    author.unread.insert(author.unread.end(), letter.bytes.begin() + known, letter.bytes.end());
    author.received = letter.end();
    read_items(letter.author, step);
    deeds.letters.push_back(std::move(letter));
  }
  for (const std::vector<Verdict::Group>& groups : deeds.verdicts) {
    if (state_.judged + 1 < state_.tick) step.verdicts.push_back({++state_.judged, groups});
  }
  return step;
}

void Ledger::apply(const wire::Proposal& decision) {
  ++state_.epoch;
  for (const PeerId peer : Each(state_.active & decision.quit)) remove(peer, Departure::quit);
  for (const PeerId peer : Each(state_.active & decision.voted_out)) remove(peer, Departure::voted_out);
  for (const PeerId peer : Each(present_ & decision.vanished)) remove(peer, Departure::vanished);
  const PeerSet active = decision.active & present_;
  for (const PeerId peer : Each(state_.active & ~active)) note(Change::Kind::retired, peer);
  for (const PeerId peer : Each(active & ~state_.active)) note(Change::Kind::activated, peer);
  state_.active = active;
}

void Ledger::read_items(PeerId author, Step& step) {
  Bytes unread = std::move(state_.members[author]->unread);
  std::span<const u8> rest = unread;
  while (!rest.empty() && present_[author]) {
    std::span<const u8> after = rest;
    const std::expected<wire::Item, Unreadable> item = unpack_front<wire::Item>(after);
    const auto* payload = item ? std::get_if<wire::Payload>(&*item) : nullptr;
    if (!item && item.error() == Unreadable::incomplete && rest.size() < max_item_bytes) break;
    if (!item || (payload != nullptr && payload->size > max_message_bytes)) {
      after = {};
    } else if (payload != nullptr) {
      if (after.size() < payload->size) break;
      step.messages.push_back({author, {after.begin(), after.begin() + payload->size}});
      after = after.subspan(payload->size);
    } else if (const auto* admission = std::get_if<wire::Admit>(&*item)) {
      admit(author, *admission);
    } else {
      dismiss(author, std::get<wire::Dismiss>(*item));
    }
    rest = after;
  }
  if (!present_[author]) return;
  state_.members[author]->unread = rest.size() == unread.size() ? std::move(unread) : Bytes(rest.begin(), rest.end());
}

void Ledger::admit(PeerId door, const wire::Admit& admission) {
  const wire::Credentials& credentials = admission.credentials;
  if (find(credentials.exchange_key, &wire::Credentials::exchange_key) != nullptr ||
      std::ranges::contains(state_.kicked, credentials.key) || !is_genuine(credentials, *cryptography_)) {
    return;
  }
  if (const Member* earlier = find(credentials.key, &wire::Credentials::key)) {
    if (state_.active[earlier->id] || earlier->id == door) return;
    remove(earlier->id, Departure::vanished);
  }
  if (present_.all()) return;
  PeerId& place = state_.last_place;
  do {
    place = static_cast<PeerId>((place + 1U) % max_peers);
  } while (present_[place]);
  state_.members[place] = {place, credentials,       plain_text(admission.name, max_name_bytes),
                           door,  admission.address, state_.tick + 1};
  present_.set(place);
  note(Change::Kind::joined, place);
}

void Ledger::dismiss(PeerId author, const wire::Dismiss& dismissal) {
  const Member* leaver = find(dismissal.exchange_key, &wire::Credentials::exchange_key);
  if (leaver == nullptr || state_.active[leaver->id]) return;
  if (leaver->id == author) return remove(author, Departure::quit);
  if (!state_.active[author]) return;
  if (dismissal.cause != Departure::kicked) return remove(leaver->id, Departure::vanished);
  if (state_.kicked.size() >= max_kicked_keys) state_.kicked.erase(state_.kicked.begin());
  state_.kicked.push_back(leaver->credentials.key);
  remove(leaver->id, Departure::kicked);
}

void Ledger::remove(PeerId peer, Departure cause) {
  note(Change::Kind::left, peer, cause);
  leavers_.push_back({member(peer)->credentials.exchange_key, cause});
  state_.members[peer].reset();
  state_.active.reset(peer);
  present_.reset(peer);
}

void Ledger::note(Change::Kind kind, PeerId peer, Departure cause) {
  state_.changes.push_back({kind, peer, member(peer)->credentials.key, member(peer)->name, cause});
}

}  // namespace muster::net
