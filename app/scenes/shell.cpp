#include "app/scenes/shell.hpp"

#include "app/hud/forms.hpp"
#include "app/scenes/backdrop.hpp"
#include "app/settings/key_help.hpp"
#include "app/settings/settings_file.hpp"

namespace muster::app {
namespace {

constexpr std::size_t most_shown_problems = 6;

}  // namespace

Shell::Shell(Presence presence, PeerOptions peer, std::unique_ptr<Log> log)
    : peer_(std::move(peer)),
      log_(std::move(log)),
      display_(presence),
      speaker_(presence == Presence::on_screen ? open_speaker() : std::make_unique<Speaker>()) {
  if (peer_.data_dir.empty()) return;
  const LoadedSettings loaded = load_settings(settings_path(peer_.data_dir));
  settings_ = saved_settings_ = loaded.settings;
  set_language(settings_.language);
  for (const std::string& problem : loaded.problems) {
    fmt::print(stderr, "muster: {}\n", problem);
    report_problem(problem);
  }
  if (!loaded.problems.empty()) problems_.insert(problems_.begin(), tr("settings.unreadable"));
}

// NOLINTNEXTLINE(bugprone-exception-escape): a failure to save is caught and reported
Shell::~Shell() { save_changed_settings(); }

PeerOptions Shell::peer() const {
  PeerOptions options = peer_;
  if (options.name.empty()) options.name = settings_.player_name;
  return options;
}

void Shell::draw_backdrop(const FrameInput& input) {
  if (!backdrop_) backdrop_ = std::make_unique<Backdrop>(display_);
  if (settings_.menu_battle) backdrop_->advance(input.seconds);
  backdrop_->draw(input);
  backdrop_drawn_ = true;
}

void Shell::report_problem(const std::string& problem) {
  log_->warn(problem);
  if (problems_.size() < most_shown_problems) problems_.push_back(problem);
}

bool Shell::show_frame() {
  std::ranges::move(opened_, std::back_inserter(scenes_));
  opened_.clear();
  set_language(settings_.language);
  speaker_->set_volume(static_cast<float>(settings_.volume_percent) / 100);

  const bool binds_key = settings_dialog_ && settings_dialog_->awaits_key();
  const KeyUse use = scenes_.back()->key_scope() == KeyScope::editor ? KeyUse::editor : KeyUse::game;
  FrameInput input = display_.begin_frame(settings_, binds_key ? KeyUse::binding : use);
  if (const auto action = std::exchange(pressed_, std::nullopt)) input.events.emplace_back(KeyPressed{*action});
  show_dialogs(input);
  const Next next = scenes_.back()->show(input);
  if (ImGui::IsAnyItemActive() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) speaker_->play(Sound::click);
  // Not while a slider is dragged or a name typed, which would write the file every frame.
  if (!ImGui::IsAnyItemActive()) save_changed_settings();
  // The widgets point at the scene's textures until they are drawn.
  display_.end_frame();

  if (!std::exchange(backdrop_drawn_, false)) backdrop_.reset();
  if (next == Next::leave && scenes_.size() == 1 && opened_.empty()) return false;
  if (next == Next::leave) scenes_.pop_back();
  if (display_.take_closing()) answer_closing();
  return !quits_;
}

void Shell::answer_closing() {
  std::size_t kept = scenes_.size();
  while (kept > 0 && !scenes_[kept - 1]->objects_to_closing()) --kept;
  if (kept == 0) return quit();
  opened_.clear();
  scenes_.resize(kept);
}

void Shell::photograph(const std::filesystem::path& file) {
  // A panel takes a frame to find its size, and another to find its place.
  for (const std::filesystem::path& written : {std::filesystem::path{}, file}) {
    FrameInput input = display_.begin_frame(settings_);
    input.photographed = true;
    show_dialogs(input);
    if (!scenes_.empty()) scenes_.back()->show(input);
    display_.end_frame(written);
  }
}

void Shell::show_dialogs(FrameInput& input) {
  for (const InputEvent& event : input.events) {
    if (is_press_of(event, KeyAction::toggle_fullscreen)) settings_.fullscreen = !settings_.fullscreen;
    if (is_press_of(event, KeyAction::show_keys)) shows_keys_ = !shows_keys_;
  }
  if (!shows_dialog()) return;
  if (!problems_.empty()) {
    show_problems();
  } else if (shows_keys_) {
    shows_keys_ = show_key_help(settings_.keys, scenes_.back()->key_scope());
  } else if (!settings_dialog_->show(settings_, input)) {
    settings_dialog_.reset();
  }
  std::erase_if(input.events, [](const InputEvent& event) { return std::holds_alternative<KeyPressed>(event); });
}

void Shell::show_problems() {
  const Dialog dialog{"problems", tr("menu.problem"), scaled(680, 0)};
  for (const std::string& problem : problems_) paragraph(problem);
  if (footer() == Answer::back) problems_.clear();
}

void Shell::save_changed_settings() {
  if (settings_ == saved_settings_ || peer_.data_dir.empty()) return;
  saved_settings_ = settings_;
  try {
    if (const auto copy = save_settings(settings_, settings_path(peer_.data_dir)))
      log_->warn(tr("settings.kept", copy->string()));
  } catch (const std::exception& error) {
    report_problem(tr("settings.unsaved", error.what()));
  }
}

}  // namespace muster::app
