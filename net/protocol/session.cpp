#include "net/protocol/session.hpp"

#include <stdexcept>

#include "net/protocol/resident.hpp"

namespace muster::net {
namespace {

constexpr Duration first_patience = std::chrono::seconds(10);
/// A peer that was in has already waited out the timeout.
constexpr Duration return_patience = std::chrono::seconds(6);

/// One stay in a room, from the first knock on. A peer that has to get back in begins another, with new keys.
struct Stay {
  Stay(const Identity& identity, u32 number, Time now) : keyring(identity, number), channels(keyring), born(now) {}

  Keyring keyring;
  Channels channels;
  Time born;
  std::optional<Applicant> applicant;
  std::optional<Resident> resident;
};

}  // namespace

class Session::Parts {
 public:
  explicit Parts(Identity own)
      : identity(std::move(own)), memory(unpack<Memory>(identity.memory).value_or(Memory{})), stored(memory) {}

  Applicant::Means means() { return {identity, stay->keyring, stay->channels, memory}; }

  void begin_stay(Time now) {
    keep_packets();
    entered.reset();
    stay = std::make_unique<Stay>(identity, stays++, now);
  }

  void apply(Duration patience, Time now) {
    begin_stay(now);
    stay->applicant.emplace(means(), patience, now);
  }

  void enter(Admission admission, Time now) {
    entered = {admission.self, admission.snapshot.room.tick, std::move(admission.state)};
    stay->applicant.reset();
    stay->resident.emplace(means(), std::move(admission), interval, stay->born, now);
  }

  void close(Closed how) {
    keep_packets();
    entered.reset();
    closed = std::move(how);
    stay.reset();
  }

  void keep_packets() {
    if (!stay) return;
    std::vector<Packet> more = stay->channels.take_packets();
    if (packets.empty()) return packets.swap(more);
    std::ranges::move(more, std::back_inserter(packets));
  }

  /// Null until the game has taken `Entered`, since what it says before then is meant for an earlier stay.
  Resident* resident() const { return stay && stay->resident && !(entered && joined) ? &*stay->resident : nullptr; }

