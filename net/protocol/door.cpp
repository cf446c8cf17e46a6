#include "net/protocol/door.hpp"

namespace muster::net {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr std::size_t max_applicants = 2 * max_peers;
constexpr Duration cookie_period = seconds(10);
/// Checking an application takes about 0.15 ms.
constexpr Duration check_cost = milliseconds(5);
constexpr Duration check_credit = milliseconds(200);
constexpr Duration applicant_timeout = seconds(2);
/// One that takes no more of its snapshot for this long must not keep the next waiting.
constexpr Duration download_timeout = seconds(5);
constexpr Duration admission_retry = seconds(2);
/// A peer whose key has come back counts as dead after this much silence. A follower is heard less often.
constexpr Duration active_death = milliseconds(800);
constexpr Duration follower_death = seconds(2);
constexpr Duration wait_for_death = seconds(4);

}  // namespace

void Door::receive(const wire::Open& message, std::size_t packet_bytes, const Address& from, Time now) {
  if (const auto* application = std::get_if<wire::Application>(&message)) return consider(*application, from, now);
  const auto* knock = std::get_if<wire::Knock>(&message);
  if (knock == nullptr || packet_bytes < wire::Knock::padding_bytes) return;
  if (knock->version != version_) return room_.channels.send_openly(from, wire::Refusal{knock->ticket, version_});
  room_.channels.send_openly(from,
                             wire::Invitation{knock->ticket, cookie(from, knock->ticket, now), room_.ledger.state().id,
                                              room_.keyring.credentials().exchange_key, salt_});
}

u64 Door::cookie(const Address& address, wire::Ticket ticket, Time now) const {
  return room_.keyring.derive_number(Purpose::cookie, address, ticket, room_.ledger.state().id,
                                     static_cast<u64>(now.time_since_epoch() / cookie_period));
}

bool Door::may_check_another(Time now) {
  if (checks_paid_until_ > now + check_credit) return false;
  checks_paid_until_ = std::max(checks_paid_until_, now) + check_cost;
  return true;
}

void Door::consider(const wire::Application& application, const Address& from, Time now) {
  if (application.cookie != cookie(from, application.ticket, now) &&
      application.cookie != cookie(from, application.ticket, now - cookie_period)) {
    return;
  }
  const PublicKey& exchange_key = application.credentials.exchange_key;
  if (!knows(exchange_key)) {
    // Those that never answer make way, so a flood of them cannot hold every place.
    const auto oldest =
        std::ranges::min_element(applicants_, {}, [](const auto& entry) { return entry.second.heard_at; });
    const bool full = applicants_.size() >= max_applicants;
    if ((full && oldest->second.admitted) || !may_check_another(now)) return;
    if (!is_genuine(application.credentials, room_.keyring.cryptography())) return;
    if (room_.channels.add(exchange_key) != application.proof) {
      return room_.channels.send_openly(from, wire::WrongPassword{application.ticket});
    }
    if (full) applicants_.erase(oldest);
    applicants_[exchange_key] = {application.credentials, ++last_challenge_, now, now};
  }
  room_.channels.send(exchange_key, from, wire::Welcome{applicants_[exchange_key].challenge});
}

void Door::receive(const PublicKey& exchange_key, const wire::Request& request, const Address& from,
                   const wire::Vote* own_vote, u64 settled, Time now) {
  const auto found = applicants_.find(exchange_key);
  if (found == applicants_.end() || found->second.challenge != request.challenge) return;
  Applicant& applicant = found->second;
  applicant.heard_at = now;

  const std::optional<PeerId> place = room_.contacts.find(exchange_key);
  // It has lost its place, and the snapshot with it. It will apply again.
  if (!place && applicant.offer) return forget(exchange_key);
  applicant.admitted = place.has_value();
  wire::Welcome answer = welcome(applicant);
  bool ready = false;
  if (!place) {
    seek_admission(applicant, {applicant.credentials, request.name.substr(0, 4 * max_name_bytes), from}, own_vote,
                   answer, now);
  } else {
    room_.contacts.feel(*place, {request.beat}, now);
    ready = applicant.offer && applicant.offer != incomplete_ && applicant.offer->chronicle_offset <= settled;

    if (!ready || request.offset > applicant.acknowledged) applicant.progressed_at = now;
  }
  // Once the snapshot is under way, its parts are answer enough.
  if (request.offset == 0) room_.channels.send(exchange_key, from, answer);
  if (ready) send_snapshot(applicant, request.offset, from, now);
}

