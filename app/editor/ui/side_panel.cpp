#include "app/editor/ui/side_panel.hpp"

#include "app/editor/model/triggers.hpp"
#include "app/editor/ui/controls.hpp"
#include "app/editor/ui/panels.hpp"
#include "app/editor/ui/trigger_form.hpp"
#include "app/hud/words.hpp"

namespace muster::app::editor {
namespace {

void show_overview(const Context& context) {
  const sim::Map& map = context.map();
  ImGui::InvisibleButton("minimap", {rest_of_line(), scaled(170)});
  const Rect bounds = render::to_rect(map.bounds());
  const Point fits = item_area().size() / bounds.max;
  const Rect picture = Rect::around(item_area().centre(), bounds.max * std::min(fits.x, fits.y) / 2.0F);
  const auto on_picture = [&](Point place) { return picture.lerp(bounds.fraction_of(bounds.clamp(place))); };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(item_area().min), im(item_area().max), im(theme::well));
  draw_picture(list, context.renderer.minimap(), picture, render::colours::white);
  for (u8 seat = 0; const Tile start : map.starts)
    list.AddCircleFilled(im(on_picture({start.x, start.y})), scaled(4), im(render::palette_colour(seat++)));
  const Rect seen = context.camera.viewport().area();
  list.AddRect(im(on_picture(seen.min)), im(on_picture(seen.max)), im(theme::text), 0, 0, scaled(1));
  if (ImGui::IsItemActive()) context.camera.look_at(bounds.lerp(picture.fraction_of(from_im(ImGui::GetMousePos()))));
}

/// A row of a long list, with text that may be a stranger's.
bool list_row(int id, std::string_view text, bool lit, Colour colour) {
  const IdScope scope{id};
  const bool clicked = ImGui::Selectable("##row", lit);
  ImGui::SameLine(scaled(6));
  label(text, colour);
  return clicked;
}

std::optional<Wish> show_triggers(const Context& context) {
  std::optional<Wish> wish;
  if (wide_button(tr("editor.add_trigger"))) wish = AddTrigger{};
  const std::vector<sim::Trigger>& triggers = context.map().triggers;
  if (triggers.empty()) paragraph(tr("editor.no_triggers"), theme::quiet);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(triggers.size()));
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      if (!list_row(index, trigger_title(triggers[index]), false, theme::text)) continue;
      const std::vector<const TileRect*> areas = areas_of(triggers[index]);
      if (!areas.empty()) go_to(context.camera, middle_tile(*areas.front()));
      wish = Thing{Thing::Kind::trigger, static_cast<std::size_t>(index)};
    }
  }
  return wish;
}

}  // namespace

std::optional<Wish> SidePanel::show(const Context& context) {
  const Panel panel{"editor side", anchor::bottom_right, {scaled(side_panel_width), column_height()}};
  show_overview(context);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(scaled(3, 7)));
  choice(std::array{tr("editor.checks"), tr("editor.history"), tr("editor.triggers"), tr("editor.lan")}, tab_);
  ImGui::PopStyleVar();
  std::optional<Wish> wish;
  const IdScope scope{tab_};
  ImGui::BeginChild("tab");
  switch (static_cast<Tab>(tab_)) {
    case Tab::checks: show_checks(context); break;
    case Tab::history: show_history(context.document); break;
    case Tab::triggers: wish = show_triggers(context); break;
    case Tab::lan: wish = show_lan(context); break;
  }
  ImGui::EndChild();
  return wish;
}

void SidePanel::show_history(Document& document) {
  const std::size_t done = document.done();
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(document.steps().size()) + 1);
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const std::string& text = row == 0 ? tr("editor.opened") : document.steps()[row - 1].label;
      if (list_row(row, text, std::cmp_equal(row, done), std::cmp_less_equal(row, done) ? theme::text : theme::edge))
        document.go_to(shown_done_ = row);
    }
  }
  if (std::exchange(shown_done_, document.done()) != document.done())
    ImGui::SetScrollY(static_cast<float>(shown_done_) * ImGui::GetTextLineHeightWithSpacing() -
                      ImGui::GetWindowHeight() / 2);
}

std::optional<Wish> SidePanel::show_lan(const Context& context) {
  std::optional<Wish> wish;
  heading(tr("editor.together"));
  if (const std::optional<CollaborationView>& view = context.together) {
    for (const Coauthor& author : view->authors) {
      const bool is_own = author.id == view->self;
      if (list_row(author.id, is_own ? tr("editor.you", coauthor_name(author)) : coauthor_name(author), false,
                   coauthor_colour(author)) &&
          author.cursor && context.map().bounds().contains(*author.cursor))
        go_to(context.camera, *author.cursor);
    }
    paragraph(addresses_.text(context.shell.peer().network_interface, view->room.own_port.value_or(0)), theme::quiet);
    if (wide_button(tr("editor.leave_lan"))) wish = LeaveLan{};
  } else {
    paragraph(tr("editor.together_help"), theme::quiet);
    text_field("name", context.shell.settings().player_name, {tr("lan.your_name"), net::max_name_bytes});
    text_field("password", password_, {.placeholder = tr("editor.password"), .secret = true});
    if (wide_button(tr("editor.open_to_lan"))) wish = OpenToLan{password_};
  }
  gap();
  heading(tr("editor.play_together"));
  if (wide_button(tr("editor.host_match"))) wish = HostMatch{};
  return wish;
}

void go_to(render::Camera& camera, Tile tile) {
  constexpr i32 shown_round = 16;
  camera.frame(render::to_rect(TileRect::square(tile, 1).grown(shown_round)));
}

std::string coauthor_name(const Coauthor& author) {
  return author.name.empty() ? tr("editor.guest", author.id + 1) : author.name;
}

Colour coauthor_colour(const Coauthor& author) {
  constexpr std::array<u32, 8> light{0x6fd3ff, 0xff9ad5, 0x9cf07a, 0xffc53d, 0xc3a6ff, 0xff9470, 0x6ef0d8, 0xf2f28a};
  return Colour::rgb(light[author.id % light.size()]);
}

}  // namespace muster::app::editor
