#include "app/replay/file_table.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "app/files/data_folder.hpp"
#include "app/hud/words.hpp"

namespace muster::app {
namespace {

std::string date_text(std::filesystem::file_time_type written) {
  using std::chrono::system_clock;
  const auto time = std::chrono::time_point_cast<system_clock::duration>(std::chrono::file_clock::to_sys(written));
  return fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(system_clock::to_time_t(time)));
}

std::string players_text(const sim::Setup& setup) {
  constexpr std::size_t most_named = 4;
  const std::size_t seats = setup.seats.size();
  std::vector<std::string> names(seats > most_named ? most_named / 2 : seats);
  for (sim::Seat seat = 0; std::string& name : names) name = seat_name(setup, seat++);
  const std::string named = fmt::to_string(fmt::join(names, ", "));
  return names.size() == seats ? named : tr("replay.and_more", named, seats - names.size());
}

}  // namespace

FileTable::FileTable(const std::filesystem::path& data_dir, Shelf shelf) : shelf_(shelf), library_(data_dir, shelf) {
  library_.catch_up(files_);
}

Table::Click FileTable::show(float height) {
  library_.catch_up(files_);
  const bool saves = shelf_ == Shelf::saves;
  Table table{"files",
              {{saves ? tr("replay.name") : tr("replay.players")},
               {tr("replay.map"), scaled(120)},
               {saves ? tr("replay.played") : tr("replay.length"), scaled(60)},
               {tr("replay.date"), scaled(135)}},
              height};
  Table::Click clicked = Table::Click::none;
  for (const ShelvedFile& file : files_) {
    if (const Table::Click click = table.selectable_row(file.path == selected_); click != Table::Click::none) {
      clicked = click;
      selected_ = file.path;
    }
    const Synopsis* synopsis = file.synopsis.get();
    if (synopsis == nullptr) {
      table.cell(file_title(file.path), theme::quiet);
      table.cell(file.fault.empty() ? "" : tr("replay.unreadable"), render::colours::bad);
      table.cell();
    } else {
      table.cell(saves ? file_title(file.path) : players_text(*synopsis->standing.setup));
      table.cell(map_name(*synopsis->standing.setup->map));
      table.cell(clock_text(synopsis->last_tick));
    }
    table.cell(date_text(file.written), theme::quiet);
  }
  return clicked;
}

const ShelvedFile* FileTable::selected() const {
  const auto found = std::ranges::find(files_, selected_, &ShelvedFile::path);
  return found != files_.end() ? &*found : nullptr;
}

void FileTable::select_newest() {
  if (selected() == nullptr && !files_.empty()) selected_ = files_.front().path;
}

void FileTable::remove_selected() { library_.remove(selected_); }

}  // namespace muster::app
