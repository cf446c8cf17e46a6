#include "app/overlay/desync_panel.hpp"

#include <fmt/format.h>

#include "app/hud/forms.hpp"
#include "app/hud/words.hpp"
#include "app/text/text.hpp"
#include "net/protocol/events.hpp"
#include "sim/record/checksum.hpp"

namespace muster::app {
namespace {

std::string short_text(sim::u32 checksum) { return fmt::format("{:08x}", checksum); }

void small_cell(Table& table, std::string_view text, Colour colour = theme::text) {
  table.cell();
  label(text, colour, Font::small);
}

void small_paragraph(std::string_view text, Colour colour = theme::text) {
  ImGui::PushTextWrapPos();
  label(text, colour, Font::small);
  ImGui::PopTextWrapPos();
}

std::string peer_title(std::optional<sim::Seat> seat, const sim::Setup& setup) {
  return seat && *seat < setup.seats.size() ? seat_name(setup, *seat) : tr("desync.no_seat");
}

void show_peer_checksums(std::span<const PeerChecksum> peers, const sim::Setup& setup) {
  Table table("peer checksums", {{tr("desync.peer")}, {tr("desync.tick")}, {tr("desync.checksum")}});
  for (const PeerChecksum& peer : peers) {
    const auto alike = static_cast<std::size_t>(std::ranges::count(peers, peer.value, &PeerChecksum::value));
    table.row();
    small_cell(table, peer_title(peer.seat, setup), peer.local ? theme::accent : theme::text);
    small_cell(table, std::to_string(peer.tick));
    small_cell(table, short_text(peer.value), alike * 2 > peers.size() ? render::colours::good : render::colours::bad);
  }
}

/// Where it is now, or where it was if it has died.
void mark_odd_unit(const HudContext& hud, const DesyncDetail& detail) {
  const sim::Row row = hud.world.find(detail.desync.entity);
  if (row == sim::no_row && !detail.place) return;
  const Point place = render::to_point(row != sim::no_row ? hud.world.entities.position[row] : *detail.place);
  const render::Pen pen = hud.pen();
  for (const float radius : {16.0F, 22.0F})
    pen.add_circle(hud.marks, place, 0.4F + pen.points(radius), render::colours::bad);
  if (button(tr("desync.show_unit"))) hud.camera.look_at(place);
}

void show_last_desync(const HudContext& hud, const DesyncDetail& detail) {
  const Desync& desync = detail.desync;
  small_paragraph(desync_notice(desync, *hud.world.setup), render::colours::caution);
  if (!desync.field.empty()) {
    const std::string what = desync.entity ? tr("desync.field_of", desync.field, desync.entity.raw) : desync.field;
    small_paragraph(detail.odd_value.empty() ? what : tr("desync.values", what, detail.odd_value, detail.agreed_value));
  }
  if (detail.phase) small_paragraph(tr("desync.phase", *detail.phase));
  if (!desync.report.empty()) small_paragraph(tr("desync.report", desync.report.string()), theme::quiet);
  mark_odd_unit(hud, detail);
}

}  // namespace

std::string desync_notice(const Desync& desync, const sim::Setup& setup) {
  std::vector<std::string> names;
  names.reserve(desync.seats.size());
  for (const sim::Seat seat : desync.seats) names.push_back(peer_title(seat, setup));
  const std::string who = names.empty() ? peer_title({}, setup) : fmt::to_string(fmt::join(names, ", "));
  if (!desync.healed) return tr("desync.removed", who, desync.tick);
  switch (desync.remedy) {
    case Remedy::majority: return tr("desync.majority", who, desync.tick);
    case Remedy::resimulated: return tr("desync.resimulated", who, desync.tick);
    case Remedy::fixed_rule: break;
  }
  return tr("desync.fixed_rule", who, desync.tick);
}

void DesyncPanel::announce(const HudContext& hud, const SyncStatus& sync) {
  constexpr float notice_seconds = 10;
  for (; announced_ < sync.desyncs.size(); ++announced_) {
    hud.notices.post({desync_notice(sync.desyncs[announced_]->desync, *hud.world.setup),
                      render::colours::caution,
                      {},
                      notice_seconds});
  }
}

void DesyncPanel::show(const HudContext& hud, const SyncStatus& sync) {
  const DesyncDetail* const last = sync.desyncs.empty() ? nullptr : sync.desyncs.back().get();
  if (!sync.peers.empty()) {
    show_peer_checksums(sync.peers, *hud.world.setup);
    const EnabledIf steady(!sync.healing);
    if (button(tr(sync.healing ? "desync.healing" : "desync.inject"), Tone::danger))
      hud.match.room()->ask(InjectFault{});
    hint(tr("desync.inject_hint"));
  }
  if (last != nullptr) show_last_desync(hud, *last);
  if (!ImGui::TreeNode("columns", "%s", tr("desync.columns").c_str())) return;
  show_columns(hud.world, last);
  ImGui::TreePop();
}

void DesyncPanel::show_columns(const sim::World& world, const DesyncDetail* last) {
  if (std::exchange(hashed_tick_, world.tick()) != world.tick()) column_checksums_ = sim::column_checksums(world);
  const std::vector<sim::ColumnBytes> columns = sim::columns_of(world);
  const bool compared = last != nullptr && !last->odd_columns.empty();
  const float number = scaled(56);
  Table table(
      "column checksums",
      {{tr("desync.column")}, {tr("desync.now"), number}, {tr("desync.agreed"), number}, {tr("desync.odd"), number}});
  for (const bool differing : {true, false}) {
    for (std::size_t index = 0; index < columns.size(); ++index) {
      if ((compared && last->agreed_columns[index] != last->odd_columns[index]) != differing) continue;
      const Colour colour = differing ? render::colours::bad : theme::text;
      table.row();
      small_cell(table, sim::column_name(columns[index].table, columns[index].name), colour);
      small_cell(table, short_text(net::short_checksum(column_checksums_[index])));
      small_cell(table, compared ? short_text(net::short_checksum(last->agreed_columns[index])) : "");
      small_cell(table, compared ? short_text(net::short_checksum(last->odd_columns[index])) : "", colour);
    }
  }
}

}  // namespace muster::app
