#include "app/desync/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/desync/members.hpp"
#include "app/files/files.hpp"
#include "app/files/recorder.hpp"
#include "sim/data/error.hpp"
#include "sim/data/map.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::app {
namespace {

constexpr std::string_view report_signature = "Muster desync report\n";
constexpr std::size_t differences_in_text = 100;

std::string seat_text(std::optional<sim::Seat> seat, const sim::Setup& setup) {
  if (!seat || *seat >= setup.seats.size()) return "a peer without a seat";
  return fmt::format("seat {} ({})", *seat, setup.seats[*seat].name);
}

std::string_view outcome_text(const Desync& desync) {
  if (!desync.healed) return "Removed for diverging again and again";
  switch (desync.remedy) {
    case Remedy::majority: return "Healed with the majority's state";
    case Remedy::resimulated: return "Healed by simulating again from the last agreed state";
    case Remedy::fixed_rule: break;
  }
  return "There was no majority even after simulating again, so a fixed rule chose the first peer's state";
}

std::string cause_text(const Finding& finding) {
  if (!finding.states) return "The odd state is unknown: its peers left, or took another, before they could show it.\n";
  if (finding.phase) {
    return fmt::format(
        "Phase: {}. The odd peer differed in the same way when it ran the tick again, so the builds or\n"
        "machines compute that phase differently.\n",
        *finding.phase);
  }
  return "Phase: unknown. The odd peer did not differ in the same way when it ran the tick again from a snapshot.\n"
         "That points to a stale cache, state outside the snapshot, a race, or memory that was changed.\n"
         "Run `muster synctest` on this file.\n";
}

std::string states_text(const Finding& finding, const sim::Rules& rules) {
  const StatePair& states = *finding.states;
  const std::vector<sim::ColumnBytes> columns = sim::columns_of(states.agreed);
  std::string text;
  if (!states.origin.empty()) {
    text += "\nToo many rows differed at once to recall their values. They were among:\n";
    for (const sim::RowRange& range : states.origin) {
      const sim::ColumnBytes& column = columns[range.column];
      text +=
          fmt::format("  {}, rows {} up to {}\n", sim::column_name(column.table, column.name), range.first, range.end);
    }
  }
  text += fmt::format("\nAt tick {}, the agreed state ({}) against the odd one ({}):\n", states.tick,
                      checksum_text(sim::checksum(states.agreed)), checksum_text(sim::checksum(states.odd)));
  const std::vector<sim::Difference> differences = states.differences(differences_in_text);
  for (const sim::Difference& difference : differences) text += fmt::format("  {}\n", difference.text());
  if (differences.size() == differences_in_text) text += "  and perhaps more\n";
  if (differences.empty() || !differences.front().entity) return text;
  const sim::Difference& first = differences.front();
  if (first.row >= sim::row_count(states.agreed.entities)) return text;
  const sim::TypeId type = states.agreed.entities.type[first.row];
  text += fmt::format("\nEntity {} ({}) in the agreed state:\n", first.entity.raw,
                      type < rules.types.size() ? rules.types[type].name : "of no type");
  for (const sim::Field& field : sim::inspect(states.agreed, first.row))
    text += fmt::format("  {:<12} {}\n", field.name, field.value);
  return text;
}

Report::Case unpack_case(sim::Unpacker& unpack) {
  Report::Case found;
  unpack(found.tick, found.local, found.states.tick, found.states.origin);
  found.states.agreed = sim::load_snapshot(unpack.next<std::span<const sim::u8>>());
  found.states.odd = sim::load_snapshot(unpack.next<std::span<const sim::u8>>());
  sim::xor_state(found.states.odd, found.states.agreed);
  return found;
}

}  // namespace

std::string describe(const Desync& desync, const sim::Setup& setup) {
  std::vector<std::string> seats;
  seats.reserve(desync.seats.size());
  for (const sim::Seat seat : desync.seats) seats.push_back(seat_text(seat, setup));
  if (seats.empty()) seats.push_back(seat_text({}, setup));
  std::string text = fmt::format("Desync at tick {} on {}", desync.tick, fmt::join(seats, " and "));
  if (!desync.field.empty()) text += fmt::format(", in {}", desync.field);
  if (desync.entity) text += fmt::format("{} of entity {}", desync.exact ? "" : ", probably", desync.entity.raw);
  return fmt::format("{}. {}.", text, outcome_text(desync));
}

std::string report_text(const Settlement& settlement, const sim::Setup& setup) {
  std::string text = fmt::format("{}\nMap {}, seed {}.\n\nPeers:\n", report_signature, setup.map->name, setup.seed);
  for (const Attendee& peer : settlement.attendees) {
    text += fmt::format("  {}{}: {}\n    {}\n", seat_text(peer.seat, setup), peer.local ? ", which wrote this" : "",
                        peer.differed_at ? fmt::format("differed at tick {}", *peer.differed_at) : "agreed",
                        peer.build.empty() ? "Its build is unknown." : peer.build);
  }
  for (const Finding& finding : settlement.findings) {
    text += fmt::format("\n{}\n{}", describe(finding.desync, setup), cause_text(finding));
    if (finding.states) text += states_text(finding, *setup.rules);
  }
  text += "\nThe replay and the states follow. `muster diff`, `synctest`, `verify` and `watch` read this file.\n";
  // Names come from other computers, and a zero would end the text.
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' ' && letter != '\n'; }, ' ');
  return text;
}

std::string pack_report(const Settlement& settlement, const sim::Setup& setup, std::span<const sim::u8> replay) {
  std::vector<sim::u8> data;
  sim::Packer pack(data);
  pack(report_format, replay);
  for (const Finding& finding : settlement.findings) {
    if (!finding.states) continue;
    const StatePair& states = *finding.states;
    pack(finding.desync.tick, finding.local, states.tick, states.origin);
    sim::State change = states.odd;
    sim::xor_state(change, states.agreed);
    pack(sim::save_snapshot(states.agreed), sim::save_snapshot(change));
  }
  return (report_text(settlement, setup) + '\0').append(as_text(data));
}

bool is_report(std::string_view file) { return file.starts_with(report_signature); }

Report read_report(std::string_view file, std::string_view source) {
  constexpr std::size_t most_cases = 64;
  try {
    const std::size_t text_end = file.find('\0');
    if (text_end == std::string_view::npos) throw sim::DataError("the report is cut short, or was saved as text");
    sim::Unpacker unpack(as_bytes(file.substr(text_end + 1)));
    if (const auto format = unpack.next<sim::u32>(); format != report_format)
      throw sim::DataError(fmt::format("the report has format {}, and this Muster reads {}", format, report_format));
    Report report;
    unpack(report.replay);
    while (!unpack.at_end()) {
      if (report.cases.size() == most_cases) throw sim::DataError("the report has too many states");
      report.cases.push_back(unpack_case(unpack));
    }
    return report;
  } catch (const sim::DataError& error) {
    throw sim::DataError(fmt::format("{}: {}", source, error.what()));
  }
}

}  // namespace muster::app
