#include "app/replay/save_panel.hpp"

#include "app/files/data_folder.hpp"
#include "app/files/saves.hpp"
#include "app/hud/words.hpp"
#include "app/replay/task.hpp"

namespace muster::app {

bool SavePanel::handle(const HudContext& hud, const InputEvent& event) {
  if (!is_press_of(event, KeyAction::quick_save)) return false;
  quick_save(hud);
  return true;
}

void SavePanel::show(const HudContext& hud) {
  report(hud);
  if (saves_) show_dialog(hud);
}

bool SavePanel::show_menu_entries(const HudContext& hud) {
  if (!wide_button(tr("replay.save_game"))) return false;
  const std::filesystem::path data_dir = hud.shell.peer().data_dir;
  saves_.emplace(data_dir, Shelf::saves);
  name_ = file_title(save_path(data_dir, map_name(hud.world.map()) + " " + clock_text(hud.world.tick())));
  focus_ = true;
  return true;
}

void SavePanel::quick_save(const HudContext& hud) { save(hud, save_path(hud.shell.peer().data_dir, "quicksave")); }

void SavePanel::show_dialog(const HudContext& hud) {
  const std::filesystem::path file = save_path(hud.shell.peer().data_dir, name_);
  Answer answer = Answer::none;
  if (asks_to_replace_) {
    answer = confirm(tr("replay.replace_question", file_title(file)), tr("replay.replace"));
    asks_to_replace_ = answer == Answer::none;
    if (answer == Answer::back) return;
  } else {
    const Dialog dialog{"save", tr("replay.save_game"), scaled(680, 0)};
    if (!saves_->is_empty() && saves_->show(scaled(220)) != Table::Click::none)
      name_ = file_title(saves_->selected()->path);
    field(tr("replay.name"));
    text_field("name", name_, {.max_bytes = max_save_name_bytes, .focus = std::exchange(focus_, false)});
    answer = footer(tr("replay.save"), !name_.empty());
    std::error_code unknown;
    asks_to_replace_ =
        answer == Answer::accept && std::filesystem::exists(save_path(hud.shell.peer().data_dir, name_), unknown);
    if (asks_to_replace_) return;
  }
  if (answer == Answer::accept) save(hud, save_path(hud.shell.peer().data_dir, name_));
  if (answer != Answer::none) saves_.reset();
}

void SavePanel::save(const HudContext& hud, const std::filesystem::path& file) {
  writing_.push_back(
      std::async(std::launch::async, [file, world = hud.match.frame().world, seat = hud.status.local_seat] {
        save_match(file, *world, seat);
        return file_title(file);
      }));
}

void SavePanel::report(const HudContext& hud) {
  for (; !writing_.empty() && is_done(writing_.front()); writing_.erase(writing_.begin())) {
    try {
      hud.notices.post({tr("replay.saved", writing_.front().get()), render::colours::good});
    } catch (const std::exception& error) {
      fmt::print(stderr, "muster: {}\n", error.what());
      hud.shell.report_problem(tr("replay.not_saved", error.what()));
    }
  }
}

}  // namespace muster::app
