#include "app/overlay/overlay.hpp"

#include <fmt/core.h>

#include "app/files/recorder.hpp"
#include "app/overlay/debug_drawing.hpp"
#include "sim/record/columns.hpp"

namespace muster::app {
namespace {

using TextRow = std::vector<std::string>;

void show_table(const char* id, std::initializer_list<const char*> headings, std::span<const TextRow> rows) {
  if (!ImGui::BeginTable(id, static_cast<int>(headings.size()), ImGuiTableFlags_RowBg)) return;
  for (const char* heading : headings) ImGui::TableSetupColumn(heading);
  ImGui::TableHeadersRow();
  for (const TextRow& row : rows) {
    for (const std::string& cell : row) {
      ImGui::TableNextColumn();
      ImGui::TextUnformatted(cell.c_str());
    }
  }
  ImGui::EndTable();
}

void show_phases(std::span<const PhaseTime> phases) {
  float total = 0;
  for (const PhaseTime& phase : phases) total += phase.milliseconds;
  const Point bar{ImGui::GetContentRegionAvail().x, scaled(15)};
  constexpr float tick_milliseconds = 1000.0F / sim::ticks_per_second;
  meter(total / tick_milliseconds, theme::accent, bar, fmt::format("{:.2f} ms of {:.1f}", total, tick_milliseconds));
  for (const PhaseTime& phase : phases) {
    meter(total > 0 ? phase.milliseconds / total : 0, render::colours::info, bar,
          fmt::format("{} {:.2f} ms", phase.name, phase.milliseconds));
  }
}

void show_peers(const Status& status) {
  ImGui::TextUnformatted(fmt::format("Input delay in ticks: {}", status.input_delay).c_str());
  std::vector<TextRow> rows;
  for (const PeerStatus& peer : status.peers) {
    std::string round_trip = peer.local ? "this peer" : "unknown";
    if (peer.round_trip) round_trip = fmt::format("{:.1f} ms", static_cast<double>(peer.round_trip->count()) / 1000);
    rows.push_back({peer.name, peer.seat ? std::to_string(*peer.seat) : "none",
                    round_trip + (peer.relayed ? ", relayed" : ""), std::to_string(peer.buffered_turns)});
  }
  if (!rows.empty()) show_table("peers", {"Peer", "Seat", "Round trip", "Turns"}, rows);
}

void show_checksums(std::span<const TickChecksum> checksums) {
  std::vector<TextRow> rows;
  for (const TickChecksum& checksum : checksums.last(std::min<std::size_t>(checksums.size(), 4))) {
    rows.push_back({std::to_string(checksum.tick), checksum_text(checksum.value)});
  }
  show_table("checksums", {"Tick", "Checksum"}, rows);
}

void show_inspector(const sim::World& world, const Selection& selection) {
  const sim::Row row = selection.ids().empty() ? sim::no_row : world.find(selection.ids().front());
  if (row == sim::no_row) {
    ImGui::TextUnformatted("Select something to see its columns.");
    return;
  }
  std::vector<TextRow> rows;
  for (sim::Field& field : sim::inspect(world, row)) rows.push_back({std::string{field.name}, std::move(field.value)});
  show_table("fields", {"Column", "Value"}, rows);
}

}  // namespace

void Overlay::show(const HudContext& hud) {
  if (!open_) return;
  const sim::World& world = hud.world;
  render::Sprites& marks = hud.marks;
  ImGui::SetNextWindowPos({screen_size().x - scaled(8), scaled(56)}, ImGuiCond_Once, im(anchor::top_right));
  ImGui::SetNextWindowSize(im(scaled(340, 462)), ImGuiCond_Once);
  ImGui::PushFont(font_of(Font::small));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, im(scaled(4, 2)));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(scaled(6, 2)));
  if (ImGui::Begin("Debug", &open_)) {
    const render::DrawCost cost = hud.renderer.last_frame_cost();
    ImGui::TextUnformatted(fmt::format("Tick {}, {} units\n{:.0f} frames a second, {} draw calls, {} KiB uploaded",
                                       world.tick(), world.unit_count(), ImGui::GetIO().Framerate, cost.draw_calls,
                                       cost.bytes_uploaded / 1024)
                               .c_str());
    ImGui::Checkbox("Quadtree", &quadtree_);
    ImGui::SameLine();
    ImGui::Checkbox("Paths", &paths_);
    ImGui::SameLine();
    ImGui::Checkbox("Passability", &passability_);
    const Diagnostics diagnostics = hud.match.diagnostics();
    if (ImGui::CollapsingHeader("Peers", ImGuiTreeNodeFlags_DefaultOpen)) show_peers(hud.status);
    if (ImGui::CollapsingHeader("Checksums", ImGuiTreeNodeFlags_DefaultOpen)) show_checksums(diagnostics.checksums);
    if (ImGui::CollapsingHeader("Inspector")) show_inspector(world, hud.controller.selection());
    if (ImGui::CollapsingHeader("Time per phase", ImGuiTreeNodeFlags_DefaultOpen)) show_phases(diagnostics.phases);
  }
  ImGui::End();
  ImGui::PopStyleVar(2);
  ImGui::PopFont();

  const render::Viewport& viewport = hud.camera.viewport();
  const render::Pen pen{hud.renderer.atlas(), viewport.zoom};
  if (passability_) draw_passability(marks, pen, world, viewport.area());
  if (quadtree_) draw_quadtree(marks, pen, world, viewport.area());
  if (paths_) draw_paths(marks, pen, world, viewport.area());
}

}  // namespace muster::app
