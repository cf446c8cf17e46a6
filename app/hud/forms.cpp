#include "app/hud/forms.hpp"

#include <imgui_internal.h>

#include "app/hud/plates.hpp"
#include "app/text/text.hpp"

namespace muster::app {
namespace {

constexpr float field_name_width = 150;

/// The last frame in which a text field kept Enter to itself.
int frame_of_kept_enter = -1;

constexpr std::string_view veil_suffix = " veil";

/// Covers the screen under the panel that comes next, and takes the clicks that miss it.
const char* behind_a_veil(const char* id) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(im(screen_size()));
  ImGui::Begin(fmt::format("{}{}", id, veil_suffix).c_str(), nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PushClipRect({0, 0}, im(screen_size()), false);
  ImGui::GetWindowDrawList()->AddRectFilled({0, 0}, im(screen_size()), im(theme::well.with_alpha(140)));
  ImGui::SetCursorPos({0, 0});
  ImGui::InvisibleButton("veil", im(screen_size()));
  ImGui::PopClipRect();
  const bool came_to_front = ImGui::IsWindowFocused();
  ImGui::End();
  if (came_to_front) ImGui::SetNextWindowFocus();
  return id;
}

void fill_line_unless_told() {
  if ((GImGui->NextItemData.Flags & ImGuiNextItemDataFlags_HasWidth) == 0) ImGui::SetNextItemWidth(-FLT_MIN);
}

void draw_combo_face(std::string_view text) {
  draw_button_face(theme::button);
  const Rect area = item_area();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Point tip = area.lerp(anchor::right) + scaled(-14, 2);
  const std::array chevron{im(tip + scaled(-4, -4)), im(tip), im(tip + scaled(4, -4))};
  list.AddPolyline(chevron.data(), chevron.size(), ImGui::GetColorU32(im(theme::accent)), 0, scaled(2));
  list.PushClipRect(im(area.min), {area.max.x - scaled(24), area.max.y}, true);
  draw_text(list, text, area.lerp(anchor::left) + scaled(10, 0), anchor::left, theme::text, Font::body);
  list.PopClipRect();
}

std::string hidden_label(const char* id) { return fmt::format("##{}", id); }

}  // namespace

Dialog::Dialog(const char* id, std::string_view title, Point size)
    : panel_(behind_a_veil(id), anchor::middle, size, {}, PanelKind::dialog) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(scaled(8, 7)));
  if (title.empty()) return;
  ImGui::PushTextWrapPos();
  label(title, theme::text, Font::heading);
  ImGui::PopTextWrapPos();
  ImGui::Dummy({rest_of_line(), scaled(6)});
  const Rect rule = Rect::at(item_area().min, {item_area().size().x, scaled(2)});
  const ImU32 clear = im(theme::edge.with_alpha(0));
  ImGui::GetWindowDrawList()->AddRectFilledMultiColor(im(rule.min), im(rule.max), im(theme::accent), clear, clear,
                                                      im(theme::accent));
}

Dialog::~Dialog() { ImGui::PopStyleVar(); }

bool is_dialog_open() {
  return std::ranges::any_of(GImGui->Windows, [](const ImGuiWindow* window) {
    return (window->Active || window->WasActive) && std::string_view{window->Name}.ends_with(veil_suffix);
  });
}

float rest_of_line() { return ImGui::GetContentRegionAvail().x; }

float share_of_line(int count) {
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  return std::floor((rest_of_line() + spacing) / static_cast<float>(count) - spacing);
}

float room_above_footer() { return ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeight() - scaled(20); }

void gap(float height) { ImGui::Dummy({0, height}); }

void heading(std::string_view text) {
  label(text, theme::accent, Font::strong);
  meter(1, theme::edge, {rest_of_line(), scaled(1)});
}

void paragraph(std::string_view text, Colour colour) {
  ImGui::PushTextWrapPos();
  label(text, colour);
  ImGui::PopTextWrapPos();
}

void hint(std::string_view text) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  const Tooltip tooltip;
  label(text);
}

bool button(std::string_view text, Tone tone, Point size) {
  if (size.x == 0) size.x = text_size(text, Font::body).x + scaled(28);
  if (size.y == 0) size.y = ImGui::GetFrameHeight();
  const bool clicked = ImGui::InvisibleButton(std::string{text}.c_str(), im(size));
  // In the order of `Tone`.
  const std::array fills{theme::button, theme::accent, theme::danger, blend(theme::button, theme::accent, 0.2F)};
  const std::array inks{theme::text, theme::well, theme::text, theme::accent};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_button_face(fills[static_cast<sim::u8>(tone)]);
  if (tone == Tone::chosen) draw_plate_edge(list, item_area(), theme::accent, scaled(5));
  draw_text(list, text, item_area().centre(), anchor::middle, inks[static_cast<sim::u8>(tone)], Font::body);
  return clicked;
}

