#include "net/protocol/applicant.hpp"

#include "net/protocol/agreement.hpp"
#include "net/protocol/contacts.hpp"
#include "net/protocol/plain_text.hpp"

namespace muster::net {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr Duration knock_interval = milliseconds(100);
constexpr Duration request_interval = milliseconds(30);
/// An address that was given goes before the room of an earlier session.
constexpr Duration head_start = milliseconds(500);
/// After this much silence the door may have forgotten it, and after that much it is taken for dead.
constexpr Duration reapply_after = milliseconds(300);
constexpr Duration door_timeout = milliseconds(900);
constexpr Duration first_attempt_patience = seconds(3);
constexpr Duration shun_time = milliseconds(400);
/// For a room that answers but cannot go on, such as one without a quorum.
constexpr Duration longest_wait = seconds(90);
constexpr std::size_t max_addresses = 4 * max_peers;

void add_address(std::vector<Address>& addresses, const Address& address) {
  if (std::ranges::contains(addresses, address)) return;
  if (addresses.size() == max_addresses) addresses.erase(addresses.begin());
  addresses.push_back(address);
}

}  // namespace

Applicant::Applicant(Means means, Duration patience, Time now)
    : means_(means),
      patience_(patience),
      born_(now),
      ticket_(means.keyring.derive_number(Purpose::ticket)),
      return_ticket_(means.keyring.derive_number(Purpose::ticket, ticket_)),
      room_(means.memory.room),
      attempt_patience_(first_attempt_patience),
      answered_at_(now),
      loaded_at_(now),
      send_due_(now) {
  for (const Address& address : means.memory.addresses) add_address(learned_, address);
}

void Applicant::knock_at(std::span<const Address> addresses) {
  for (const Address& address : addresses) add_address(given_, address);
}

void Applicant::receive(const wire::Open& message, const Address& from, Time now) {
  if (const auto* invitation = std::get_if<wire::Invitation>(&message)) {
    const bool wanted =
        invitation->ticket == ticket_ || (invitation->ticket == return_ticket_ && invitation->room == room_);
    const bool shunned = invitation->exchange_key == shunned_ && now < shunned_until_;
    if (wanted && !shunned && !attempt_) accept(*invitation, from, now);
  } else if (const auto* refusal = std::get_if<wire::Refusal>(&message)) {
    if (refusal->ticket != ticket_ || attempt_) return;
    failure_ = {Closed::Cause::other_version, plain_text(refusal->version, wire::max_version_bytes)};
  } else if (const auto* wrong = std::get_if<wire::WrongPassword>(&message)) {
    if (attempt_ && wrong->ticket == attempt_->invitation.ticket && attempt_->challenge == 0) {
      failure_ = {Closed::Cause::wrong_password};
    }
  }
}

void Applicant::accept(const wire::Invitation& invitation, const Address& from, Time now) {
  password_key_ = password_key_for(invitation);
  means_.channels.set_password_key(password_key_);
  means_.channels.keep_only([&](const PublicKey& key) { return key == invitation.exchange_key; });
  const std::optional<u64> proof = means_.channels.add(invitation.exchange_key);
  if (!proof) return;
  room_ = invitation.room;
  attempt_ = Attempt{from, invitation, *proof, now, now};
  send_due_ = now;
}

Secret Applicant::password_key_for(const wire::Invitation& invitation) {
  if (!invitation.salt) return {};
  if (invitation.room == means_.memory.room) return means_.memory.password_key;
  if (!stretched_ || stretched_->first != *invitation.salt) {
    stretched_ = {*invitation.salt, means_.keyring.cryptography().stretch(means_.identity.password, *invitation.salt)};
  }
  return stretched_->second;
}

void Applicant::receive(const Channels::Opened& opened, Time now) {
  if (!attempt_ || opened.from != attempt_->invitation.exchange_key) return;
  if (const auto* welcome = std::get_if<wire::Welcome>(&opened.message)) return take(*welcome, now);
  if (const auto* part = std::get_if<wire::SnapshotPart>(&opened.message)) take(*part, now);
}

void Applicant::take(const wire::Welcome& welcome, Time now) {
  Attempt& attempt = *attempt_;
  if (welcome.challenge < attempt.challenge) return;
  if (welcome.challenge > attempt.challenge) {
    attempt = {attempt.address, attempt.invitation, attempt.proof, now, now, welcome.challenge};
    send_due_ = now;
  }
  answered_at_ = attempt.heard_at = now;
  for (const Address& address : welcome.addresses) add_address(learned_, as_seen_through(address, attempt.address));
  if (welcome.denial && *welcome.denial <= Closed::Cause::kicked) failure_ = {*welcome.denial};
  if (welcome.summons) answer_summons(*welcome.summons, now);
  if (welcome.ask_another) try_another(now);
}

