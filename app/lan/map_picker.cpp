#include "app/lan/map_picker.hpp"

#include "app/files/content.hpp"
#include "app/files/data_folder.hpp"
#include "app/hud/words.hpp"
#include "app/replay/task.hpp"
#include "sim/data/error.hpp"

namespace muster::app {

MapPicker::MapPicker(const std::filesystem::path& data_dir, const sim::Map& current)
    : folder_(maps_folder(data_dir)), forge_(static_cast<sim::i32>(current.starts.size())) {
  for (const auto& [id, map] : shipped_maps()) {
    if (map->name == current.name) chosen_ = entries_.size();
    entries_.push_back({id, map_name(*map), map});
  }
  const auto shipped = std::ssize(entries_);
  std::error_code no_folder;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder_, no_folder)) {
    if (file.extension() == ".toml" || file.extension() == ".map")
      entries_.push_back({file.string(), map_file_title(file)});
  }
  std::ranges::sort(entries_.begin() + shipped, entries_.end(), {}, &Entry::name);
}

void MapPicker::choose(std::size_t index) {
  chosen_ = index;
  Entry& entry = entries_[index];
  if (!entry.map && !entry.reading.valid())
    entry.reading = start_detached([source = entry.source] { return load_map(source); });
}

void MapPicker::finish_reading() {
  for (Entry& entry : entries_) {
    try {
      if (is_done(entry.reading)) entry.map = entry.reading.get();
    } catch (const sim::DataError& error) {
      entry.error = error.what();
    }
  }
}

void MapPicker::show_list() {
  {
    Table table{"maps",
                {{tr("lobby.map")}, {tr("lobby.seats"), scaled(60)}, {tr("lobby.size"), scaled(100)}},
                ImGui::GetContentRegionAvail().y - scaled(64)};
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      const Table::Click click = table.selectable_row(index == chosen_);
      if (click != Table::Click::none) {
        choose(index);
        double_clicked_ = click == Table::Click::twice;
      }
      const Entry& entry = entries_[index];
      table.cell(entry.name);
      if (!entry.map) continue;
      table.cell(std::to_string(entry.map->starts.size()), theme::quiet);
      table.cell(fmt::format("{} × {}", entry.map->width, entry.map->height), theme::quiet);
    }
  }
  paragraph(tr("lobby.own_maps", folder_.string()), theme::quiet);
}

void MapPicker::show_preview() {
  if (const std::shared_ptr<const sim::Map>& map = is_random_ ? forge_.last_map() : chosen()) {
    picture_.show(map, rest_of_line());
    paragraph(map_description(*map), theme::quiet);
  } else if (!is_random_) {
    paragraph(entries_[chosen_].error, render::colours::bad);
  }
}

Answer MapPicker::show() {
  const Dialog dialog{"map picker", tr("lobby.choose_map"), scaled(900, 600)};
  const float height = room_above_footer();
  const float side = scaled(360);
  finish_reading();
  ImGui::BeginChild("list", {rest_of_line() - side - scaled(16), height});
  int page = is_random_ ? 1 : 0;
  choice(std::array{tr("forge.ready_made"), tr("forge.random_map")}, page);
  is_random_ = page == 1;
  if (is_random_) {
    double_clicked_ = false;
    gap();
    forge_.show_form();
  } else {
    show_list();
  }
  ImGui::EndChild();

  ImGui::SameLine(0, scaled(16));
  ImGui::BeginChild("preview", {side, height});
  show_preview();
  ImGui::EndChild();
  const Answer answer = footer(tr("lobby.use_map"), chosen() != nullptr);
  return double_clicked_ && chosen() ? Answer::accept : answer;
}

}  // namespace muster::app
