#include "app/lan/room_widgets.hpp"

#include "app/hud/words.hpp"

namespace muster::app {

const MemberView* member_of(const RoomView& view, std::optional<MemberId> id) {
  const auto found = std::ranges::find(view.members, id, &MemberView::id);
  return found == view.members.end() ? nullptr : &*found;
}

bool can_outvote_one(const RoomView& view) {
  return std::cmp_greater(std::ranges::count(view.members, true, &MemberView::active), view.quorum);
}

void level_cell(Table& table, std::string_view text, Colour colour) {
  table.cell();
  ImGui::AlignTextToFramePadding();
  label(text, colour);
}

void transfer_meter(const Transfer& transfer, std::string_view text) {
  const float share = static_cast<float>(transfer.done) / static_cast<float>(std::max<sim::u64>(transfer.total, 1));
  meter(share, render::colours::info, {rest_of_line(), ImGui::GetFrameHeight()},
        tr("room.transfer", text, transfer.done / 1000, (transfer.total + 999) / 1000));
}

void removal_button(Room& room, const RoomView& view, const MemberView& member, float width) {
  const MemberView* const local = view.local();
  if (local == nullptr || member.local) return;
  const IdScope scope{member.id};
  if (!member.active && local->leader) {
    if (button(tr("room.kick"), Tone::plain, {width, 0})) room.ask(Kick{member.id});
    hint(tr("room.kick_hint"));
  } else if (member.active && local->active && can_outvote_one(view)) {
    const EnabledIf enabled{!member.has_my_vote};
    const std::string text =
        member.votes_against == 0 ? tr("room.vote_out") : tr("room.votes", member.votes_against, view.quorum);
    if (button(text, Tone::plain, {width, 0})) room.ask(VoteOut{member.id});
    hint(tr("room.vote_out_hint", view.quorum));
  }
}

bool number_combo(const char* id, std::vector<int> usual, int& value, std::string (*words)(int)) {
  if (!std::ranges::binary_search(usual, value)) usual.insert(std::ranges::lower_bound(usual, value), value);
  std::vector<std::string> options(usual.size());
  std::ranges::transform(usual, options.begin(), words);
  auto chosen = static_cast<int>(std::ranges::find(usual, value) - usual.begin());
  if (!combo(id, options, chosen)) return false;
  value = usual[chosen];
  return true;
}

std::string percent_text(int percent) { return tr("room.percent", percent); }

bool show_connecting(const RoomView& view) {
  const Dialog dialog{"connecting", tr("room.connecting"), scaled(520, 0)};
  if (view.receiving) {
    transfer_meter(*view.receiving, tr("room.receiving"));
  } else if (view.reconnecting) {
    paragraph(tr("room.reconnecting"), theme::quiet);
  } else {
    paragraph(view.place.empty() ? tr("room.opening") : tr("room.knocking", view.place), theme::quiet);
  }
  gap();
  return wide_button(tr("common.cancel")) || take_cancel_key();
}

bool show_loading(const RoomView& view) {
  const Dialog dialog{"loading", tr("room.loading"), scaled(520, 0)};
  label(map_name(*view.setup->map), theme::text, Font::strong);
  for (const SeatView& seat : view.seats) {
    const MemberView* const member = member_of(view, seat.member);
    if (member != nullptr && seat.state == SeatState::loading) label(tr("room.is_loading", member->name), theme::quiet);
  }
  gap();
  return wide_button(tr("lobby.leave"));
}

bool show_failure(std::string_view title, std::string_view text) {
  const Dialog dialog{"failure", title, scaled(560, 0)};
  paragraph(text);
  gap();
  return wide_button(tr("common.back"), Tone::primary) || take_cancel_key();
}

}  // namespace muster::app