// Without the memory of that epoch it cannot know what it promised, and the others must do without it.
void Applicant::answer_summons(const wire::Vote& summons, Time now) {
  Memory& memory = means_.memory;
  if (memory.room != room_ || summons.epoch < memory.first_epoch) return;
  const wire::Vote last = memory.vote_in(summons.epoch, summons.voter);
  wire::Vote vote = last;
  vote.intent = wire::Intent::reborn;
  follow(vote, summons);
  if (vote != last) {
    ++vote.sequence;
    memory.keep(vote);
    attempt_->progressed_at = now;
  }
  if (attempt_->vote && attempt_->vote->vote == vote) return;
  attempt_->vote = means_.keyring.sign_vote(room_, vote);
  send_due_ = now;
}

void Applicant::take(const wire::SnapshotPart& part, Time now) {
  Attempt& attempt = *attempt_;
  // The room's own state may hold a message of each peer that is under way.
  if (part.challenge != attempt.challenge || part.size > max_state_bytes + 4 * max_message_bytes) return;
  answered_at_ = attempt.heard_at = now;
  const u64 before = attempt.snapshot.size();
  attempt.size = part.size;
  attempt.snapshot.receive(part.offset, part.bytes);
  if (attempt.snapshot.size() == before) return;
  loaded_at_ = attempt.progressed_at = send_due_ = now;
  if (attempt.snapshot.size() >= attempt.size) finish(now);
}

void Applicant::finish(Time now) {
  std::span<const u8> rest = attempt_->snapshot.bytes(0);
  std::expected<Snapshot, Unreadable> snapshot = unpack_front<Snapshot>(rest);
  if (!snapshot || !Ledger::is_sound(*snapshot) || snapshot->room.id != room_) return try_another(now);
  const auto place_of = [&](const PublicKey& exchange_key) -> std::optional<PeerId> {
    for (const std::optional<Member>& member : snapshot->room.members) {
      if (member && member->credentials.exchange_key == exchange_key) return member->id;
    }
    return std::nullopt;
  };
  const std::optional<PeerId> self = place_of(means_.keyring.credentials().exchange_key);
  const std::optional<PeerId> door = place_of(attempt_->invitation.exchange_key);
  if (!self || !door || snapshot->room.active[*self]) return try_another(now);

  if (means_.memory.room != room_) means_.memory = {room_, password_key_, {}, snapshot->room.epoch};
  admission_ = {std::move(*snapshot),      *self, attempt_->invitation.salt, door, attempt_->address,
                {rest.begin(), rest.end()}};
  attempt_.reset();
}

void Applicant::try_another(Time now) {
  shunned_ = attempt_->invitation.exchange_key;
  shunned_until_ = now + shun_time;
  add_address(learned_, attempt_->address);
  attempt_.reset();
  send_due_ = now;
}

void Applicant::advance(Time now) {
  if (failure_ || admission_) return;
  if (now - answered_at_ >= patience_ || now - loaded_at_ >= longest_wait) {
    failure_ = {Closed::Cause::no_answer};
    return;
  }
  if (attempt_ && now - attempt_->progressed_at > attempt_patience_) {
    // All doors may simply be slow.
    attempt_patience_ = std::min(attempt_patience_ * 3 / 2, longest_wait / 4);
    try_another(now);
  } else if (attempt_ && now - attempt_->heard_at > (attempt_->challenge == 0 ? 3 : 1) * door_timeout) {
    try_another(now);
  }
  if (now >= send_due_) send(now);
}

void Applicant::send(Time now) {
  Channels& channels = means_.channels;
  send_due_ = now + (attempt_ ? request_interval : knock_interval);
  if (!attempt_) {
    const auto knock = [&](const std::vector<Address>& addresses, wire::Ticket ticket) {
      const wire::Open message = wire::Knock{ticket, means_.identity.version, Bytes(wire::Knock::padding_bytes)};
      for (const Address& address : addresses) channels.send_openly(address, message);
    };
    knock(given_, ticket_);
    if (given_.empty() || now - born_ >= head_start) knock(learned_, return_ticket_);
    return;
  }
  const wire::Invitation& invitation = attempt_->invitation;
  if (attempt_->challenge == 0 || now - attempt_->heard_at > reapply_after) {
    channels.send_openly(attempt_->address, wire::Application{invitation.ticket, invitation.cookie,
                                                              means_.keyring.credentials(), attempt_->proof});
  }
  if (attempt_->challenge == 0) return;
  channels.send(invitation.exchange_key, attempt_->address,
                wire::Request{attempt_->challenge, plain_text(means_.identity.name, max_name_bytes),
                              Contacts::beat_at(born_, now), attempt_->snapshot.size(), attempt_->vote});
}

Report Applicant::report() const {
  if (!attempt_) return {};
  return {.stage = Report::Stage::loading, .room = room_, .loading = {attempt_->snapshot.size(), attempt_->size}};
}

}  // namespace muster::net
