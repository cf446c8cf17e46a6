#include "app/match/narration.hpp"

#include <fmt/format.h>

namespace muster::app::narration {
namespace {

/// The name and the seat, since names may repeat.
std::string person(const std::string& name, std::optional<sim::Seat> seat) {
  return seat ? fmt::format("{} (seat {})", name, *seat) : name;
}

std::string notice_sentence(const RoomNotice& notice, const std::string& who) {
  switch (notice.kind) {
    case NoticeKind::joined: return who + " joined.";
    case NoticeKind::quit: return who + " left.";
    case NoticeKind::vanished: return who + " vanished.";
    case NoticeKind::voted_out: return who + " was voted out.";
    case NoticeKind::kicked: return who + " was kicked.";
    case NoticeKind::returned: return who + " is back in the match.";
    case NoticeKind::took_seat: return who + " took over from a bot.";
    case NoticeKind::late: return who + " has not loaded the match, so a bot begins for them.";
    case NoticeKind::paused: return who + " paused the match.";
    case NoticeKind::resumed: return who + " resumed the match.";
    case NoticeKind::set_speed: return fmt::format("{} set the speed to {}%.", who, notice.number);
    case NoticeKind::chose_map: return fmt::format("{} chose the map {}.", who, notice.detail);
    case NoticeKind::abandoned: return "The match has ended, since no player is left.";
    case NoticeKind::no_seat: return "No seat is free.";
    case NoticeKind::reconnected: return "This peer lost touch with the room, and is back.";
    case NoticeKind::desync:
    case NoticeKind::refused:
    case NoticeKind::recording_failed: break;
  }
  return notice.detail;
}

std::string connecting(const RoomView& room) {
  constexpr sim::u64 notable_bytes = 1'000'000;
  const auto [done, total] = room.receiving.value_or(Transfer{});
  if (room.place.empty() || (total > 0 && done == total)) return {};
  if (total < notable_bytes) return fmt::format("Connecting to {}.", room.place);
  // In quarters, so that a terminal gets few lines.
  return fmt::format("Receiving the match: {}%.", done * 4 / total * 25);
}

}  // namespace

std::string lobby(const RoomView& room, const std::string& last_result) {
  if (!room.port) return {};
  if (room.phase == RoomPhase::loading) return "All players are here. Loading.";
  if (room.phase == RoomPhase::connecting) return connecting(room);
  const auto taken = std::ranges::count(room.seats, SeatState::taken, &SeatView::state);
  const auto open = std::ranges::count(room.seats, SeatState::open, &SeatView::state);
  return fmt::format("{}{}Waiting for players {}: {} of {} are here.", last_result, last_result.empty() ? "" : "\n",
                     room.place.empty() ? fmt::format("on UDP port {}", *room.port) : "at " + room.place, taken,
                     taken + open);
}

std::string waiting(const RoomView& room) {
  std::vector<std::string> slow;
  for (const MemberView& member : room.members) {
    if (member.lag == Lag::none) continue;
    slow.push_back(
        fmt::format("the {} of {}", member.lag == Lag::link ? "link" : "processor", person(member.name, member.seat)));
  }
  if (slow.empty()) slow.emplace_back("the other peers");
  return fmt::format("Waiting for {}.{}", fmt::join(slow, ", "),
                     room.lacks_quorum ? " Too few peers answer to go on without the rest." : "");
}

std::string line(const Line& line) {
  const std::string who = person(line.name, line.seat);
  if (const auto* notice = std::get_if<RoomNotice>(&line.content)) return notice_sentence(*notice, who);
  const auto* chat = std::get_if<Chat>(&line.content);
  return chat == nullptr ? "" : fmt::format("{} says: {}", who, chat->text);
}

std::string result(const RoomView& room, const Summary& summary) {
  if (!summary.over) return fmt::format("Stopped after tick {}.", summary.ticks);
  if (!summary.winner) return fmt::format("A draw at tick {}.", summary.ticks);
  std::vector<std::string> winners;
  for (sim::Seat seat = 0; room.setup && seat < room.setup->seats.size(); ++seat) {
    if (room.setup->seats[seat].team == summary.winner) winners.push_back(person(room.setup->seats[seat].name, seat));
  }
  return fmt::format("Team {} won at tick {}: {}.", *summary.winner, summary.ticks, fmt::join(winners, ", "));
}

std::string farewell(const RoomView& room, const Summary& summary) {
  const auto& [cause, detail] = *room.farewell;
  using enum Farewell::Cause;
  switch (cause) {
    case left: return "You left the match.";
    case finished: return result(room, summary);
    case no_answer:
      if (!detail.empty()) return detail;
      if (room.setup) return "This peer lost touch with the room, and no peer of it answers.";
      return fmt::format("No answer from {}. Check the address, and that its firewall admits UDP port {}.", room.place,
                         *room.port);
    case unreachable:
      return fmt::format("The match at {} is there but does not answer. Its firewall must open UDP port {}.",
                         room.place, *room.port);
    case other_version:
      return fmt::format("The match at {} runs {}, and this is {}. All players need the same version.", room.place,
                         detail, version_text());
    case wrong_password: return fmt::format("The match at {} needs its password, given with --password.", room.place);
    case full:
      return fmt::format("The match at {} is full. Up to {} observers can watch it with --observe.", room.place,
                         max_observers);
    case key_in_use: return "A player with this data folder's key is in the match, and still answers.";
    case kicked: return "You were kicked from the room.";
    case voted_out: return "The other players voted you out.";
    case hung: return "This peer kept the others waiting for too long, and they went on without it.";
    case diverged: return "This peer's simulation kept diverging from the others', and they went on without it.";
    case room_ended: return "The room or its match has ended without this peer.";
    case no_quorum:
      return fmt::format("Too few peers answer to go on.{}", detail.empty() ? "" : " The match is saved as " + detail);
    case error: break;
  }
  return detail;
}

}  // namespace muster::app::narration
