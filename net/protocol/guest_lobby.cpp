#include "net/protocol/guest_lobby.hpp"

#include "net/protocol/plain_text.hpp"

namespace muster::net {
namespace {

constexpr Duration ask_interval = std::chrono::milliseconds(100);
/// After this long without an answer from the host, the other guests are asked to help.
constexpr Duration detour_after = std::chrono::milliseconds(450);

template <class... Kinds>
std::optional<wire::Ticket> ticket_of(const wire::Datagram& datagram) {
  std::optional<wire::Ticket> ticket;
  ((std::holds_alternative<Kinds>(datagram) ? ticket = std::get<Kinds>(datagram).ticket : ticket), ...);
  return ticket;
}

bool is_sound(const wire::Roster& roster) {
  const auto& members = roster.members;
  const bool ascending = std::ranges::adjacent_find(members, std::greater_equal{}, &wire::Member::id) == members.end();
  return roster.capacity <= max_peers && roster.setup_bytes <= max_setup_bytes && roster.you != 0 && ascending &&
         std::ranges::count(members, roster.you, &wire::Member::id) == 1 && members.front().id == 0 &&
         members.back().id < roster.capacity && (roster.match == 0 || members.size() == roster.capacity);
}

}  // namespace

GuestLobby::GuestLobby(const Identity& identity, std::vector<Address> host, Time now)
    : name_(plain_text(identity.name, max_name_bytes)),
      version_(plain_text(identity.version, max_version_bytes)),
      ticket_(identity.seed),
      host_(std::move(host)),
      ask_due_(now),
      heard_host_at_(now),
      give_up_at_(now + join_timeout) {}

void GuestLobby::receive(const wire::Datagram& datagram, const Address& from, Time now, Outbox& out) {
  if (ticket_of<wire::Refusal, wire::Invitation, wire::Roster, wire::Chunk>(datagram) != ticket_) {
    return pass_on(datagram, from, out);
  }
  if (roster_.match != 0) return;
  if (std::ranges::count(host_, from) > 0) {
    host_ = {from};
    heard_host_at_ = now;
  }
  take_answer(datagram, now, out);
}

void GuestLobby::advance(Time now, Outbox& out) {
  if (roster_.match != 0) return;
  if (now >= give_up_at_) {
    out.events.emplace_back(JoinFailed{give_up_cause_});
  } else if (now >= ask_due_) {
    ask(now, out);
  }
}

Time GuestLobby::deadline() const { return roster_.match != 0 ? never : std::min(ask_due_, give_up_at_); }

void GuestLobby::quit(Outbox& out) {
  for (int copy = 0; copy < unanswered_copies; ++copy) send_to_host(wire::Goodbye{ticket_}, out);
}

void GuestLobby::pass_on(const wire::Datagram& datagram, const Address& from, Outbox& out) const {
  if (!setup_) return;
  if (const auto* forward = std::get_if<wire::Forward>(&datagram)) {
    if (forward->lobby == lobby_ && from == host_.front()) out.packets.push_back({forward->guest, forward->packet});
  } else if (const auto* hello = std::get_if<wire::Hello>(&datagram); hello != nullptr && hello->lobby == lobby_) {
    Bytes bytes = wire::encode(wire::Forward{*lobby_, from, wire::encode(datagram)});
    if (bytes.size() <= max_packet_bytes) out.packets.push_back({host_.front(), std::move(bytes)});
  }
}

void GuestLobby::take_answer(const wire::Datagram& datagram, Time now, Outbox& out) {
  if (const auto* refusal = std::get_if<wire::Refusal>(&datagram)) {
    take_refusal(*refusal, out);
  } else if (const auto* invitation = std::get_if<wire::Invitation>(&datagram)) {
    if (lobby_) return;
    lobby_ = invitation->lobby;
    ask_due_ = now;
  } else if (const auto* chunk = std::get_if<wire::Chunk>(&datagram)) {
    if (setup_ && setup_->receive(chunk->index, chunk->bytes)) ask_due_ = now;
  } else if (lobby_ && take_roster(std::get<wire::Roster>(datagram))) {
    give_up_at_ = now + std::max<Duration>(std::chrono::milliseconds(roster_.drop_after_ms), lobby_timeout);
    give_up_cause_ = JoinFailure::host_vanished;
    if (setup_) return;
    setup_.emplace(roster_.setup_bytes);
    ask_due_ = now;
  }
}

void GuestLobby::take_refusal(const wire::Refusal& refusal, Outbox& out) {
  if (refusal.cause == JoinFailure::full) {
    // A seat may yet come free, so it keeps trying.
    give_up_cause_ = JoinFailure::full;
  } else if (refusal.cause <= JoinFailure::closed) {
    out.events.emplace_back(JoinFailed{refusal.cause, plain_text(refusal.version, max_version_bytes)});
  }
}

bool GuestLobby::take_roster(wire::Roster roster) {
  if (!is_sound(roster) || (roster.match != 0 && !(setup_ && setup_->complete()))) return false;
  const Address& host = host_.front();
  for (wire::Member& member : roster.members) {
    member.name = plain_text(member.name, max_name_bytes);
    // One that the host sees on loopback shares the host's computer.
    if (member.address.is_loopback()) member.address.ip = host.ip;
    member.address.scope = host.scope;
  }
  roster.members.front().address = host;
  roster_ = std::move(roster);
  return true;
}

void GuestLobby::ask(Time now, Outbox& out) {
  ask_due_ = now + ask_interval;
  const bool unanswered = now - heard_host_at_ > detour_after;
  if (!lobby_) return send_to_host(wire::Knock{ticket_, version_, unanswered}, out);

  wire::Hello hello{ticket_, *lobby_, name_, unanswered};
  if (setup_) {
    hello.has_setup = setup_->complete();
    hello.chunks = setup_->ask();
  }
  send_to_host(hello, out);
  if (!unanswered || roster_.members.empty()) return;
  const wire::Member& helper = roster_.members[detours_++ % roster_.members.size()];
  if (helper.id != 0 && helper.id != roster_.you) out.packets.push_back({helper.address, wire::encode(hello)});
}

void GuestLobby::send_to_host(const wire::Datagram& datagram, Outbox& out) const {
  for (const Address& address : host_) out.packets.push_back({address, wire::encode(datagram)});
}

}  // namespace muster::net
