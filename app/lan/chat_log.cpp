#include "app/lan/chat_log.hpp"

#include "app/hud/forms.hpp"
#include "app/lan/room_words.hpp"
#include "app/text/text.hpp"

namespace muster::app {
namespace {

constexpr std::size_t most_chat_entries = 200;

bool is_bad_news(const RoomNotice& notice) {
  return notice.kind == NoticeKind::refused || notice.kind == NoticeKind::recording_failed ||
         notice.kind == NoticeKind::vanished;
}

/// A player who is alone knows what they did.
bool is_worth_telling(const RoomNotice& notice, const RoomView& view) {
  return !notice_text({}, notice).empty() && (view.own_port || is_bad_news(notice));
}

}  // namespace

void ChatLog::catch_up(Room& room, const RoomView& view, Speaker& speaker, float seconds) {
  for (Entry& entry : entries_) entry.age_seconds += seconds;
  bool spoken = false;
  for (Line& line : room.lines_after(last_serial_)) {
    last_serial_ = line.serial;
    const auto* notice = std::get_if<RoomNotice>(&line.content);
    if (notice != nullptr && !is_worth_telling(*notice, view)) continue;
    spoken = spoken || notice == nullptr;
    const Colour colour = line.seat && view.setup ? render::seat_colour(*view.setup, *line.seat) : theme::quiet;
    entries_.push_back({std::move(line), colour});
    if (entries_.size() > most_chat_entries) entries_.pop_front();
  }
  if (spoken) speaker.play(Sound::message);
}

void ChatLog::show(float height) const {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, im(theme::well.with_alpha(entries_.empty() ? 0 : 255)));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(scaled(10, 6)));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(scaled(6, 2)));
  ImGui::BeginChild("chat log", {0, height}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
  for (const Entry& entry : entries_) show_entry(entry);
  if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  ImGui::EndChild();
  ImGui::PopStyleVar(2);
  ImGui::PopStyleColor();
}

void show_entry(const ChatLog::Entry& entry) {
  if (const auto* notice = std::get_if<RoomNotice>(&entry.line.content)) {
    paragraph(notice_text(entry.line.name, *notice), is_bad_news(*notice) ? render::colours::caution : theme::quiet);
  } else if (const auto* chat = std::get_if<Chat>(&entry.line.content)) {
    // A bar rather than coloured letters, which are hard to read in the darker colours. No notice has one, so no
    // player can pass a line off as one.
    meter(1, entry.colour, {scaled(5), ImGui::GetTextLineHeight()});
    ImGui::SameLine();
    if (chat->audience == Audience::team) {
      paragraph(tr("room.said_to_team", entry.line.name, chat->text), render::colours::info);
    } else {
      paragraph(tr("room.said", entry.line.name, chat->text));
    }
  }
}

}  // namespace muster::app
