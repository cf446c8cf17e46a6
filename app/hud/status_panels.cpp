#include "app/hud/forms.hpp"
#include "app/hud/panels.hpp"
#include "app/hud/plates.hpp"

namespace muster::app {
namespace {

/// The bar has room for this many seats' counts.
constexpr std::size_t most_counted_seats = 6;

struct Gauge {
  Caption caption;
  Colour colour;
  std::string value;
  std::string detail;
  /// Fixed, so that its neighbours hold still as it counts.
  float width = 0;
  /// Of what there is, for those that have a limit. Past 1 it shows as short.
  std::optional<float> used;
};

void show_gauge(const HudContext& hud, const Gauge& gauge) {
  ImGui::SameLine(0, scaled(10));
  const float detail_at = scaled(30) + text_size(gauge.value, Font::strong).x + scaled(6);
  ImGui::Dummy({std::max(scaled(gauge.width), detail_at + text_size(gauge.detail, Font::small).x), scaled(22)});
  const Rect area = item_area();
  const Point left = area.lerp(anchor::left);
  const bool short_of_it = gauge.used > 1.0F;
  const Colour colour = short_of_it ? render::colours::bad : gauge.colour;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_picture(list, hud.renderer.symbol(gauge.caption.symbol), Rect::at(area.min, scaled(22, 22)), colour);
  draw_text(list, gauge.value, left + scaled(28, 0), anchor::left, short_of_it ? colour : theme::text, Font::strong);
  draw_text(list, gauge.detail, left + Point{detail_at, scaled(1)}, anchor::left, theme::quiet, Font::small);
  if (gauge.used)
    draw_bar(list, {area.lerp(anchor::bottom_left) + scaled(28, 1), area.max + scaled(-8, 4)}, *gauge.used, colour);
  if (!ImGui::IsItemHovered()) return;
  const Tooltip tooltip;
  label(gauge.caption.name(), theme::text, Font::strong);
  label(gauge.caption.help(), theme::quiet);
}

void show_economy(const HudContext& hud, sim::Seat seat, const Income& income) {
  const sim::SeatView economy = hud.view().economy(seat);
  const sim::Setup& setup = hud.view().setup();
  Gauge units{
      {"hud.units", "hud.units_help", "symbol_units"}, render::colours::good, count_text(economy.units), "", 90};
  if (setup.mode != sim::Mode::battle) {
    show_gauge(hud, {{"hud.ore", "hud.ore_help", "symbol_gather"},
                     theme::accent,
                     count_text(economy.ore),
                     tr("hud.income", count_text(income.per_minute())),
                     165});
    show_gauge(hud,
               {{"game.power", "hud.power_help", "symbol_power"},
                render::colours::info,
                count_text(economy.power_drawn),
                "/ " + count_text(economy.power_supplied),
                115,
                static_cast<float>(economy.power_drawn) / std::max(static_cast<float>(economy.power_supplied), 0.5F)});
    units.detail = "/ " + count_text(setup.unit_cap);
    units.width = 130;
    units.used = static_cast<float>(economy.units + 1) / static_cast<float>(setup.unit_cap);
  }
  show_gauge(hud, units);
}

void show_armies(const HudContext& hud) {
  const sim::Setup& setup = hud.view().setup();
  for (sim::Seat seat = 0; seat < setup.seats.size() && setup.seats.size() <= most_counted_seats; ++seat) {
    show_gauge(hud, {{"hud.units", "hud.army_help", "symbol_units"},
                     render::seat_colour(setup, seat),
                     count_text(hud.view().economy(seat).units),
                     "",
                     80});
  }
}

/// Drawn behind the panels, and takes no clicks. Returns its height.
float draw_bulletin(Point at, const Bulletin& bulletin) {
  const Font font = Font::body;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto faded = [&](Colour colour) {
    return colour.with_alpha(colour.faded(std::min(bulletin.seconds_left * 2, 1.0F)).a);
  };
  const float wrap = scaled(310);
  need_glyphs(bulletin.text, font);
  const Point size =
      from_im(font_of(font)->CalcTextSizeA(font_size(font), FLT_MAX, wrap, bulletin.text.c_str())) + scaled(26, 12);
  list.AddRectFilled(im(at), im(at + size), im(faded(theme::panel.with_alpha(215))));
  list.AddRectFilled(im(at), im(at + Point{scaled(4), size.y}), im(faded(bulletin.colour)));
  list.AddText(font_of(font), font_size(font), im(at + scaled(14, 6)), im(faded(theme::text)), bulletin.text.c_str(),
               nullptr, wrap);
  return size.y;
}

/// Returns its height.
float show_goal(const HudContext& hud, const Goal& goal) {
  const Panel panel{"goal", anchor::top_left, scaled(290, 0)};
  label(tr("hud.goal"), theme::accent, Font::strong);
  paragraph(map_message(goal.text, hud.shell.settings().keys));
  if (!hud.camera.viewport().area().contains(goal.area.centre()) && wide_button(tr("hud.show_goal")))
    hud.camera.look_at(goal.area.centre());

  const render::Pen pen = hud.pen();
  const float glow = 0.7F + 0.3F * std::sin(static_cast<float>(ImGui::GetTime()) * 5);
  hud.marks.push_back(pen.box(goal.area, theme::accent.faded(0.1F * glow)));
  for (const float margin : {0.0F, 1.0F, 2.0F})
    pen.add_rectangle(hud.marks, goal.area.grown(pen.points(margin)), theme::accent.faded(glow));
  return ImGui::GetWindowHeight();
}

}  // namespace

void seat_label(const sim::Setup& setup, sim::Seat seat) {
  ImGui::Dummy(im(Point{font_size(Font::body)}));
  draw_plate(*ImGui::GetWindowDrawList(), item_area().grown(-scaled(1)), render::seat_colour(setup, seat), scaled(4));
  ImGui::SameLine();
  label(seat_name(setup, seat));
}

void show_resources(const HudContext& hud, const Income& income) {
  const Panel panel{"resources", anchor::top};
  ImGui::Dummy(im(scaled(62, 22)));
  draw_text(*ImGui::GetWindowDrawList(), clock_text(hud.view().tick()), item_area().centre(), anchor::middle,
            theme::quiet, Font::strong);
  hud.view().seat() ? show_economy(hud, *hud.view().seat(), income) : show_armies(hud);
}

void show_notices(const HudContext& hud) {
  Point at = scaled(8, 60);
  if (const std::optional<Goal>& goal = hud.notices.goal()) at.y = std::max(at.y, show_goal(hud, *goal) + scaled(18));
  for (const Bulletin& bulletin : hud.notices.shown()) at.y += draw_bulletin(at, bulletin) + scaled(4);

  if (const std::optional<sim::Refusal> refusal = hud.notices.refusal()) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const std::string& text = refusal_text(*refusal);
    const Point centre{screen_size().x / 2, screen_size().y - scaled(230)};
    draw_plate(list, Rect::around(centre, text_size(text, Font::strong) / 2.0F + scaled(16, 6)),
               theme::well.with_alpha(200), scaled(6));
    draw_text(list, text, centre, anchor::middle, render::colours::caution, Font::strong);
  }
}

}  // namespace muster::app