  Identity identity;
  Memory memory;
  Memory stored;
  bool joined = true;
  Duration interval{33'333};
  u32 stays = 0;
  /// Null once closed.
  std::unique_ptr<Stay> stay;
  std::vector<Packet> packets;
  std::optional<Entered> entered;
  std::optional<Closed> closed;
};

std::optional<Recollection> recollect(std::span<const u8> memory) {
  std::optional<Memory> read = unpack<Memory>(memory);
  return read ? std::optional(Recollection{read->room, std::move(read->addresses)}) : std::nullopt;
}

Session Session::found(Identity identity, Duration drop_after, Time now) {
  auto parts = std::make_unique<Parts>(std::move(identity));
  parts->begin_stay(now);
  const Keyring& keyring = parts->stay->keyring;
  Admission admission{
      {Ledger::found(keyring.derive_number(Purpose::room), drop_after, keyring.credentials(), parts->identity.name)}};
  parts->memory = {admission.snapshot.room.id};
  if (const std::string& password = parts->identity.password; !password.empty()) {
    Salt& salt = admission.salt.emplace();
    std::copy_n(keyring.derive(Purpose::salt).begin(), salt.size(), salt.begin());
    parts->memory.password_key = keyring.cryptography().stretch(password, salt);
    parts->stay->channels.set_password_key(parts->memory.password_key);
  }
  parts->joined = false;
  parts->enter(std::move(admission), now);
  return Session(std::move(parts));
}

Session Session::join(Identity identity, std::vector<Address> addresses, Time now) {
  auto parts = std::make_unique<Parts>(std::move(identity));
  parts->apply(first_patience, now);
  parts->stay->applicant->knock_at(addresses);
  return Session(std::move(parts));
}

Session::Session(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

void Session::receive(const Packet& packet, Time now) {
  Stay* stay = parts_->stay.get();
  if (stay == nullptr || packet.bytes.size() > max_packet_bytes) return;
  if (Channels::is_sealed(packet.bytes)) {
    std::optional<Channels::Opened> opened = stay->channels.open(packet.bytes);
    if (!opened) return;
    stay->resident ? stay->resident->receive(std::move(*opened), packet.remote, now)
                   : stay->applicant->receive(*opened, now);
  } else if (const std::optional<wire::Open> message = unpack<wire::Open>(packet.bytes)) {
    stay->resident ? stay->resident->receive(*message, packet.bytes.size(), packet.remote, now)
                   : stay->applicant->receive(*message, packet.remote, now);
  }
}

void Session::advance(Time now) {
  Parts& parts = *parts_;
  if (!parts.stay) return;
  if (std::optional<Applicant>& applicant = parts.stay->applicant) {
    applicant->advance(now);
    std::optional<Admission> admission = applicant->take_admission();
    if (!admission) return applicant->failure() ? parts.close(*applicant->failure()) : void();
    parts.enter(std::move(*admission), now);
  }
  Resident& resident = *parts.stay->resident;
  resident.advance(now);
  if (!resident.end()) return;
  if (const auto* closed = std::get_if<Closed>(&*resident.end())) return parts.close(*closed);
  parts.joined = true;
  parts.apply(return_patience, now);
}

Time Session::deadline() const {
  const Stay* stay = parts_->stay.get();
  if (stay == nullptr) return never;
  return stay->resident ? stay->resident->deadline() : stay->applicant->deadline();
}

std::vector<Packet> Session::take_packets() {
  parts_->keep_packets();
  return std::exchange(parts_->packets, {});
}

std::optional<Bytes> Session::take_memory() {
  if (parts_->memory == parts_->stored) return std::nullopt;
  parts_->stored = parts_->memory;
  return parts_->memory.room == 0 ? Bytes{} : pack(parts_->memory);
}

bool Session::has_event() const {
  return parts_->entered || parts_->closed || (parts_->resident() != nullptr && parts_->resident()->has_event());
}

std::optional<Event> Session::take_event() {
  if (parts_->entered) return *std::exchange(parts_->entered, std::nullopt);
  if (parts_->closed) return *std::exchange(parts_->closed, std::nullopt);
  return parts_->resident() != nullptr ? parts_->resident()->take_event() : std::nullopt;
}

void Session::finish_step(std::optional<u64> checksum) {
  if (Resident* resident = parts_->resident()) resident->finish_step(checksum);
}

void Session::provide_state(Bytes state) {
  if (state.size() > max_state_bytes) throw std::length_error("the state is larger than 128 MB");
  if (Resident* resident = parts_->resident()) resident->provide_state(state);
}

void Session::submit(Bytes message) {
  if (message.size() > max_message_bytes) throw std::length_error("a message is larger than 32 MB");
  if (Resident* resident = parts_->resident()) resident->submit(message);
}

void Session::set_interval(Duration interval) {
  parts_->interval = interval;
  if (parts_->stay && parts_->stay->resident) parts_->stay->resident->set_interval(interval);
}

void Session::set_active(PeerSet peers) {
  if (Resident* resident = parts_->resident()) resident->set_active(peers);
}

void Session::kick(PeerId follower) {
  if (Resident* resident = parts_->resident()) resident->kick(follower);
}

void Session::vote_out(PeerId peer) {
  if (Resident* resident = parts_->resident()) resident->vote_out(peer);
}

void Session::secede() {
  if (Resident* resident = parts_->resident()) resident->secede();
}

void Session::reload() {
  if (Resident* resident = parts_->resident()) resident->reload();
}

void Session::knock_at(std::span<const Address> addresses) {
  if (parts_->stay && parts_->stay->applicant && parts_->stays == 1) parts_->stay->applicant->knock_at(addresses);
}

void Session::quit() {
  if (!parts_->stay) return;
  if (!parts_->stay->resident) return parts_->close({});
  parts_->entered.reset();
  parts_->stay->resident->leave(Closed{});
}

std::optional<Schedule> Session::schedule() const {
  const Stay* stay = parts_->stay.get();
  return stay != nullptr && stay->resident ? stay->resident->schedule() : std::nullopt;
}

Report Session::report(Time now) const {
  const Stay* stay = parts_->stay.get();
  if (stay == nullptr) return {.stage = Report::Stage::closed};
  return stay->resident ? stay->resident->report(now) : stay->applicant->report();
}

}  // namespace muster::net
