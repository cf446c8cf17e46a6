#include "net/transport/session_runner.hpp"

namespace muster::net {
namespace {

/// Bounds the work between two calls of `advance`, so that a flood cannot starve the match.
constexpr int max_packets_at_once = 1024;
constexpr Duration longest_socket_wait = std::chrono::seconds(1);

}  // namespace

SessionRunner::SessionRunner(Session session, std::unique_ptr<UdpSocket> socket, Remember remember,
                             const Conditions& impairment)
    : session_(std::move(session)),
      socket_(std::move(socket)),
      remember_(std::move(remember)),
      impaired_(impairment, std::random_device{}()) {
  if (socket_) thread_ = std::thread([this] { serve_socket(); });
}

SessionRunner::~SessionRunner() {
  if (!socket_) return;
  stopping_ = true;
  socket_->wake();
  thread_.join();
}

Time SessionRunner::now() { return Time{duration_cast<Duration>(std::chrono::steady_clock::now().time_since_epoch())}; }

std::optional<Event> SessionRunner::next_event(Duration patience) {
  std::unique_lock lock(mutex_);
  if (socket_) {
    has_event_.wait_for(lock, patience, [this] { return session_.has_event(); });
    return session_.take_event();
  }
  for (const Time give_up = now() + patience;;) {
    const Time time = now();
    session_.advance(time);
    if (session_.has_event() || time >= give_up) return session_.take_event();
    has_event_.wait_for(lock, std::min(session_.deadline(), give_up) - time);
  }
}

void SessionRunner::impair(const Conditions& impairment) {
  const std::scoped_lock lock(mutex_);
  impaired_.set_conditions(impairment);
}

std::optional<Schedule> SessionRunner::schedule() const {
  const std::scoped_lock lock(mutex_);
  return session_.schedule();
}

Report SessionRunner::report() const {
  const std::scoped_lock lock(mutex_);
  return session_.report(now());
}

void SessionRunner::serve_socket() {
  while (!stopping_) {
    const Time due = exchange_packets();
    const Time time = now();
    socket_->wait(std::clamp(due, time, time + longest_socket_wait) - time);
  }
  // The last words of a session may still be on their way out.
  exchange_packets();
  while (impaired_.next_arrival() != never) {
    std::this_thread::sleep_for(impaired_.next_arrival() - now());
    send_arrived();
  }
}

Time SessionRunner::exchange_packets() {
  std::unique_lock lock(mutex_);
  for (int count = 0; count < max_packets_at_once; ++count) {
    const std::optional<Packet> packet = socket_->receive();
    if (!packet) break;
    session_.receive(*packet, now());
  }
  const Time time = now();
  session_.advance(time);
  for (const Packet& packet : session_.take_packets()) {
    bytes_sent_ += packet.bytes.size();
    impaired_.send({}, packet, time);
  }
  const std::optional<Bytes> memory = session_.take_memory();
  const Time due = session_.deadline();
  if (session_.has_event()) has_event_.notify_one();
  lock.unlock();

  if (memory && remember_) remember_(*memory);

  send_arrived();
  return std::min(due, impaired_.next_arrival());
}

void SessionRunner::send_arrived() {
  while (auto delivery = impaired_.deliver(now())) socket_->send({delivery->to, std::move(delivery->packet.bytes)});
}

}  // namespace muster::net
