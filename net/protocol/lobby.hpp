#pragma once

#include "net/protocol/admission.hpp"

namespace muster::net {

struct Identity {
  std::string name;
  /// Only peers with the same one play together.
  std::string version;
  /// Random, and new for every session.
  u64 seed = 0;
};

/// One side of a lobby. It lives on in the match, to answer those who are late to learn of the start.
class Lobby {
 public:
  virtual ~Lobby() = default;

  virtual void receive(const wire::Datagram& datagram, const Address& from, Time now, Outbox& out) = 0;
  virtual void advance(Time now, Outbox& out) = 0;
  virtual Time deadline() const = 0;
  /// Before the start only.
  virtual void quit(Outbox& out) = 0;

  /// Present once the match has started.
  virtual std::optional<Admission> admission() const = 0;
  /// Complete by then.
  virtual const Bytes& setup() const = 0;
  virtual Report report() const = 0;

 protected:
  /// A packet that nothing answers is sent often enough to get through.
  static constexpr int unanswered_copies = 4;
  static constexpr std::size_t max_version_bytes = 80;

  static Report report_of(const wire::Roster& roster) {
    Report report{.capacity = roster.capacity};
    for (const wire::Member& member : roster.members) {
      report.peers.push_back({.id = member.id, .name = member.name, .local = member.id == roster.you});
    }
    return report;
  }
  static std::optional<Admission> admission_of(const wire::Roster& roster) {
    if (roster.match == 0) return std::nullopt;
    return Admission{roster.match, roster.you, roster.members, std::chrono::milliseconds(roster.drop_after_ms)};
  }
};

}  // namespace muster::net
