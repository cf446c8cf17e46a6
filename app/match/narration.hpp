#pragma once

#include <span>
#include <string>

#include "app/match/match.hpp"
#include "net/protocol/events.hpp"

// The sentences in which a match tells its player what is happening.
namespace muster::app::narration {

/// `place` is the host's own port, or the address that a guest was given.
std::string lobby(const net::Report& report, const Role& role, std::string_view place);
std::string join_failed(const net::JoinFailed& failure, std::string_view address, std::string_view own_version);

std::string waiting_for(std::span<const std::string> players);
std::string departed(const net::Departed& departure, std::string_view player);
std::string mismatch(sim::Tick tick, std::span<const std::string> odd_players);
std::string finished(const sim::World& world);

/// The name and the seat, since names may repeat.
std::string player(const sim::Setup& setup, sim::Seat seat);

}  // namespace muster::app::narration