bool is_enter_pressed() {
  // The press that opened a dialog is not its answer.
  return !ImGui::IsWindowAppearing() && frame_of_kept_enter != ImGui::GetFrameCount() &&
         !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
         (ImGui::IsKeyPressedMap(ImGuiKey_Enter, false) || ImGui::IsKeyPressedMap(ImGuiKey_KeyPadEnter, false));
}

Answer footer(std::string_view accept, bool can_accept) {
  gap(scaled(2));
  const ImGuiWindow& window = *ImGui::GetCurrentWindow();
  if (room_above_footer() > 0 && window.AutoFitFramesY <= 0)
    ImGui::SetCursorPosY(ImGui::GetWindowContentRegionMax().y - ImGui::GetFrameHeight());
  const float width = std::min(share_of_line(2), scaled(200));
  Answer answer = button(tr("common.back"), Tone::plain, {width, 0}) || take_cancel_key() ? Answer::back : Answer::none;
  if (accept.empty()) return answer;
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - width);
  const EnabledIf enabled{can_accept};
  if (button(accept, Tone::primary, {width, 0}) || (can_accept && is_enter_pressed())) answer = Answer::accept;
  return answer;
}

Answer confirm(std::string_view question, std::string_view accept) {
  const Dialog dialog{"confirm", question, scaled(480, 0)};
  const Point half{share_of_line(2), 0};
  const bool refused = button(tr("common.cancel"), Tone::plain, half) || take_cancel_key();
  ImGui::SameLine();
  if (button(accept, Tone::danger, half)) return Answer::accept;
  return refused ? Answer::back : Answer::none;
}

void field(std::string_view name) {
  const float left = ImGui::GetCursorScreenPos().x;
  ImGui::AlignTextToFramePadding();
  label(name, theme::quiet);
  ImGui::SameLine();
  const Point after = from_im(ImGui::GetCursorScreenPos());
  ImGui::SetCursorScreenPos({std::max(after.x, left + scaled(field_name_width)), after.y});
}

bool choice(std::span<const std::string> options, int& chosen) {
  const int was = chosen;
  const auto count = static_cast<int>(options.size());
  const Point size{share_of_line(count), 0};
  for (int i = 0; i < count; ++i) {
    if (i > 0) ImGui::SameLine();
    if (button(options[i], i == was ? Tone::chosen : Tone::plain, size)) chosen = i;
  }
  return chosen != was;
}

bool combo(const char* id, std::span<const std::string> options, int& chosen) {
  const int was = chosen;
  fill_line_unless_told();
  const std::string name = hidden_label(id);
  if (ImGui::InvisibleButton(name.c_str(), {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()}))
    ImGui::OpenPopup(name.c_str());
  const Rect area = item_area();
  draw_combo_face(was >= 0 && was < std::ssize(options) ? std::string_view{options[was]} : "");

  if (!ImGui::IsPopupOpen(name.c_str())) return false;
  const bool upward = area.min.y > screen_size().y / 2;
  ImGui::SetNextWindowPos(im(area.lerp({0, upward ? 0 : 1})), ImGuiCond_Always, {0, upward ? 1.0F : 0.0F});
  ImGui::SetNextWindowSizeConstraints({area.size().x, 0}, {FLT_MAX, screen_size().y / 2 - area.size().y});
  if (!ImGui::BeginPopup(name.c_str(), ImGuiWindowFlags_NoMove)) return false;
  for (int i = 0; i < std::ssize(options); ++i) {
    const IdScope scope{i};
    if (ImGui::Selectable("##option", i == was)) chosen = i;
    if (i == was && ImGui::IsWindowAppearing()) ImGui::SetScrollHereY();
    ImGui::SameLine(0, 0);
    label(options[i], i == was ? theme::accent : theme::text);
  }
  if (take_cancel_key()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return chosen != was;
}

bool slider(const char* id, int& value, int least, int most, std::string_view unit, Spacing spacing) {
  const int was = value;
  fill_line_unless_told();
  const ImGuiSliderFlags flags = spacing == Spacing::logarithmic ? ImGuiSliderFlags_Logarithmic : 0;
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0);
  ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0);
  ImGui::SliderInt(hidden_label(id).c_str(), &value, least, most, "", flags | ImGuiSliderFlags_NoInput);
  ImGui::PopStyleColor(2);
  value = std::clamp(value, least, most);

  const auto position = [&](int number) {
    return spacing == Spacing::even ? static_cast<float>(number) : std::log(static_cast<float>(std::max(number, 1)));
  };
  const float share = (position(value) - position(least)) / std::max(position(most) - position(least), FLT_MIN);
  const Rect track = item_area().grown(-scaled(3));
  const Point end = glm::round(track.lerp({share, 1}));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(track.min), im(end), ImGui::GetColorU32(im(theme::accent.with_alpha(60))));
  list.AddRectFilled({end.x - scaled(2), track.min.y}, im(end + scaled(2, 0)), ImGui::GetColorU32(im(theme::accent)));
  draw_text(list, fmt::format("{}{}", value, unit), track.centre(), anchor::middle, theme::text, Font::body);
  return value != was;
}

