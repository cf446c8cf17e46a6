#include "net/protocol/mesh.hpp"

namespace muster::net {
namespace {

constexpr Duration min_resend_interval = std::chrono::milliseconds(5);
constexpr Duration max_resend_interval = std::chrono::milliseconds(42);
constexpr Duration idle_interval = std::chrono::milliseconds(250);

/// The most that these take in a packet: an update's fixed fields, one of its wants or pulses, one of its vote
/// sequences, and a slice without its bytes.
constexpr std::size_t update_bytes = 80;
constexpr std::size_t entry_bytes = 10;
constexpr std::size_t sequence_bytes = 5;
constexpr std::size_t slice_bytes = 13;
static_assert(update_bytes + max_peers * (2 * entry_bytes + sequence_bytes) < wire::max_sealed_bytes);

}  // namespace

void Mesh::set_tick_interval(Duration interval) {
  resend_interval_ = std::clamp(interval * 5 / 4, min_resend_interval, max_resend_interval);
}

void Mesh::hurry(PeerSet peers) {
  for (const PeerId peer : Each(peers & contacts_->all())) (*contacts_)[peer].owed_update = true;
}

void Mesh::send(const News& news, Time now) {
  deadline_ = never;
  PeerSet due;
  for (const PeerId peer : Each(contacts_->all())) {
    const Contact& contact = (*contacts_)[peer];
    const Duration interval = is_busy(peer, news, now) ? resend_interval_ : idle_interval;
    due[peer] = contact.owed_update || now >= contact.sent_at + interval;
    deadline_ = std::min(deadline_, (due[peer] ? now : contact.sent_at) + interval);
  }
  if (due.none()) return;

  const PeerSet direct = contacts_->reached(Link::busy_patience, now);
  const PeerSet reaches = contacts_->reached(Link::idle_patience, now);
  const PeerSet misses = contacts_->silent_for(idle_interval, now) | (news.active & contacts_->all() & ~direct);
  for (const PeerId peer : Each(due)) {
    Contact& contact = (*contacts_)[peer];
    contact.sent_at = now;
    contact.owed_update = false;
    wire::Update update{contact.link.stamp(now), standing_for(peer, news, direct), {}, {news.epoch}};
    update.standing.reaches = reaches;
    update.standing.misses = misses;
    for (const PeerId missed : Each(contact.standing.misses & contacts_->all())) {
      const Contact& other = (*contacts_)[missed];
      if (now - other.alive_at < Link::idle_patience)
        update.pulses.push_back({missed, other.exchange_key[0], other.pulse});
    }
    if (news.term != nullptr && news.active[peer] && contact.epoch == news.epoch) send_votes(contact, *news.term);
    send_logs(contact, std::move(update), news, now);
  }
}

bool Mesh::is_busy(PeerId peer, const News& news, Time now) const {
  const Contact& contact = (*contacts_)[peer];
  return (news.term != nullptr && news.active[peer]) || peer == news.sponsor ||
         (contact.wants(wire::chronicle) && contact.link.hears(now));
}

wire::Standing Mesh::standing_for(PeerId peer, const News& news, PeerSet direct) const {
  wire::Standing standing{
      .pulse = {contacts_->own_beat(), news.overloaded}, .chronicle_end = chronicle_->settled(), .blames = news.blames};
  if (peer == news.sponsor) standing.wants.push_back({wire::chronicle, chronicle_->log().size()});
  if (news.term == nullptr || !news.active[peer]) return standing;
  for (const PeerId author : Each((news.active & ~direct).set(peer).reset(self_))) {
    standing.wants.push_back({author, news.term->round.log(author).bytes().size()});
  }
  for (const wire::SignedVote& vote : news.term->votes) standing.votes.push_back(vote.vote.sequence);
  return standing;
}

void Mesh::send_logs(Contact& contact, wire::Update update, const News& news, Time now) {
  std::size_t room = wire::max_sealed_bytes - update_bytes - sequence_bytes * update.standing.votes.size() -
                     entry_bytes * (update.standing.wants.size() + update.pulses.size());
  wire::Sealed packet = std::move(update);
  wire::Slices* filling = &std::get<wire::Update>(packet).logs;
  const Duration patience = contact.link.round_trip().value_or(Duration{}) + 2 * resend_interval_;
  // What it wanted before it fell silent is stale.
  if (!contact.link.hears(now)) contact.standing.wants.clear();
  std::bitset<wire::chronicle + 1> served;
  for (const auto& [id, acknowledged] : contact.standing.wants) {
    const bool is_turns = id < max_peers && news.term != nullptr && news.active[id] && contact.epoch == news.epoch;
    if ((!is_turns && id != wire::chronicle) || served[id]) continue;
    served.set(id);
    const ByteLog& log = is_turns ? news.term->round.log(id).bytes() : chronicle_->log();
    // Everyone waits for a lost turn, and nobody for a follower, so only turns are worth many repeats.
    Feed& feed = contact.feeds.try_emplace(id, is_turns ? 2 * max_packet_bytes : max_packet_bytes / 12).first->second;
    auto [offset, end] = feed.next(acknowledged, is_turns ? log.size() : chronicle_->settled(), patience, now);
    for (std::span<const u8> rest = log.bytes(offset, end); !rest.empty();) {
      if (room <= slice_bytes) {
        channels_->send(contact.exchange_key, contact.address, packet);
        filling = &packet.emplace<wire::Slices>(wire::Slices{news.epoch});
        room = wire::max_sealed_bytes - slice_bytes;
      }
      const std::span<const u8> part = rest.first(std::min(rest.size(), room - slice_bytes));
      filling->slices.push_back({id, offset, {part.begin(), part.end()}});
      room -= slice_bytes + part.size();
      offset += part.size();
      rest = rest.subspan(part.size());
    }
  }
  channels_->send(contact.exchange_key, contact.address, packet);
}

void Mesh::send_votes(const Contact& contact, const Term& term) {
  wire::Votes batch;
  const std::vector<u32>& known = contact.standing.votes;
  for (const wire::SignedVote& vote : term.votes) {
    const PeerId voter = vote.vote.voter;
    if (vote.vote.sequence <= (voter < known.size() ? known[voter] : 0)) continue;
    batch.votes.push_back(vote);
    if (batch.votes.size() == wire::Votes::max_count) {
      channels_->send(contact.exchange_key, contact.address, std::exchange(batch, {}));
    }
  }
  if (!batch.votes.empty()) channels_->send(contact.exchange_key, contact.address, batch);
}

}  // namespace muster::net