wire::Welcome Door::welcome(const Applicant& applicant) const {
  wire::Welcome answer{applicant.challenge};
  for (const PeerId peer : Each(room_.contacts.all())) {
    const Contact& contact = room_.contacts[peer];
    if (contact.link.round_trip()) answer.addresses.push_back(contact.address);
  }
  return answer;
}

void Door::seek_admission(Applicant& applicant, const wire::Admit& admission, const wire::Vote* own_vote,
                          wire::Welcome& answer, Time now) const {
  const RoomState& state = room_.ledger.state();
  const Member* earlier = room_.ledger.find(applicant.credentials.key, &wire::Credentials::key);
  const bool active = earlier != nullptr && state.active[earlier->id];
  if (std::ranges::contains(state.kicked, applicant.credentials.key)) {
    answer.denial = Closed::Cause::kicked;
  } else if (earlier == nullptr && room_.ledger.present().all()) {
    answer.denial = Closed::Cause::full;
  } else if (earlier != nullptr &&
             room_.contacts.silence(earlier->id, now) < (active ? active_death : follower_death)) {
    // Only a sign of life that is well after the application shows that it is another process.
    const Time alive_at = now - room_.contacts.silence(earlier->id, now);
    if (alive_at - applicant.arrived_at > wait_for_death) answer.denial = Closed::Cause::key_in_use;
  } else if (active && own_vote != nullptr) {
    answer.summons = *own_vote;
    answer.summons->voter = earlier->id;
  } else if (active) {
    answer.ask_another = true;
  } else if (!applicant.admission_sent_at || now - *applicant.admission_sent_at > admission_retry) {
    applicant.admission_sent_at = now;
    room_.post.submit(admission);
  }
}

void Door::send_snapshot(Applicant& applicant, u64 offset, const Address& to, Time now) const {
  constexpr Duration patience = milliseconds(90);
  const ByteLog& bytes = applicant.offer->bytes;
  applicant.acknowledged = std::max(applicant.acknowledged, offset);
  const Feed::Range range = applicant.feed.next(offset, bytes.size(), patience, now);
  for (u64 at = range.from; at < range.to; at += wire::SnapshotPart::max_bytes) {
    const std::span<const u8> part = bytes.bytes(at, std::min(range.to, at + wire::SnapshotPart::max_bytes));
    room_.channels.send(applicant.credentials.exchange_key, to,
                        wire::SnapshotPart{applicant.challenge, bytes.size(), at, {part.begin(), part.end()}});
  }
}

bool Door::advance(u64 chronicle_offset, Time now) {
  std::erase_if(applicants_, [&](const auto& entry) {
    const Applicant& applicant = entry.second;
    return now - applicant.heard_at > applicant_timeout ||
           (applicant.offer && now - applicant.progressed_at > download_timeout);
  });
  if (!offer_.expired()) return false;
  for (auto& [exchange_key, applicant] : applicants_) {
    if (!room_.contacts.find(exchange_key)) continue;
    if (!incomplete_) offer_ = incomplete_ = std::make_shared<Offer>();
    applicant.offer = incomplete_;
    applicant.progressed_at = now;
  }
  if (!incomplete_) return false;

  Snapshot snapshot{room_.ledger.state(), chronicle_offset};
  for (const PeerId peer : Each(room_.contacts.all())) snapshot.addresses[peer] = room_.contacts[peer].address;
  incomplete_->bytes.append(pack(snapshot));
  incomplete_->chronicle_offset = chronicle_offset;
  return true;
}

void Door::complete_snapshot(std::span<const u8> state) { std::exchange(incomplete_, nullptr)->bytes.append(state); }

}  // namespace muster::net
