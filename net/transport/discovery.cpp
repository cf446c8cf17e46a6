#include "net/transport/discovery.hpp"

#include <atomic>
#include <mutex>
#include <thread>

#include "net/transport/interfaces.hpp"
#include "net/transport/session_runner.hpp"

namespace muster::net {
namespace {

/// Bounds the work of one round, whatever arrives.
constexpr int max_discovery_packets_at_once = 1024;
constexpr Duration beacon_round = std::chrono::milliseconds(100);

/// A browser asks often at first, so that loss cannot hide a room for long.
constexpr Duration eager_query_interval = std::chrono::milliseconds(200);
constexpr Duration calm_query_interval = std::chrono::milliseconds(800);
constexpr Duration eager_period = std::chrono::seconds(2);
constexpr Duration search_time = std::chrono::milliseconds(1400);
constexpr Duration search_round = std::chrono::milliseconds(10);

/// Broadcasts in a row that do not come back, before they count as blocked.
constexpr u32 echoes_missed_when_blocked = 5;

void for_each_arrival(UdpSocket& socket, const auto& take) {
  for (int count = 0; count < max_discovery_packets_at_once; ++count) {
    const std::optional<Packet> packet = socket.receive();
    if (!packet) return;
    take(*packet);
  }
}

/// Where broadcasts come in. A computer hears its own, through the same firewall as those of others.
class DiscoveryPort {
 public:
  explicit DiscoveryPort(const std::string& network_interface) {
    try {
      socket_.emplace(discovery_port, 1, network_interface, UdpSocket::Use::shared);
    } catch (const NetworkError&) {
      // Another program has the port to itself. Any other still does for sending, and for answers.
      socket_.emplace(0, 1, network_interface, UdpSocket::Use::broadcasting);
    }
  }

  UdpSocket& socket() { return *socket_; }
  bool blocked() const { return echoes_missed_ >= echoes_missed_when_blocked; }

  /// The interfaces are listed anew each time, so that a cable plugged in later is used.
  void broadcast(UdpSocket& sender, const Bytes& bytes) {
    bool leaves_computer = false;
    for (const auto& [own, everyone] : interface_addresses(sender.network_interface())) {
      if (everyone) sender.send({{everyone->ip, discovery_port, everyone->scope}, bytes});
      leaves_computer = leaves_computer || !own.is_loopback();
    }
    echoes_missed_ = leaves_computer ? echoes_missed_ + 1 : 0;
  }

  void receive(const auto& take) {
    for_each_arrival(*socket_, [&](const Packet& packet) {
      if (is_discovery_packet(packet.bytes) && !packet.remote.is_loopback()) echoes_missed_ = 0;
      take(packet);
    });
  }

 private:
  std::optional<UdpSocket> socket_;
  std::atomic<u32> echoes_missed_ = 0;
};

/// The beacon's thread and the session's both use it.
class SharedAdvertiser {
 public:
  explicit SharedAdvertiser(u16 port) : advertiser_(port) {}

  void advertise(std::optional<Advert> advert) {
    const std::scoped_lock lock(mutex_);
    advertiser_.advertise(std::move(advert));
  }
  std::optional<Bytes> announcement() {
    const std::scoped_lock lock(mutex_);
    return advertiser_.announcement(SessionRunner::now());
  }
  void answer(UdpSocket& socket, const Packet& query, Advertiser::Door door) {
    const std::scoped_lock lock(mutex_);
    if (const std::optional<Packet> answer = advertiser_.answer(query, door, SessionRunner::now()))
      socket.send(*answer);
  }

 private:
  std::mutex mutex_;
  Advertiser advertiser_;
};

}  // namespace

struct Beacon::Parts {
  explicit Parts(const UdpSocket& own)
      : port(own.network_interface()), advertiser(std::make_shared<SharedAdvertiser>(own.port())) {}

  void serve(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (const std::optional<Bytes> bytes = advertiser->announcement()) port.broadcast(port.socket(), *bytes);
      port.socket().wait(beacon_round);
      port.receive(
          [&](const Packet& packet) { advertiser->answer(port.socket(), packet, Advertiser::Door::shared_port); });
    }
  }

  DiscoveryPort port;
  std::shared_ptr<SharedAdvertiser> advertiser;
  std::jthread thread{[this](const std::stop_token& stop) { serve(stop); }};
};

Beacon::Beacon(UdpSocket& socket) : parts_(std::make_unique<Parts>(socket)) {
  socket.set_filter([advertiser = parts_->advertiser](UdpSocket& own, const Packet& packet) {
    if (!is_discovery_packet(packet.bytes)) return false;
    advertiser->answer(own, packet, Advertiser::Door::own_port);
    return true;
  });
}

Beacon::~Beacon() {
  advertise(std::nullopt);
  parts_->thread.request_stop();
  parts_->port.socket().wake();
}

void Beacon::advertise(std::optional<Advert> advert) { parts_->advertiser->advertise(std::move(advert)); }

bool Beacon::broadcast_blocked() const { return parts_->port.blocked(); }

struct Browser::Parts {
  explicit Parts(const std::string& network_interface)
      : own(0, 1, network_interface, UdpSocket::Use::broadcasting), port(network_interface) {}

  /// Queries leave from here, since an answer to the shared port would go to just one of the programs that have it.
  UdpSocket own;
  DiscoveryPort port;
  Directory directory;
  std::vector<Address> asked;
  Time eager_until = SessionRunner::now() + eager_period;
  Time next_query = Time::min();
};

Browser::Browser(const std::string& network_interface) : parts_(std::make_unique<Parts>(network_interface)) {}

Browser::~Browser() = default;

void Browser::ask(std::vector<Address> addresses) {
  parts_->asked = std::move(addresses);
  parts_->next_query = Time::min();
}

std::vector<Listing> Browser::look() {
  auto& [own, port, directory, asked, eager_until, next_query] = *parts_;
  const Time now = SessionRunner::now();
  if (now >= next_query) {
    next_query = now + (now < eager_until ? eager_query_interval : calm_query_interval);
    port.broadcast(own, discovery_query());
    for (const Address& address : asked) own.send({address, discovery_query()});
  }
  const auto take = [&](const Packet& packet) {
    if (const std::optional<Packet> test = directory.receive(packet, now)) own.send(*test);
  };
  port.receive(take);
  for_each_arrival(own, take);
  return directory.listings(now);
}

std::vector<Listing> Browser::search(Duration patience) {
  for (const Time start = SessionRunner::now();; std::this_thread::sleep_for(search_round)) {
    std::vector<Listing> listings = look();
    if (SessionRunner::now() - start >= (listings.empty() ? std::max(patience, search_time) : search_time)) {
      return listings;
    }
  }
}

bool Browser::broadcast_blocked() const { return parts_->port.blocked(); }

}  // namespace muster::net
