#include "app/overlay/overlay.hpp"

#include <fmt/core.h>

#include "app/files/recorder.hpp"
#include "app/hud/forms.hpp"
#include "app/overlay/debug_drawing.hpp"
#include "sim/record/columns.hpp"

namespace muster::app {
namespace {

using TextRow = std::vector<std::string>;

void show_table(const char* id, std::initializer_list<Table::Column> columns, std::span<const TextRow> rows) {
  Table table{id, columns};
  for (const TextRow& row : rows) {
    table.row();
    for (const std::string& cell : row) {
      table.cell();
      label(cell, theme::text, Font::small);
    }
  }
}

void show_phases(std::span<const PhaseTime> phases) {
  float total = 0;
  for (const PhaseTime& phase : phases) total += phase.milliseconds;
  const Point bar{ImGui::GetContentRegionAvail().x, scaled(15)};
  constexpr float tick_milliseconds = 1000.0F / sim::ticks_per_second;
  meter(total / tick_milliseconds, theme::accent, bar, tr("overlay.tick_time", total, tick_milliseconds));
  for (const PhaseTime& phase : phases) {
    meter(total > 0 ? phase.milliseconds / total : 0, render::colours::info, bar,
          fmt::format("{} {:.2f} ms", phase.name, phase.milliseconds));
  }
}

void show_peers(const Status& status) {
  label(tr("overlay.input_delay", status.input_delay), theme::text, Font::small);
  std::vector<TextRow> rows;
  for (const PeerStatus& peer : status.peers) {
    std::string round_trip = peer.local ? tr("overlay.this_peer") : "?";
    if (peer.round_trip) round_trip = fmt::format("{:.1f} ms", static_cast<double>(peer.round_trip->count()) / 1000);
    rows.push_back({peer.name, peer.seat ? std::to_string(*peer.seat) : "-",
                    peer.relayed ? tr("overlay.relayed", round_trip) : round_trip,
                    std::to_string(peer.buffered_turns)});
  }
  if (!rows.empty())
    show_table("peers", {{tr("overlay.peer")}, {tr("overlay.seat")}, {tr("overlay.round_trip")}, {tr("overlay.turns")}},
               rows);
}

void show_checksums(std::span<const TickChecksum> checksums) {
  std::vector<TextRow> rows;
  for (const TickChecksum& checksum : checksums.last(std::min<std::size_t>(checksums.size(), 4))) {
    rows.push_back({std::to_string(checksum.tick), checksum_text(checksum.value)});
  }
  show_table("checksums", {{tr("overlay.tick")}, {tr("overlay.checksum")}}, rows);
}

void show_inspector(const sim::World& world, const Selection& selection) {
  const sim::Row row = selection.ids().empty() ? sim::no_row : world.find(selection.ids().front());
  if (row == sim::no_row) {
    label(tr("overlay.select_something"), theme::quiet, Font::small);
    return;
  }
  std::vector<TextRow> rows;
  for (sim::Field& field : sim::inspect(world, row)) rows.push_back({std::string{field.name}, std::move(field.value)});
  show_table("fields", {{tr("overlay.column")}, {tr("overlay.value")}}, rows);
}

/// The editor fills the window, so its tab stands for its key.
void show_tabs(const HudContext& hud) {
  if (hud.match.room() == nullptr || !hud.status.peers.empty()) return;
  if (int tab = 0; choice(std::array{tr("overlay.this_match"), tr("editor.title")}, tab))
    hud.shell.press(KeyAction::play_test);
  hint(hud.key_label(KeyAction::play_test));
}

/// Not as a player on a LAN, unless the match allows cheats.
bool may_see_through_fog(const HudContext& hud) {
  return hud.status.peers.empty() || !hud.view().seat() || hud.world.setup->cheats;
}

}  // namespace

void Overlay::show_switches(bool sees_through_fog) {
  if (sees_through_fog) {
    checkbox(tr("overlay.quadtree"), quadtree_);
    ImGui::SameLine(0, scaled(12));
    checkbox(tr("overlay.paths"), paths_);
    ImGui::SameLine(0, scaled(12));
    checkbox(tr("overlay.passability"), passability_);
  } else {
    label(tr("overlay.needs_cheats"), theme::quiet, Font::small);
  }
  if (wide_button(tr("action.toggle_console"))) toggle_console();
}

void Overlay::show(const HudContext& hud) {
  if (!is_dialog_open()) console_.show(hud);
  desyncs_.announce(hud, hud.status.sync);
  if (!open_) return;
  const sim::World& world = hud.world;
  render::Sprites& marks = hud.marks;
  ImGui::SetNextWindowPos({screen_size().x - scaled(8), scaled(56)}, ImGuiCond_Once, im(anchor::top_right));
  ImGui::SetNextWindowSize(im(scaled(340, 462)), ImGuiCond_Once);
  ImGui::PushFont(font_of(Font::small));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, im(scaled(4, 2)));
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, im(scaled(4, 1)));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(scaled(6, 2)));
  if (ImGui::Begin((tr("action.toggle_overlay") + "###overlay").c_str(), &open_)) {
    show_tabs(hud);
    const render::DrawCost cost = hud.renderer.last_frame_cost();
    label(tr("overlay.world", world.tick(), world.unit_count()), theme::text, Font::small);
    label(tr("overlay.frame", std::lround(ImGui::GetIO().Framerate), cost.draw_calls, cost.bytes_uploaded / 1024),
          theme::text, Font::small);
    show_switches(may_see_through_fog(hud));
    const Diagnostics diagnostics = hud.match.diagnostics();
    if (ImGui::CollapsingHeader(tr("overlay.peers").c_str(), ImGuiTreeNodeFlags_DefaultOpen)) show_peers(hud.status);
    if (diagnostics.tuning && ImGui::CollapsingHeader(tr("prediction.title").c_str(), ImGuiTreeNodeFlags_DefaultOpen))
      prediction_.show(hud, diagnostics);
    if (ImGui::CollapsingHeader(tr("desync.title").c_str(), ImGuiTreeNodeFlags_DefaultOpen))
      desyncs_.show(hud, hud.status.sync);
    if (ImGui::CollapsingHeader(tr("overlay.checksums").c_str(), ImGuiTreeNodeFlags_DefaultOpen))
      show_checksums(diagnostics.checksums);
    if (may_see_through_fog(hud) && ImGui::CollapsingHeader(tr("overlay.inspector").c_str()))
      show_inspector(world, hud.controller.selection());
    if (ImGui::CollapsingHeader(tr("overlay.phases").c_str(), ImGuiTreeNodeFlags_DefaultOpen))
      show_phases(diagnostics.phases);
  }
  ImGui::End();
  ImGui::PopStyleVar(3);
  ImGui::PopFont();

  if (!may_see_through_fog(hud)) return;
  const render::Viewport& viewport = hud.camera.viewport();
  const render::Pen pen = hud.pen();
  if (passability_) draw_passability(marks, pen, world, viewport.area());
  if (quadtree_) draw_quadtree(marks, pen, world, viewport.area());
  if (paths_) draw_paths(marks, pen, world, viewport.area());
}

}  // namespace muster::app