bool checkbox(std::string_view text, bool& value) {
  const float height = ImGui::GetFrameHeight();
  const float side = std::min(height, scaled(20));
  const float text_at = side + scaled(8);
  const bool clicked =
      ImGui::InvisibleButton(std::string{text}.c_str(), {text_at + text_size(text, Font::body).x, height});
  value ^= clicked;
  const Point left = glm::round(item_area().lerp(anchor::left));
  const Rect box = Rect::at(left - Point{0, std::floor(side / 2)}, Point{side});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_plate(list, box, theme::well, scaled(4));
  draw_plate_edge(list, box, ImGui::IsItemHovered() ? theme::accent : theme::edge, scaled(4));
  if (value) draw_plate(list, box.grown(-scaled(4)), theme::accent, scaled(3));
  draw_text(list, text, left + Point{text_at, 0}, anchor::left, theme::text, Font::body);
  return clicked;
}

Edit text_field(const char* id, std::string& text, const TextField& options) {
  need_glyphs(text);
  need_glyphs(options.placeholder);
  std::string buffer = text;
  buffer.resize(std::max(options.max_bytes, text.size()) + 1);
  if (options.focus) ImGui::SetKeyboardFocusHere();
  fill_line_unless_told();
  const bool entered = ImGui::InputTextWithHint(
      hidden_label(id).c_str(), std::string{options.placeholder}.c_str(), buffer.data(), buffer.size(),
      ImGuiInputTextFlags_EnterReturnsTrue | (options.secret ? ImGuiInputTextFlags_Password : 0));
  if (entered && options.keeps_enter) frame_of_kept_enter = ImGui::GetFrameCount();
  // Until Enter, ImGui keeps what is typed to itself.
  const ImGuiInputTextState* typing = ImGui::IsItemActive() ? ImGui::GetInputTextState(ImGui::GetItemID()) : nullptr;
  const std::string typed = typing != nullptr && typing->TextAIsValid ? typing->TextA.Data : buffer.c_str();
  const bool changed = std::exchange(text, typed) != typed;
  return entered ? Edit::entered : changed ? Edit::changed : Edit::none;
}

Table::Table(const char* id, std::initializer_list<Column> columns, float height)
    : visible_(ImGui::BeginTable(
          id, static_cast<int>(columns.size()),
          ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX | (height > 0 ? ImGuiTableFlags_ScrollY : 0),
          {0, height})) {
  if (!visible_) return;
  for (const Column& column : columns) {
    ImGui::TableSetupColumn(nullptr,
                            column.width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
                            column.width);
  }
  if (std::ranges::all_of(columns, &std::string_view::empty, &Column::heading)) return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
  for (const Column& column : columns) {
    ImGui::TableNextColumn();
    label(column.heading, theme::quiet, Font::small);
  }
}

Table::~Table() {
  if (visible_) ImGui::EndTable();
}

void Table::row() {
  if (visible_) ImGui::TableNextRow();
  ++rows_;
  column_ = 0;
}

Table::Click Table::selectable_row(bool selected) {
  row();
  if (!visible_) return Click::none;
  ImGui::TableSetColumnIndex(0);
  const IdScope scope{rows_};
  const bool clicked = ImGui::Selectable("##row", selected,
                                         ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowDoubleClick |
                                             ImGuiSelectableFlags_AllowItemOverlap);
  ImGui::SameLine(0, 0);
  if (!clicked) return Click::none;
  return ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) ? Click::twice : Click::once;
}

void Table::cell() {
  if (visible_) ImGui::TableSetColumnIndex(column_++);
}

void Table::cell(std::string_view text, Colour colour) {
  cell();
  label(text, colour);
}

}  // namespace muster::app
