#include "app/hud/end_screen.hpp"

#include "app/hud/forms.hpp"
#include "app/hud/words.hpp"
#include "app/match/room.hpp"

namespace muster::app {
namespace {

constexpr int graph_grid_lines = 4;
constexpr sim::Seat most_total_rows = 4;

std::array<std::string, 4> graph_names() {
  return {tr("results.army_value"), tr("hud.units"), tr("results.kills"), tr("results.mined")};
}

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

/// Where ticks and values lie on the screen.
struct Plot {
  Rect area;
  float last_tick = 1;
  float top_value = 1;

  Point at(sim::Tick tick, float value) const {
    return area.lerp({static_cast<float>(tick) / last_tick, 1 - value / top_value});
  }
};

void draw_grid(ImDrawList& list, const Plot& plot) {
  for (int line = 0; line <= graph_grid_lines; ++line) {
    const float share = static_cast<float>(line) / graph_grid_lines;
    const Point left = glm::round(plot.area.lerp({0, 1 - share}));
    list.AddLine(im(left), {plot.area.max.x, left.y}, im(theme::button));
    draw_text(list, count_text(std::lround(plot.top_value * share)), left - scaled(8, 0), anchor::right, theme::quiet,
              Font::small);
    draw_text(list, clock_text(static_cast<sim::Tick>(plot.last_tick * share)),
              plot.area.lerp({share, 1}) + scaled(0, 6), anchor::top, theme::quiet, Font::small);
  }
}

void draw_curve(ImDrawList& list, const Plot& plot, const sim::World& world, std::span<const float> values,
                sim::Seat seat) {
  const Colour colour = render::seat_colour(*world.setup, seat);
  std::vector<ImVec2> points;
  for (std::size_t row = seat; row < values.size(); row += world.seat_count())
    points.push_back(im(plot.at(world.history.tick[row], values[row])));
  // Smoothed edges would show the seams between the strips.
  const ImDrawListFlags flags = std::exchange(list.Flags, ImDrawListFlags_None);
  for (std::size_t i = 1; i < points.size() && world.seat_count() <= most_total_rows; ++i) {
    list.AddQuadFilled(points[i - 1], points[i], {points[i].x, plot.area.max.y}, {points[i - 1].x, plot.area.max.y},
                       im(colour.with_alpha(34)));
  }
  list.Flags = flags;
  list.AddPolyline(points.data(), static_cast<int>(points.size()), im(colour), 0, scaled(2));
}

/// Everyone's values at the moment under the pointer.
void show_readout(ImDrawList& list, const Plot& plot, const sim::World& world, std::span<const float> values) {
  const std::vector<sim::Tick>& ticks = world.history.tick;
  const auto from_pointer = [&](sim::Tick tick) { return std::abs(plot.at(tick, 0).x - ImGui::GetMousePos().x); };
  const std::size_t first = std::ranges::min_element(ticks, {}, from_pointer) - ticks.begin();
  list.AddLine(im(plot.at(ticks[first], 0)), im(plot.at(ticks[first], plot.top_value)), im(theme::quiet));
  const Tooltip tooltip;
  label(clock_text(ticks[first]), theme::quiet);
  for (sim::Seat seat = 0; seat < world.seat_count() && first + seat < values.size(); ++seat) {
    seat_label(*world.setup, seat);
    ImGui::SameLine();
    label(count_text(std::lround(values[first + seat])), theme::accent);
  }
}

void show_graph(const sim::World& world, int graph) {
  meter(0, {}, {rest_of_line(), scaled(210)});
  const std::vector<float> values = graph_values(world.history, graph);
  if (values.empty()) return;
  const Plot plot{{item_area().min + scaled(68, 16), item_area().max - scaled(28, 28)},
                  static_cast<float>(std::max(world.history.tick.back(), 1U)),
                  round_step(std::ranges::max(values) / graph_grid_lines) * graph_grid_lines};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_grid(list, plot);
  for (sim::Seat seat = 0; seat < world.seat_count(); ++seat) draw_curve(list, plot, world, values, seat);
  if (ImGui::IsItemHovered()) show_readout(list, plot, world, values);
}

void show_totals(const sim::World& world) {
  const float width = scaled(100);
  Table table{"totals",
              {{tr("results.player")},
               {"", scaled(70)},
               {tr("results.mined"), width},
               {tr("results.made"), width},
               {tr("results.kills"), width},
               {tr("results.losses"), width}},
              world.seat_count() > most_total_rows ? scaled(136) : 0};
  const sim::Seats& seats = world.seats;
  for (sim::Seat seat = 0; seat < world.seat_count(); ++seat) {
    table.row();
    table.cell();
    seat_label(*world.setup, seat);
    table.cell(team_name(world.teams[seat]), world.winner() == world.teams[seat] ? theme::accent : theme::quiet);
    for (const sim::i64 value :
         std::array<sim::i64, 4>{seats.mined[seat], seats.units_made[seat], seats.kills[seat], seats.losses[seat]})
      table.cell(count_text(value), seats.defeated[seat] != 0 ? theme::quiet : theme::text);
  }
}

std::pair<std::string, Colour> verdict(const sim::World& world, std::optional<sim::Seat> seat) {
  if (!world.over()) return {tr("results.ended"), theme::text};
  if (!world.winner()) return {tr("results.draw"), theme::text};
  if (!seat) return {tr("results.team_wins", team_name(*world.winner())), theme::accent};
  if (world.winner() == world.teams[*seat]) return {tr("results.victory"), theme::accent};
  return {tr("results.defeat"), render::colours::bad};
}

}  // namespace

bool EndScreen::show(const HudContext& hud) {
  if (hidden_) {
    const Panel panel{"results button", anchor::top_right, {}, {}, PanelKind::bare};
    if (button(tr("results.show"), Tone::primary)) toggle();
    return false;
  }
  const sim::World& world = hud.world;
  const Dialog dialog{"results", {}, scaled(820, 0)};
  const auto [title, colour] = verdict(world, hud.status.local_seat);
  centred_label(title, colour, Font::title);
  centred_label(
      world.over() ? tr("results.summary", map_name(world.map()), clock_text(world.tick())) : hud.status.message,
      theme::quiet);
  choice(graph_names(), graph_);
  show_graph(world, graph_);
  show_totals(world);
  gap(scaled(2));
  const float width = scaled(220);
  if (button(tr("results.look"), Tone::plain, {width, 0}) || take_cancel_key()) toggle();
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - width);
  Room* room = hud.match.room();
  const bool has_lobby = room != nullptr && room->view().phase == RoomPhase::lobby;
  return button(tr(has_lobby ? "results.to_lobby" : "results.leave"), Tone::primary, {width, 0});
}

}  // namespace muster::app
