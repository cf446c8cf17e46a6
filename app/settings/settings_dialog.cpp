#include "app/settings/settings_dialog.hpp"

#include "app/hud/forms.hpp"
#include "app/hud/words.hpp"
#include "app/settings/key_help.hpp"
#include "net/protocol/types.hpp"

namespace muster::app {
namespace {

constexpr float setting_name_width = 230;

void setting_name(std::string_view name) {
  field(name);
  ImGui::SetCursorPosX(scaled(setting_name_width));
}

void show_switch(const std::string& name, bool& value) {
  ImGui::PushID(name.c_str());
  setting_name(name);
  int chosen = value ? 1 : 0;
  if (choice(std::array{tr("settings.off"), tr("settings.on")}, chosen)) value = chosen == 1;
  ImGui::PopID();
}

void show_percent(const std::string& name, int& value, PercentRange range) {
  setting_name(name);
  slider(name.c_str(), value, range.least, range.most, tr("hud.percent", ""));
}

void show_language(Language& language) {
  setting_name(tr("settings.language"));
  std::array<std::string, languages.size()> names;
  std::ranges::transform(languages, names.begin(), [](const LanguageName& name) { return std::string{name.native}; });
  int chosen = static_cast<int>(language);
  if (choice(names, chosen)) language = static_cast<Language>(chosen);
}

/// Offers only the scales at which the interface fits the window.
void show_scale(int& percent) {
  std::vector<int> percents{0};
  std::vector<std::string> names{tr("settings.automatic")};
  const float largest = 100 * interface_scale(screen_size(), scale_range.most);
  for (int step = scale_range.least; step <= scale_range.most; ++step) {
    if (step != percent && (step % 25 != 0 || static_cast<float>(step) > largest)) continue;
    percents.push_back(step);
    names.push_back(tr("hud.percent", step));
  }
  setting_name(tr("settings.scale"));
  auto chosen = static_cast<int>(std::ranges::find(percents, percent) - percents.begin());
  if (combo("scale", names, chosen)) percent = percents[chosen];
}

void show_general_settings(Settings& settings) {
  setting_name(tr("settings.name"));
  text_field("name", settings.player_name, {tr("settings.name_placeholder"), net::max_name_bytes});
  show_language(settings.language);
  show_percent(tr("settings.volume"), settings.volume_percent, volume_range);
  gap();
  show_switch(tr("settings.fullscreen"), settings.fullscreen);
  show_scale(settings.scale_percent);
  show_switch(tr("settings.menu_battle"), settings.menu_battle);
  gap();
  show_switch(tr("settings.edge_scrolling"), settings.edge_scrolling);
  show_percent(tr("settings.scroll_speed"), settings.scroll_speed_percent, scroll_speed_range);
  if (settings.language != Language::english) label(tr("settings.translated"), theme::quiet, Font::small);
}

}  // namespace

bool SettingsDialog::show(Settings& settings, const FrameInput& input) {
  if (rebinding_ && input.chord) take_key(settings.keys, *input.chord);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) rebinding_.reset();

  const Dialog dialog{"settings", tr("settings.title"), scaled(680, 590)};
  choice(std::array{tr("settings.general"), tr("hud.keys")}, page_);
  gap(scaled(4));
  page_ == 0 ? show_general_settings(settings) : show_keys(settings.keys);
  return footer() != Answer::back;
}

void SettingsDialog::show_keys(Bindings& keys) {
  ImGui::BeginChild("bindings", {0, room_above_footer() - ImGui::GetFrameHeightWithSpacing()});
  for (const ActionGroup& group : action_groups) {
    heading(tr(group.title_key));
    for (KeyAction action = group.first; action < group.end; action = action + 1) show_binding(keys, action);
    gap();
  }
  ImGui::EndChild();
  if (const EnabledIf changed{keys != Bindings{}}; button(tr("settings.default_keys"))) {
    keys = {};
    robbed_.reset();
  }
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  if (robbed_) {
    label(tr("settings.lost_key", action_title(*robbed_)), render::colours::caution);
  } else {
    label(tr("settings.keys_advice"), theme::quiet, Font::small);
  }
}

void SettingsDialog::show_binding(Bindings& keys, KeyAction action) {
  const IdScope scope{static_cast<int>(action)};
  const float width = scaled(220);
  ImGui::AlignTextToFramePadding();
  label(action_title(action));
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - width - scaled(8));
  const bool waits = rebinding_ == action;
  const std::string key = keys.label(action);
  const std::string& text = waits ? tr("settings.press_key") : key.empty() ? tr("settings.no_key") : key;
  if (button(text, waits ? Tone::primary : key.empty() ? Tone::danger : Tone::plain, {width, 0})) rebinding_ = action;
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) keys.bind(action, {});
}

void SettingsDialog::take_key(Bindings& keys, Chord chord) {
  const KeyAction action = *std::exchange(rebinding_, std::nullopt);
  const bool backs_out = action != KeyAction::cancel && chord == keys[KeyAction::cancel];
  if (!backs_out) robbed_ = keys.bind(action, chord);
}

}  // namespace muster::app
