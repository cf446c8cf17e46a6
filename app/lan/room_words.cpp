#include "app/lan/room_words.hpp"

#include <fmt/format.h>

#include "app/hud/theme.hpp"
#include "app/text/text.hpp"
#include "net/transport/udp_socket.hpp"

namespace muster::app {

std::string notice_text(const std::string& name, const RoomNotice& notice) {
  switch (notice.kind) {
    case NoticeKind::joined: return tr("room.joined", name);
    case NoticeKind::quit: return tr("room.quit", name);
    case NoticeKind::vanished: return tr("room.vanished", name);
    case NoticeKind::voted_out: return tr("room.voted_out", name);
    case NoticeKind::kicked: return tr("room.kicked", name);
    case NoticeKind::returned: return tr("room.returned", name);
    case NoticeKind::took_seat: return tr("room.took_seat", name);
    case NoticeKind::late: return tr("room.late", name);
    case NoticeKind::paused: return tr("room.paused", name);
    case NoticeKind::resumed: return tr("room.resumed", name);
    case NoticeKind::set_speed: return tr("room.set_speed", name, notice.number);
    case NoticeKind::chose_map: return tr("room.chose_map", name, notice.detail);
    case NoticeKind::abandoned: return tr("room.abandoned");
    case NoticeKind::no_seat: return tr("room.no_seat");
    case NoticeKind::reconnected: return tr("room.reconnected");
    case NoticeKind::refused: return tr("room.refused", notice.detail);
    case NoticeKind::desync: break;
    case NoticeKind::recording_failed: return tr("room.recording_failed", notice.detail);
  }
  return {};
}

std::string farewell_text(const RoomView& view) {
  if (!view.farewell) return {};
  using enum Farewell::Cause;
  switch (view.farewell->cause) {
    case left:
    case finished: return {};
    case no_answer:
      if (!view.farewell->detail.empty()) return tr("room.out_unknown_name", view.place);
      return tr("room.out_no_answer", view.place, view.port.value_or(net::default_port));
    case unreachable: return tr("room.out_unreachable", view.place, view.port.value_or(net::default_port));
    case other_version: return tr("room.out_other_version", view.farewell->detail, version_text());
    case wrong_password: return tr("room.out_wrong_password");
    case full: return tr("room.out_full");
    case key_in_use: return tr("room.out_key_in_use");
    case kicked: return tr("room.out_kicked");
    case voted_out: return tr("room.out_voted_out");
    case hung: return tr("room.out_hung");
    case room_ended: return tr("room.out_room_ended");
    case no_quorum: return tr("room.out_no_quorum");
    case diverged: return tr("room.out_diverged");
    case error: return view.farewell->detail;
  }
  return {};
}

const std::string& OwnAddresses::text(const std::string& network_interface, sim::u16 port) {
  constexpr std::size_t most_shown = 3;
  const auto now = std::chrono::steady_clock::now();
  if (now < stale_at_) return text_;
  stale_at_ = now + std::chrono::seconds{1};
  std::vector<std::string> texts;
  for (const net::Address& address : net::own_addresses(network_interface, port)) {
    if (texts.size() < most_shown) texts.push_back(port == 0 ? host_text(address) : to_string(address));
  }
  text_ = texts.empty() ? tr("room.no_address") : tr("room.own_addresses", fmt::format("{}", fmt::join(texts, ", ")));
  return text_;
}

bool is_silent(const MemberView& member) { return !member.local && member.silence > std::chrono::milliseconds{700}; }

Tinted link_text(const MemberView& member) {
  if (member.active && is_silent(member)) return {tr("room.link_silent"), render::colours::bad};
  if (member.lag == Lag::link) return {tr("room.link_slow"), render::colours::bad};
  if (member.lag == Lag::processor) return {tr("room.link_busy"), render::colours::bad};
  if (member.relayed) return {tr("room.link_relayed"), render::colours::caution};
  if (!member.round_trip) return {};
  const auto milliseconds = ceil<std::chrono::milliseconds>(*member.round_trip).count();
  return {fmt::format("{} ms", milliseconds), milliseconds < 100 ? theme::quiet : render::colours::caution};
}

}  // namespace muster::app
