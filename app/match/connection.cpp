#include "app/match/connection.hpp"

#include <fmt/core.h>

#include <utility>

#include "net/protocol/wire.hpp"
#include "sim/data/error.hpp"

namespace muster::app {
namespace {

/// How many ports a host tries, from the default one on.
constexpr sim::u16 default_port_count = 100;
/// A room at the port that was asked for answers well within this.
constexpr std::chrono::milliseconds search_delay{700};

}  // namespace

std::string version_text() {
  return fmt::format("Muster {} (simulation {}, protocol {})", MUSTER_VERSION, sim::simulation_version,
                     net::wire::version);
}

Farewell::Cause farewell_cause(net::Closed::Cause cause) {
  using Ours = Farewell::Cause;
  using enum net::Closed::Cause;
  switch (cause) {
    case quit: return Ours::left;
    case no_answer: return Ours::no_answer;
    case other_version: return Ours::other_version;
    case wrong_password: return Ours::wrong_password;
    case full: return Ours::full;
    case key_in_use: return Ours::key_in_use;
    case kicked: return Ours::kicked;
    case voted_out: return Ours::voted_out;
    case hung: return Ours::hung;
    case room_ended: break;
  }
  return Ours::room_ended;
}

Connection::Connection(const Role& role, const PeerOptions& options, std::string version)
    : options_(options), version_(std::move(version)) {
  if (const auto* host = std::get_if<Host>(&role)) {
    drop_after_ = host->drop_after;
    socket_ = std::make_unique<net::UdpSocket>(host->port.value_or(net::default_port),
                                               host->port ? 1 : default_port_count, options.network_interface);
    place_.port = socket_->port();
  } else if (const auto* join = std::get_if<Join>(&role)) {
    if (join->address.empty() && !join->seen_at.empty()) {
      addresses_ = join->seen_at;
      place_ = {net::host_text(addresses_.front()), addresses_.front().port};
    } else {
      typed_ = net::parse_host_and_port(join->address, 0);
      place_ = {typed_->host, typed_->port == 0 ? net::default_port : typed_->port};
    }
    // Any port, so that a guest who starts first never takes the host's.
    socket_ = std::make_unique<net::UdpSocket>(0, 1, options.network_interface);
  } else {
    drop_after_ = Host{}.drop_after;
    return;
  }
  own_port_ = socket_->port();
  beacon_.emplace(*socket_);
}

std::unique_ptr<net::SessionRunner> Connection::open() {
  if (typed_) addresses_ = net::resolve(place_);
  net::Identity self = identity();
  const net::Time now = net::SessionRunner::now();
  if (!drop_after_) search_from_ = now + search_delay;
  net::Session session = drop_after_ ? net::Session::found(std::move(self), *drop_after_, now)
                                     : net::Session::join(std::move(self), addresses_, now);
  net::SessionRunner::Remember remember;
  if (key_) remember = [this](const net::Bytes& memory) { key_->remember(memory); };
  const net::Conditions impairment{.loss = options_.simulated_loss_percent / 100, .delay = options_.simulated_latency};
  return std::make_unique<net::SessionRunner>(std::move(session), std::move(socket_), remember, impairment);
}

void Connection::search(net::SessionRunner& runner) {
  if (net::SessionRunner::now() < search_from_) return;
  if (runner.report().stage != net::Report::Stage::knocking) {
    search_from_ = net::never;
    browser_.reset();
    return;
  }
  if (!browser_) browser_.emplace(options_.network_interface).ask(addresses_);
  const bool any_port = typed_ && typed_->port == 0;
  for (const net::Listing& listing : browser_->look()) {
    const auto wanted = std::ranges::find_first_of(
        listing.addresses, addresses_,
        [&](const auto& seen, const auto& ours) { return seen.ip == ours.ip && (any_port || seen.port == ours.port); });
    if (wanted == listing.addresses.end()) continue;
    // A typed host may have several rooms, and the first that was found stays the one.
    if (!std::exchange(listed_, true)) {
      if (typed_) place_.port = wanted->port;
      runner.use([&](net::Session& session) { session.knock_at(listing.addresses); });
    }
  }
}

void Connection::advertise(std::optional<net::Advert> advert) {
  if (beacon_) beacon_->advertise(std::move(advert));
}

void Connection::describe(RoomView& view) const {
  if (!own_port_) return;
  view.place = place_.host.empty() ? "" : net::to_string(place_);
  view.port = place_.port;
  view.own_port = own_port_;
  view.broadcast_blocked = beacon_->broadcast_blocked();
}

net::Identity Connection::identity() {
  net::Identity self{.name = options_.name,
                     .version = version_,
                     .key = net::random_secret(),
                     .entropy = net::random_secret(),
                     .password = options_.password};
  if (!own_port_) {
    self.cryptography = &net::stand_in_cryptography();
    return self;
  }
  try {
    self.key = key_.emplace(options_.data_dir).secret();
    if (!drop_after_) self.memory = key_->memory();
  } catch (const sim::DataError& error) {
    key_failure_ = fmt::format("{}. Without a key, this player cannot rejoin after a crash.", error.what());
  }
  return self;
}

}  // namespace muster::app
