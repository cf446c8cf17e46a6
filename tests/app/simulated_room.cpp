#include "tests/app/simulated_room.hpp"

#include <gtest/gtest.h>

#include "app/files/content.hpp"

namespace muster::app::test {

Opening small_opening(int players, int bots) {
  static const auto rules = load_rules();
  sim::Map map{.name = "Meadow", .width = 72, .height = 48};
  map.terrain.assign(std::size_t{72} * 48, sim::Terrain::grass);
  map.starts = {{10, 10}, {62, 38}, {62, 10}, {10, 38}, {36, 10}, {36, 38}};
  Opening opening{{.rules = rules, .map = std::make_shared<const sim::Map>(std::move(map))}};
  for (sim::Seat seat = 0; seat < static_cast<sim::Seat>(players + bots); ++seat) {
    opening.plan.seats.push_back({.team = seat, .start = seat, .colour = seat});
    if (seat >= players) opening.plan.seats[seat].bot = sim::BotLevel::normal;
  }
  return opening;
}

net::Time SimulatedPeer::serve(net::Session& session, net::Time /*now*/) {
  if (!hung) participant.reply(session);
  while (!hung && session.has_event()) {
    participant.take(*session.take_event());
    std::ranges::move(participant.take_news().lines, std::back_inserter(lines));
    if (const Game* game = participant.game(); game != nullptr && game->confirmed()) {
      checksums[{room().round, game->confirmed()->tick}] = game->confirmed()->checksum;
    }
    if (hangs_in && is_in(*hangs_in)) {
      hangs_in.reset();
      hung = true;
    } else {
      participant.think();
      participant.reply(session);
    }
  }
  return net::never;
}

sim::Tick SimulatedPeer::tick() const {
  const Game* game = participant.game();
  return game != nullptr && game->confirmed() ? game->confirmed()->tick : 0;
}

std::optional<Farewell::Cause> SimulatedPeer::farewell() const {
  return participant.closed() ? std::optional(participant.farewell()->cause) : std::nullopt;
}

std::vector<std::string> SimulatedPeer::noticed(NoticeKind kind) const {
  std::vector<std::string> names;
  for (const Line& line : lines) {
    const auto* notice = std::get_if<RoomNotice>(&line.content);
    if (notice != nullptr && notice->kind == kind) names.push_back(line.name);
  }
  return names;
}

std::vector<std::string> SimulatedPeer::heard() const {
  std::vector<std::string> said;
  for (const Line& line : lines) {
    if (const auto* chat = std::get_if<Chat>(&line.content)) said.push_back(line.name + ": " + chat->text);
    if (std::holds_alternative<Ping>(line.content)) said.push_back(line.name + " pings");
  }
  return said;
}

void SimulatedPeer::order(sim::Seat seat, sim::Command command) {
  const sim::SeatCommand seated{seat, std::move(command)};
  computer.session->submit(pack_orders({&seated, 1}));
}

SimulatedRoom::SimulatedRoom(const net::Conditions& conditions, sim::u64 seed) : SimulatedLan(conditions, seed) {}

SimulatedRoom::~SimulatedRoom() {
  if (forks) return;
  decltype(SimulatedPeer::checksums) history;
  for (const auto& peer : peers_) {
    const auto odd =
        std::ranges::find_if(peer->checksums, [&](const auto& at) { return *history.insert(at).first != at; });
    if (odd != peer->checksums.end())
      ADD_FAILURE() << "Peer " << peer->computer.index << " differs at tick " << odd->first.second;
  }
}

SimulatedPeer& SimulatedRoom::found(Opening opening, const PeerOptions& options, Wish wish) {
  return start(add_computer(), {std::move(opening), wish}, options);
}

SimulatedPeer& SimulatedRoom::join(const PeerOptions& options, Wish wish) {
  return start(add_computer(), {.wish = wish}, options);
}

SimulatedPeer& SimulatedRoom::restart(const SimulatedPeer& old, const PeerOptions& options) {
  crash(old.computer);
  old.computer.frozen = false;
  return start(old.computer, {}, options);
}

SimulatedPeer& SimulatedRoom::start(Computer& computer, Purpose purpose, const PeerOptions& options) {
  computer.identity.name = options.name;
  computer.identity.password = options.password;
  computer.identity.version = version;
  const bool founds = purpose.opening.has_value();
  const auto peer = peers_.emplace_back(std::make_shared<SimulatedPeer>(computer, std::move(purpose), options));
  if (founds) {
    SimulatedLan::found(computer, drop_after, peer);
  } else {
    const auto door = std::ranges::find_if(computers, [&](const Computer& other) {
      return other.session && !other.frozen && report(other).stage == net::Report::Stage::inside;
    });
    SimulatedLan::join(computer, {door->address}, peer);
  }
  EXPECT_TRUE(run_until([&] { return peer->participant.self() != nullptr || peer->participant.closed(); }));
  return *peer;
}

}  // namespace muster::app::test
