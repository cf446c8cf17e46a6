#include "app/match/connection.hpp"

#include <fmt/core.h>

#include "app/match/room.hpp"
#include "app/match/seating.hpp"
#include "sim/record/codec.hpp"
#include "sim/simulation.hpp"

namespace muster::app {
namespace {

/// How many ports a host tries, from the default one on.
constexpr sim::u16 default_port_count = 100;

net::Offer make_offer(const Host& host) {
  const auto setup = std::make_shared<const sim::Setup>(make_setup(host.setup));
  // Better to learn now that the armies do not fit than when everyone has joined.
  const sim::Simulation trial(setup);
  return {static_cast<std::size_t>(host.setup.players), sim::pack_setup(*setup), host.drop_after};
}

net::u64 random_seed() {
  std::random_device device;
  return net::u64{device()} << 32U | device();
}

}  // namespace

std::string version_text() {
  return fmt::format("Muster {} (simulation {}, protocol {})", MUSTER_VERSION, sim::simulation_version,
                     net::wire::version);
}

net::Duration tick_interval(const PeerOptions& options) {
  return round<net::Duration>(std::chrono::duration<double>(1 / (options.speed * sim::ticks_per_second)));
}

Connection::Connection(const Role& role, const PeerOptions& options) {
  if (const auto* solo = std::get_if<Solo>(&role)) {
    solo_setup_ = make_setup(solo->setup);
  } else if (const auto* host = std::get_if<Host>(&role)) {
    lobby_ = make_offer(*host);
    socket_ = std::make_unique<net::UdpSocket>(host->port.value_or(default_port), host->port ? 1 : default_port_count,
                                               options.network_interface);
    place_ = std::to_string(socket_->port());
  } else {
    const auto& [name, port] =
        lobby_.emplace<net::HostAndPort>(net::parse_host_and_port(std::get<Join>(role).address, default_port));
    socket_ = std::make_unique<net::UdpSocket>(0, 1, options.network_interface);
    place_ = name.contains(':') ? fmt::format("[{}]:{}", name, port) : fmt::format("{}:{}", name, port);
  }
}

std::unique_ptr<net::SessionRunner> Connection::open(const PeerOptions& options) {
  const net::Identity identity{options.name, version_text(), random_seed()};
  net::Session session = [&] {
    if (auto* offer = std::get_if<net::Offer>(&lobby_)) {
      return net::Session::host(identity, std::move(*offer), tick_interval(options));
    }
    std::vector<net::Address> addresses = net::resolve(std::get<net::HostAndPort>(lobby_));
    return net::Session::join(identity, std::move(addresses), tick_interval(options), net::SessionRunner::now());
  }();
  const net::Conditions impairment{.loss = options.simulated_loss_percent / 100, .delay = options.simulated_latency};
  return std::make_unique<net::SessionRunner>(std::move(session), std::move(socket_), impairment);
}

sim::Setup Connection::setup(const net::Started& started) const {
  return solo_setup_ ? *solo_setup_ : sim::unpack_setup(started.setup);
}

}  // namespace muster::app
