#include "net/protocol/host_lobby.hpp"

#include <ranges>
#include <stdexcept>

#include "net/protocol/plain_text.hpp"
#include "net/protocol/transfer.hpp"

namespace muster::net {

HostLobby::HostLobby(const Identity& identity, Offer offer)
    : name_(plain_text(identity.name, max_name_bytes)),
      version_(plain_text(identity.version, max_version_bytes)),
      offer_(std::move(offer)),
      random_(identity.seed),
      lobby_(random_()) {
  if (offer_.peers < 1 || offer_.peers > max_peers) throw std::length_error("a match has 1 to 16 peers");
  if (offer_.setup.size() > max_setup_bytes) throw std::length_error("a match's setup is at most 16 MiB");
}

void HostLobby::receive(const wire::Datagram& datagram, const Address& from, Time now, Outbox& out) {
  const auto* forward = std::get_if<wire::Forward>(&datagram);
  if (forward == nullptr) return answer(datagram, {from}, now, out);
  if (forward->lobby != lobby_) return;
  if (const auto inner = wire::decode(forward->packet)) answer(*inner, {forward->guest, from}, now, out);
}

void HostLobby::advance(Time now, Outbox& out) {
  if (match_ != 0) return;
  // A guest that was only slow gets a seat again with its next packet.
  std::erase_if(guests_, [&](const auto& seat) { return now - seat.second.heard_at >= lobby_timeout; });
  start_if_ready(now, out);
}

Time HostLobby::deadline() const {
  if (match_ != 0) return never;
  Time first = never;
  for (const Guest& guest : guests_ | std::views::values) first = std::min(first, guest.heard_at + lobby_timeout);
  return first;
}

void HostLobby::quit(Outbox& out) {
  for (const Guest& guest : guests_ | std::views::values) {
    for (int copy = 0; copy < unanswered_copies; ++copy) {
      send(wire::Refusal{guest.ticket, JoinFailure::closed}, guest.route, out);
    }
  }
}

void HostLobby::answer(const wire::Datagram& datagram, const Route& route, Time now, Outbox& out) {
  if (const auto* knock = std::get_if<wire::Knock>(&datagram)) {
    answer_knock(*knock, knock->unanswered ? detour(route) : route, out);
  } else if (const auto* hello = std::get_if<wire::Hello>(&datagram)) {
    answer_hello(*hello, hello->unanswered ? detour(route) : route, now, out);
  } else if (const auto* goodbye = std::get_if<wire::Goodbye>(&datagram)) {
    const std::optional<PeerId> seat = seat_of(goodbye->ticket);
    if (!seat || match_ != 0) return;
    guests_.erase(*seat);
    spent_tickets_.push_back(goodbye->ticket);
    if (spent_tickets_.size() > max_peers) spent_tickets_.pop_front();
  }
}

void HostLobby::answer_knock(const wire::Knock& knock, const Route& route, Outbox& out) const {
  if (knock.version != version_) {
    send(wire::Refusal{knock.ticket, JoinFailure::other_version, version_}, route, out);
  } else {
    send(wire::Invitation{knock.ticket, lobby_}, route, out);
  }
}

void HostLobby::answer_hello(const wire::Hello& hello, const Route& route, Time now, Outbox& out) {
  if (hello.lobby != lobby_ || hello.chunks.size() > wire::max_chunks_asked) return;
  if (std::ranges::count(spent_tickets_, hello.ticket) > 0) return;
  std::optional<PeerId> seat = seat_of(hello.ticket);
  if (!seat) seat = free_seat();
  if (!seat) return send(no_seat(hello.ticket), route, out);

  // Every peer must get the same roster at the start, so from then on it stays as it is.
  if (match_ == 0) guests_[*seat] = {hello.ticket, plain_text(hello.name, max_name_bytes), route, now, hello.has_setup};
  send(roster_for(*seat), route, out);
  for (const u32 index : hello.chunks) {
    const std::span<const u8> chunk = chunk_of(offer_.setup, index);
    send(wire::Chunk{hello.ticket, index, {chunk.begin(), chunk.end()}}, route, out);
  }
}

void HostLobby::send(const wire::Datagram& datagram, const Route& route, Outbox& out) const {
  const Bytes bytes = wire::encode(datagram);
  out.packets.push_back({route.guest, bytes});
  if (route.through) out.packets.push_back({*route.through, wire::encode(wire::Forward{lobby_, route.guest, bytes})});
}

// A guest at random, so that retries find one that can reach the other.
HostLobby::Route HostLobby::detour(const Route& route) {
  if (route.through || guests_.empty()) return route;
  const Guest& helper = std::next(guests_.begin(), static_cast<std::ptrdiff_t>(random_() % guests_.size()))->second;
  return {route.guest, helper.route.guest};
}

std::optional<PeerId> HostLobby::seat_of(wire::Ticket ticket) const {
  for (const auto& [peer, guest] : guests_) {
    if (guest.ticket == ticket) return peer;
  }
  return std::nullopt;
}

std::optional<PeerId> HostLobby::free_seat() const {
  for (PeerId peer = 1; peer < static_cast<PeerId>(offer_.peers); ++peer) {
    if (!guests_.contains(peer)) return peer;
  }
  return std::nullopt;
}

wire::Refusal HostLobby::no_seat(wire::Ticket ticket) const {
  return {ticket, match_ == 0 ? JoinFailure::full : JoinFailure::begun};
}

wire::Roster HostLobby::roster_for(PeerId peer) const {
  wire::Roster roster{
      .ticket = peer == 0 ? 0 : guests_.at(peer).ticket,
      .you = peer,
      .capacity = static_cast<u8>(offer_.peers),
      .members = {{0, name_}},
      .setup_bytes = static_cast<u32>(offer_.setup.size()),
      .drop_after_ms = static_cast<u32>(duration_cast<std::chrono::milliseconds>(offer_.drop_after).count()),
      .match = match_};
  for (const auto& [id, guest] : guests_) roster.members.push_back({id, guest.name, guest.route.guest});
  return roster;
}

void HostLobby::start_if_ready(Time now, Outbox& out) {
  const auto guests = guests_ | std::views::values;
  if (free_seat() || !std::ranges::all_of(guests, &Guest::has_setup)) return ready_since_.reset();
  if (!ready_since_) ready_since_ = now;
  // Each must be heard once more, so that no match starts with a guest that has just died.
  if (std::ranges::any_of(guests, [&](const Guest& guest) { return guest.heard_at < *ready_since_; })) return;
  match_ = random_() | 1U;
  for (const auto& [peer, guest] : guests_) send(roster_for(peer), guest.route, out);
}

}  // namespace muster::net
