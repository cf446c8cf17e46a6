#include "app/overlay/prediction_panel.hpp"

#include <cmath>

#include "app/hud/forms.hpp"

namespace muster::app {
namespace {

constexpr int most_added_latency_ms = 500;
constexpr int most_added_loss_percent = 50;
constexpr std::size_t most_ghosts = 4000;

std::string state_text(const PredictionStatus& status) {
  switch (status.state) {
    case PredictionStatus::State::off: return tr("prediction.off");
    case PredictionStatus::State::ahead: return tr("prediction.ahead", status.depth, status.cost_ms);
    case PredictionStatus::State::shortened: return tr("prediction.shortened", status.depth, status.cost_ms);
    case PredictionStatus::State::too_costly: return tr("prediction.too_costly");
    case PredictionStatus::State::idle: break;
  }
  return tr("prediction.idle");
}

bool show_link_sliders(Tuning& tuning) {
  auto latency = static_cast<int>(tuning.latency.count());
  auto loss = static_cast<int>(std::lround(tuning.loss_percent));
  const auto show = [](const char* id, const std::string& name, int& value, int most, std::string_view unit) {
    label(name, theme::text, Font::small);
    ImGui::SameLine(scaled(140));
    return slider(id, value, 0, std::max(value, most), unit);
  };
  const bool delays = show("latency", tr("prediction.latency"), latency, most_added_latency_ms, " ms");
  const bool loses = show("loss", tr("prediction.loss"), loss, most_added_loss_percent, " %");
  if (delays) tuning.latency = std::chrono::milliseconds(latency);
  if (loses) tuning.loss_percent = loss;
  return delays || loses;
}

void draw_ghosts(const HudContext& hud) {
  const sim::PlayerView confirmed(hud.world, hud.view().seat());
  std::size_t count = 0;
  confirmed.for_each_in(render::to_box(hud.camera.viewport().area()), [&](const sim::EntityView& unit) {
    if (!unit.has(sim::trait::unit)) return;
    const std::optional<sim::EntityView> shown = hud.view().find(unit.id);
    if ((shown && shown->position == unit.position) || ++count > most_ghosts) return;
    render::add_figure(
        hud.marks, hud.renderer.look(unit.type),
        render::following(hud.view(), unit,
                          {.at = render::to_point(unit.position),
                           .half_size = Point{render::to_float(hud.world.rules().types[unit.type].radius)},
                           .heading = unit.facing,
                           .tint = render::colours::info.faded(0.45F)}));
  });
}

}  // namespace

void PredictionPanel::show(const HudContext& hud, const Diagnostics& diagnostics) {
  const PredictionStatus& status = diagnostics.prediction;
  label(state_text(status), theme::text, Font::small);
  const PredictionTally& tally = status.tally;
  label(tr("prediction.rebuilds", tally.rebuilds, tally.frames), theme::text, Font::small);
  label(tr("prediction.corrections", tally.corrections, tally.mean_correction_tiles()), theme::text, Font::small);

  Tuning tuning = *diagnostics.tuning;
  const bool switched = checkbox(tr("prediction.predict"), tuning.prediction);
  ImGui::SameLine(0, scaled(12));
  checkbox(tr("prediction.ghosts"), ghosts_);
  if (show_link_sliders(tuning) || switched) hud.match.tune(tuning);
  if (ghosts_) draw_ghosts(hud);
}

}  // namespace muster::app
