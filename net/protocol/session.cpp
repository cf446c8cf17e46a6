#include "net/protocol/session.hpp"

#include "net/protocol/guest_lobby.hpp"

namespace muster::net {

Session Session::host(const Identity& identity, Offer offer, Duration tick_interval) {
  return {std::make_unique<HostLobby>(identity, std::move(offer)), tick_interval};
}

Session Session::join(const Identity& identity, std::vector<Address> host, Duration tick_interval, Time now) {
  return {std::make_unique<GuestLobby>(identity, std::move(host), now), tick_interval};
}

Session::Session(std::unique_ptr<Lobby> lobby, Duration tick_interval)
    : lobby_(std::move(lobby)), tick_interval_(tick_interval) {}

void Session::receive(const Packet& packet, Time now) {
  const std::optional<wire::Datagram> datagram = wire::decode(packet.bytes);
  if (!datagram || lobby_closed_) return;
  if (const auto* update = std::get_if<wire::Update>(&*datagram)) {
    if (lockstep_) lockstep_->receive(*update, packet.remote, now);
    return;
  }
  lobby_->receive(*datagram, packet.remote, now, out_);
  follow_lobby(now);
}

void Session::advance(Time now) {
  if (lobby_closed_) return;
  lobby_->advance(now, out_);
  follow_lobby(now);
  if (lockstep_) lockstep_->advance(now, out_);
}

Time Session::deadline() const {
  if (lobby_closed_) return never;
  return lockstep_ ? lockstep_->deadline() : lobby_->deadline();
}

std::optional<Event> Session::take_event() {
  if (!has_event()) return std::nullopt;
  std::optional<Event> event = std::move(out_.events.front());
  out_.events.pop_front();
  return event;
}

void Session::quit() {
  if (lockstep_) {
    lockstep_->quit();
  } else if (!lobby_closed_) {
    lobby_->quit(out_);
    close_lobby();
  }
}

void Session::follow_lobby(Time now) {
  if (lockstep_) return;
  // A lobby's only event is its failure.
  if (has_event()) return close_lobby();
  const std::optional<Admission> admission = lobby_->admission();
  if (!admission) return;
  lockstep_ = std::make_unique<Lockstep>(*admission, tick_interval_, now);
  Started started{.self = admission->self, .setup = lobby_->setup()};
  for (const wire::Member& member : admission->members) started.names.push_back(member.name);
  out_.events.emplace_back(std::move(started));
}

void Session::close_lobby() {
  lobby_closed_ = true;
  out_.events.emplace_back(Closed{});
}

}  // namespace muster::net
