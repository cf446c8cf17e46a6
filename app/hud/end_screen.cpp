#include "app/hud/end_screen.hpp"

#include <fmt/core.h>

#include "app/hud/forms.hpp"
#include "app/hud/match_menu.hpp"
#include "app/hud/words.hpp"

namespace muster::app {
namespace {

const std::array<std::string, 4> graph_names{"Army value", "Units", "Kills", "Ore mined"};

/// The column of `history` for one of `graph_names`.
std::vector<float> graph_values(const sim::History& history, int graph) {
  const auto as_floats = [](const auto& column) {
    std::vector<float> values(column.size());
    std::ranges::transform(column, values.begin(), [](auto value) { return static_cast<float>(value); });
    return values;
  };
  return std::array{as_floats(history.army_value), as_floats(history.units), as_floats(history.kills),
                    as_floats(history.mined)}[graph];
}

/// The least of 1, 2 and 5 times a power of ten that reaches `value`.
float round_step(float value) {
  const float power = std::pow(10.0F, std::floor(std::log10(std::max(value, 1.0F))));
  for (const float factor : {1.0F, 2.0F, 5.0F}) {
    if (factor * power >= value) return factor * power;
  }
  return 10 * power;
}

void show_graph(const sim::World& world, int graph) {
  constexpr int grid_lines = 4;
  meter(0, {}, {ImGui::GetContentRegionAvail().x, scaled(230)});
  const Rect plot{item_area().min + scaled(62, 14), item_area().max - scaled(26, 26)};
  const std::vector<float> values = graph_values(world.history, graph);
  if (values.empty()) return;
  const float step = round_step(std::ranges::max(values) / grid_lines);
  const auto last_tick = static_cast<float>(std::max(world.history.tick.back(), 1U));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int line = 0; line <= grid_lines; ++line) {
    const float share = static_cast<float>(line) / grid_lines;
    const Point left = plot.lerp({0, 1 - share});
    list.AddLine(im(left), im(plot.lerp({1, 1 - share})), im(theme::button));
    draw_text(list, fmt::format("{:.0f}", step * static_cast<float>(line)), left - scaled(8, 0), {1, 0.5F},
              theme::quiet, Font::small);
    draw_text(list, clock_text(static_cast<sim::Tick>(last_tick * share)), plot.lerp({share, 1}) + scaled(0, 5),
              anchor::top, theme::quiet, Font::small);
  }
  for (sim::Seat seat = 0; seat < world.seat_count(); ++seat) {
    for (std::size_t row = seat; row < values.size(); row += world.seat_count()) {
      list.PathLineTo(im(
          plot.lerp({static_cast<float>(world.history.tick[row]) / last_tick, 1 - values[row] / (step * grid_lines)})));
    }
    list.PathStroke(im(render::seat_colour(*world.setup, seat)), 0, scaled(2));
  }
}

void show_totals(const sim::World& world) {
  const float rows = std::min(static_cast<float>(world.seat_count()), 6.5F) + 1;
  if (!ImGui::BeginTable("totals", 6, ImGuiTableFlags_ScrollY, {0, rows * scaled(22) + scaled(2)})) return;
  ImGui::TableSetupColumn("Player", ImGuiTableColumnFlags_WidthStretch);
  for (const char* heading : {"Team", "Ore mined", "Units made", "Kills", "Losses"}) {
    ImGui::TableSetupColumn(heading, ImGuiTableColumnFlags_WidthFixed, scaled(86));
  }
  ImGui::TableHeadersRow();
  const sim::Seats& seats = world.seats;
  for (sim::Seat seat = 0; seat < world.seat_count(); ++seat) {
    ImGui::TableNextColumn();
    seat_label(*world.setup, seat);
    for (const sim::i64 value : std::array<sim::i64, 5>{world.teams[seat], seats.mined[seat], seats.units_made[seat],
                                                        seats.kills[seat], seats.losses[seat]}) {
      ImGui::TableNextColumn();
      label(std::to_string(value), seats.defeated[seat] != 0 ? theme::quiet : theme::text);
    }
  }
  ImGui::EndTable();
}

std::pair<std::string, Colour> verdict(const sim::World& world, std::optional<sim::Seat> seat) {
  if (!world.over()) return {"Match ended", theme::text};
  if (!world.winner()) return {"Draw", theme::text};
  if (!seat) return {fmt::format("Team {} wins", *world.winner()), theme::accent};
  if (world.winner() == world.teams[*seat]) return {"Victory", theme::accent};
  return {"Defeat", render::colours::bad};
}

}  // namespace

bool EndScreen::show(const sim::World& world, std::optional<sim::Seat> seat, std::string_view message) {
  if (hidden_) {
    const Panel panel{"results button", anchor::top_right};
    if (button("Results")) toggle();
    return false;
  }
  const Panel panel{"results", anchor::middle, scaled(740, 0)};
  const auto [title, colour] = verdict(world, seat);
  centred_label(title, colour, Font::title);
  centred_label(message, theme::quiet);
  choice(graph_names, graph_);
  show_graph(world, graph_);
  show_totals(world);
  if (ImGui::Button("Look at the map", im(scaled(170, 0)))) toggle();
  ImGui::SameLine(scaled(560));
  return button("Leave", Tone::primary, scaled(170, 0));
}

}  // namespace muster::app
