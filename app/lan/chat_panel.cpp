#include "app/lan/chat_panel.hpp"

#include "app/hud/forms.hpp"
#include "app/text/text.hpp"

namespace muster::app {
namespace {

constexpr float chat_line_seconds = 12;
constexpr float ping_seconds = 5;
constexpr float chat_width = 400;
constexpr float chat_height = 240;
/// Above the minimap.
constexpr float chat_rise = 208;

/// One that is out of view is drawn at the screen's edge, on its side.
void draw_ping(const HudContext& hud, const ChatLog::Entry& entry, Point place) {
  const Rect visible{scaled(40, 70), screen_size() - scaled(40, 60)};
  const Point wanted = hud.camera.viewport().to_screen(place);
  const Point at = visible.clamp(wanted);
  const float opacity = std::min(ping_seconds - entry.age_seconds, 1.0F);
  const auto faded = [&](Colour colour, float share) { return colour.with_alpha(colour.faded(share * opacity).a); };
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (const float phase : {0.0F, 0.5F}) {
    const float spread = glm::fract(entry.age_seconds * 1.2F + phase);
    const float radius = scaled(8) + spread * scaled(at == wanted ? 44 : 18);
    list.AddCircle(im(at), radius, im(faded(entry.colour, 1 - spread)), 0, scaled(3));
  }
  list.AddCircleFilled(im(at), scaled(8), im(faded(theme::text, 1)));
  list.AddCircleFilled(im(at), scaled(6), im(faded(entry.colour, 1)));
  const Point pivot{visible.fraction_of(at).x, 1};
  draw_text(list, entry.line.name, at - scaled(0, 14), at == wanted ? anchor::bottom : pivot, faded(theme::text, 1),
            Font::small);
}

}  // namespace

ChatPanel::ChatPanel(Room& room, const RoomView& view, const ChatLog& log)
    : room_(&room),
      view_(&view),
      log_(&log),
      last_of_lobby_(log.entries().empty() ? 0 : log.entries().back().line.serial),
      last_announced_(last_of_lobby_) {}

bool ChatPanel::handle(const HudContext& hud, const InputEvent& event) {
  // The field gets the keyboard only a frame or two after it opens.
  if (input_ != Input::closed) return std::holds_alternative<KeyPressed>(event);
  if (is_press_of(event, KeyAction::ping)) {
    room_->ask(Ping{render::to_vec2(render::to_rect(hud.view().map().bounds()).clamp(hud.controller.pointed_place()))});
    return true;
  }
  const bool to_team = is_press_of(event, KeyAction::team_chat);
  if ((!to_team && !is_press_of(event, KeyAction::chat)) || !view_->own_port) return false;
  draft_.audience = to_team ? Audience::team : Audience::all;
  input_ = Input::opening;
  return true;
}

void ChatPanel::show(const HudContext& hud) {
  show_pings(hud);
  input_ == Input::closed ? show_recent() : show_input();
}

void ChatPanel::show_recent() const {
  constexpr std::size_t most_shown = 6;
  std::vector<const ChatLog::Entry*> recent;
  for (const ChatLog::Entry& entry : log_->entries()) {
    if (entry.age_seconds < chat_line_seconds && !std::holds_alternative<Ping>(entry.line.content)) {
      recent.push_back(&entry);
    }
  }
  if (recent.empty()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, std::min(chat_line_seconds - recent.back()->age_seconds, 1.0F));
  {
    const Panel panel{"chat", anchor::bottom_left, scaled(chat_width, 0), scaled(0, -chat_rise), PanelKind::display};
    for (const ChatLog::Entry* entry : std::span(recent).last(std::min(recent.size(), most_shown))) show_entry(*entry);
  }
  ImGui::PopStyleVar();
}

void ChatPanel::show_input() {
  const Panel panel{"chat input", anchor::bottom_left, scaled(chat_width, chat_height), scaled(0, -chat_rise)};
  log_->show(ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing());
  const bool to_team = draft_.audience == Audience::team;
  ImGui::AlignTextToFramePadding();
  label(to_team ? tr("room.to_team") : tr("room.to_all"), to_team ? render::colours::info : theme::accent);
  ImGui::SameLine();
  const Edit edit = text_field("say", draft_.text, {.max_bytes = max_chat_bytes, .focus = input_ == Input::opening});
  if (edit == Edit::entered && !draft_.text.empty()) room_->ask(std::exchange(draft_, {}));
  if (ImGui::IsItemActive()) {
    input_ = Input::typing;
  } else if (input_ == Input::typing || edit == Edit::entered) {
    input_ = Input::closed;
  }
}

void ChatPanel::show_pings(const HudContext& hud) {
  for (const ChatLog::Entry& entry : log_->entries()) {
    const auto* ping = std::get_if<Ping>(&entry.line.content);
    if (ping == nullptr || entry.age_seconds >= ping_seconds || entry.line.serial <= last_of_lobby_) continue;
    const Point place = render::to_point(ping->at);
    draw_ping(hud, entry, place);
    if (entry.line.serial <= last_announced_) continue;
    last_announced_ = entry.line.serial;
    hud.notices.post({tr("room.pinged", entry.line.name), entry.colour, place, ping_seconds});
  }
}

}  // namespace muster::app
