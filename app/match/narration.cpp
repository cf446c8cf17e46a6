#include "app/match/narration.hpp"

#include <fmt/format.h>

#include "net/protocol/guest_lobby.hpp"

namespace muster::app::narration {

std::string lobby(const net::Report& report, const Role& role, std::string_view place) {
  if (std::holds_alternative<Solo>(role)) return "Loading.";
  if (report.capacity == 0) return fmt::format("Connecting to {}.", place);
  if (report.peers.size() == report.capacity) return "All players are here. Loading.";
  return fmt::format("Waiting for players {} {}: {} of {} are here.",
                     std::holds_alternative<Host>(role) ? "on UDP port" : "at", place, report.peers.size(),
                     report.capacity);
}

std::string join_failed(const net::JoinFailed& failure, std::string_view address, std::string_view own_version) {
  switch (failure.cause) {
    case net::JoinFailure::other_version:
      return fmt::format("The host at {} runs {}, and this is {}. All players need the same version.", address,
                         failure.host_version, own_version);
    case net::JoinFailure::full: return fmt::format("The lobby at {} is full.", address);
    case net::JoinFailure::begun: return fmt::format("The match at {} is full and has begun.", address);
    case net::JoinFailure::closed: return fmt::format("The host at {} closed the lobby.", address);
    case net::JoinFailure::host_vanished: return fmt::format("The host at {} has stopped answering.", address);
    case net::JoinFailure::no_answer: break;
  }
  return fmt::format(
      "No answer from {} in {} s. Check the address, and that the host's firewall admits UDP to that port.", address,
      net::join_timeout.count());
}

std::string waiting_for(std::span<const std::string> players) {
  return fmt::format("Waiting for {}.", fmt::join(players, ", "));
}

std::string departed(const net::Departed& departure, std::string_view player) {
  const std::string_view what = [&] {
    switch (departure.cause) {
      case net::Departed::Cause::quit: return "left";
      case net::Departed::Cause::vanished: return "vanished";
      case net::Departed::Cause::stuck: return "still answers but stopped playing";
      case net::Departed::Cause::broken: break;
    }
    return "sent a broken turn";
  }();
  return fmt::format("{} {} at tick {}.", player, what, departure.tick);
}

std::string mismatch(sim::Tick tick, std::span<const std::string> odd_players) {
  return fmt::format("Desync at tick {}: checksums differ for {}.", tick, fmt::join(odd_players, ", "));
}

std::string finished(const sim::World& world) {
  if (!world.over()) return fmt::format("Stopped after tick {}.", world.tick());
  if (!world.winner()) return fmt::format("A draw at tick {}.", world.tick());
  std::vector<std::string> winners;
  for (sim::Seat seat = 0; seat < world.seat_count(); ++seat) {
    if (world.teams[seat] == world.winner()) winners.push_back(player(*world.setup, seat));
  }
  return fmt::format("Team {} won at tick {}: {}.", *world.winner(), world.tick(), fmt::join(winners, ", "));
}

std::string player(const sim::Setup& setup, sim::Seat seat) {
  return fmt::format("{} (seat {})", setup.seats[seat].name, seat);
}

}  // namespace muster::app::narration
