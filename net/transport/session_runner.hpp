#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "net/protocol/session.hpp"
#include "net/transport/simulated_network.hpp"
#include "net/transport/udp_socket.hpp"

namespace muster::net {

/// Drives a session by the real clock. Any thread may call it.
///
/// A socket gets a thread of its own, so packets are answered and turns sealed on time however long a tick takes.
/// Without one there is no thread, and the session advances inside `next_event`.
class SessionRunner {
 public:
  /// Gets the session's memory whenever it changes, on the socket's thread and before the packets that rely on it.
  using Remember = std::function<void(const Bytes& memory)>;

  /// `impairment` is what to do to the packets that it sends, for testing.
  SessionRunner(Session session, std::unique_ptr<UdpSocket> socket, Remember remember = {},
                const Conditions& impairment = {});
  ~SessionRunner();

  static Time now();

  /// Calls `change(Session&)`, and acts on the result.
  void use(const auto& change) {
    {
      const std::scoped_lock lock(mutex_);
      change(session_);
    }
    if (socket_) socket_->wake();
  }
  /// Gives nothing if there is none within `patience`.
  std::optional<Event> next_event(Duration patience);

  void impair(const Conditions& impairment);

  Report report() const;
  std::optional<Schedule> schedule() const;
  /// UDP payload.
  u64 bytes_sent() const { return bytes_sent_; }

 private:
  void serve_socket();
  /// Returns when it is next due.
  Time exchange_packets();
  void send_arrived();

  mutable std::mutex mutex_;
  std::condition_variable has_event_;
  Session session_;
  std::unique_ptr<UdpSocket> socket_;
  Remember remember_;
  /// Packets pass through this on their way to the socket.
  SimulatedNetwork impaired_;
  std::atomic<u64> bytes_sent_ = 0;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace muster::net
