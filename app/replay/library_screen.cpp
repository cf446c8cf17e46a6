#include "app/replay/library_screen.hpp"

#include "app/files/data_folder.hpp"
#include "app/hud/words.hpp"
#include "app/replay/replay_scene.hpp"

namespace muster::app {
namespace {

constexpr float details_width = 310;
constexpr float picture_side = 190;

std::vector<std::optional<Colour>> start_colours(const sim::Setup& setup) {
  std::vector<std::optional<Colour>> colours(setup.map->starts.size());
  if (setup.mode == sim::Mode::scenario) return colours;
  for (const sim::SeatSetup& seat : setup.seats) colours[seat.start] = render::palette_colour(seat.colour);
  return colours;
}

}  // namespace

LibraryScreen::LibraryScreen(Shell& shell, Shelf shelf) : shell_(&shell), shelf_(shelf) {}

Next LibraryScreen::show(const FrameInput& input) {
  shell_->draw_backdrop(input);
  if (resume_) {
    if (!resume_->show()) resume_.reset();
    return Next::stay;
  }
  if (!table_) table_.emplace(shell_->peer().data_dir, shelf_);
  if (!deleting_) return show_shelf();
  ask_to_delete();
  return Next::stay;
}

Next LibraryScreen::show_shelf() {
  const bool saves = shelf_ == Shelf::saves;
  const Dialog dialog{"library", saves ? tr("replay.load_game") : tr("replay.replays"), scaled(1000, 620)};
  if (table_->is_empty()) {
    paragraph(saves ? tr("replay.no_saves") : tr("replay.no_replays"), theme::quiet);
    return footer() == Answer::back ? Next::leave : Next::stay;
  }
  const float height = room_above_footer();
  ImGui::BeginChild("list", {rest_of_line() - scaled(details_width + 16), height});
  const Table::Click click = table_->show(height);
  ImGui::EndChild();
  table_->select_newest();
  const ShelvedFile* file = table_->selected();
  ImGui::SameLine(0, scaled(16));
  ImGui::BeginChild("details", {0, height}, false, ImGuiWindowFlags_NoScrollbar);
  if (file != nullptr) show_details(*file);
  ImGui::EndChild();

  const bool usable = file != nullptr && file->synopsis != nullptr;
  const Answer answer = footer(saves ? tr("replay.load") : tr("replay.watch"), usable);
  if (usable && (answer == Answer::accept || click == Table::Click::twice)) open(*file);
  return answer == Answer::back ? Next::leave : Next::stay;
}

void LibraryScreen::show_details(const ShelvedFile& file) {
  const float delete_top = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeight();
  if (const Synopsis* synopsis = file.synopsis.get()) {
    const sim::Setup& setup = *synopsis->standing.setup;
    ImGui::SetCursorPosX((rest_of_line() - scaled(picture_side)) / 2);
    picture_.show(setup.map, scaled(picture_side), start_colours(setup));
    centred_label(map_name(*setup.map), theme::text, Font::strong);
    if (synopsis->recorded_by != sim::simulation_version) {
      paragraph(shelf_ == Shelf::saves ? tr("replay.other_version_save") : tr("replay.approximate"),
                render::colours::caution);
    }
    show_seats(synopsis->standing, {}, std::max(scaled(30), delete_top - ImGui::GetCursorPosY() - scaled(8)));
  } else {
    paragraph(file.fault, render::colours::bad);
  }
  ImGui::SetCursorPosY(delete_top);
  deleting_ = wide_button(tr("replay.delete"));
}

void LibraryScreen::open(const ShelvedFile& file) {
  if (shelf_ == Shelf::saves) {
    resume_.emplace(*shell_, file.synopsis->standing, file.synopsis->seat, [path = file.path] { return path; });
    table_.reset();
  } else {
    shell_->open(std::make_unique<ReplayScene>(*shell_, std::make_shared<ReplayPlayer>(WatchOptions{file.path})));
  }
}

void LibraryScreen::ask_to_delete() {
  const Answer answer =
      confirm(tr("replay.delete_question", file_title(table_->selected()->path)), tr("replay.delete"));
  deleting_ = answer == Answer::none;
  try {
    if (answer == Answer::accept) table_->remove_selected();
  } catch (const std::exception& error) {
    shell_->report_problem(error.what());
  }
}

}  // namespace muster::app
