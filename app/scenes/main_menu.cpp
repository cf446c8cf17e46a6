#include "app/scenes/main_menu.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <random>

#include "app/hud/forms.hpp"

namespace muster::app {
namespace {

const std::vector<std::string> ways_to_play{"Play alone", "Host", "Join"};
constexpr int way_host = 1;
constexpr int way_join = 2;
const std::vector<std::string> mode_names{"Skirmish", "Battle"};
constexpr int mode_battle = 1;
const std::vector<std::string> level_names{"Easy", "Normal", "Hard"};
const std::vector<std::string> side_names{"Free for all", "Two teams"};
constexpr int sides_two = 1;
constexpr float form_width = 420;

/// The next widget follows the name, and fills the rest of the line.
void field_name(std::string_view name) {
  ImGui::AlignTextToFramePadding();
  label(name, theme::quiet);
  ImGui::SameLine(scaled(110));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void number_field(const char* name, int& value, int least, int most, ImGuiSliderFlags flags = 0) {
  value = std::clamp(value, least, most);
  field_name(name);
  if (least == most) {
    label(std::to_string(value));
    return;
  }
  ImGui::SliderInt(fmt::format("##{}", name).c_str(), &value, least, most, "%d", flags | ImGuiSliderFlags_AlwaysClamp);
}

std::string map_title(const sim::Map& map) { return fmt::format("{} ({} seats)", map.name, map.starts.size()); }

}  // namespace

MainMenu::MainMenu(Shell& shell) : shell_(&shell), maps_(shipped_maps()) {}

Next MainMenu::show(const FrameInput& input) {
  const Next next = show_form();
  draw_map(input);
  return next;
}

void MainMenu::draw_map(const FrameInput& input) {
  if (!preview_) preview_.emplace(map(), cost_);
  const Rect bounds = render::to_rect(map().bounds());
  const Rect room = Rect{scaled(form_width + 8, 0), screen_size()}.grown(-scaled(24));
  const Point fits = room.size() / bounds.size();
  render::Viewport viewport{.zoom = std::min(fits.x, fits.y), .size = screen_size()};
  viewport.centre = bounds.centre() - viewport.to_map(room.centre());

  const render::PixelSize pixels = shell_->display().window().pixels();
  preview_->prepare(viewport, pixels.x, patience_for(input));
  render::draw_to_screen(pixels);
  preview_->draw(viewport);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (std::size_t start = 0; start < map().starts.size(); ++start) {
    const Point at = viewport.to_screen(render::to_point(sim::corner_of(map().starts[start])));
    list.AddCircleFilled(im(at), scaled(14), im(theme::panel));
    list.AddCircle(im(at), scaled(14), im(theme::accent), 0, scaled(2));
    draw_text(list, std::to_string(start + 1), at, anchor::middle, theme::text, Font::small);
  }
}

Next MainMenu::show_form() {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(scaled(20, 12)));
  const Panel panel{"main menu", anchor::left, {scaled(form_width), screen_size().y - scaled(16)}};
  ImGui::PopStyleVar();
  centred_label("MUSTER", theme::accent, Font::title);
  centred_label("Armies of machines, for a room full of computers", theme::quiet);
  ImGui::Dummy(im(scaled(0, 14)));
  if (choice(ways_to_play, way_)) {
    bots_ = way_ == way_host ? 0 : 1;
    error_.clear();
  }
  ImGui::Dummy(im(scaled(0, 8)));
  field_name("Your name");
  ImGui::InputTextWithHint("##name", "Player", &shell_->settings().player_name);
  bool entered = false;
  if (way_ == way_join) {
    field_name("Address");
    entered = ImGui::InputTextWithHint("##address", "The host's name or address", &address_,
                                       ImGuiInputTextFlags_EnterReturnsTrue);
  } else {
    show_setup_fields();
  }

  ImGui::Dummy(im(scaled(0, 8)));
  centred_label(error_, render::colours::bad);
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::SetCursorPosY(ImGui::GetWindowHeight() - scaled(102));
  ImGui::PushFont(font_of(Font::heading));
  if (button(std::array{"Start", "Open the lobby", "Join the match"}[way_], Tone::primary, {width, scaled(48)}) ||
      entered)
    start();
  ImGui::PopFont();
  return ImGui::Button("Quit", {width, 0}) ? Next::leave : Next::stay;
}

void MainMenu::show_setup_fields() {
  field_name("Game");
  choice(mode_names, mode_);
  field_name("Map");
  if (ImGui::BeginCombo("##map", map_title(map()).c_str(), ImGuiComboFlags_HeightLarge)) {
    for (std::size_t index = 0; index < maps_.size(); ++index) {
      if (!ImGui::Selectable(map_title(*maps_[index].map).c_str(), index == map_)) continue;
      map_ = index;
      preview_.reset();
    }
    ImGui::EndCombo();
  }
  const int seats = static_cast<int>(map().starts.size());
  if (way_ == way_host) number_field("Players", players_, 2, seats);
  number_field("Bots", bots_, way_ == way_host ? 0 : 1, seats - (way_ == way_host ? players_ : 1));
  if (bots_ > 0) {
    field_name("Bot level");
    choice(level_names, level_);
  }
  if (seats > 2) {
    field_name("Sides");
    choice(side_names, sides_);
  }
  if (mode_ == mode_battle) number_field("Army", army_, 10, 20'000, ImGuiSliderFlags_Logarithmic);

  ImGui::Dummy(im(scaled(0, 8)));
  ImGui::PushTextWrapPos();
  label(mode_ == mode_battle ? "No bases: each seat starts with its whole army."
                             : "Mine ore, build a base, and destroy the enemy's.");
  label(map().description, theme::quiet);
  ImGui::PopTextWrapPos();
}

Role MainMenu::role() const {
  if (way_ == way_join) return Join{address_};
  SetupOptions setup{
      .map = maps_[map_].id, .players = way_ == way_host ? players_ : 1, .bots = bots_, .seed = std::random_device{}()};
  if (bots_ > 0) setup.bot_levels = {static_cast<sim::BotLevel>(level_)};
  if (mode_ == mode_battle) setup.army = army_;
  const int seats = setup.players + setup.bots;
  for (int seat = 0; sides_ == sides_two && seat < seats; ++seat) setup.teams.push_back(2 * seat < seats ? 0 : 1);
  return way_ == way_host ? Role{Host{setup}} : Role{Solo{setup}};
}

void MainMenu::start() {
  try {
    shell_->open(std::make_unique<MatchScene>(*shell_, start_match(role(), shell_->peer())));
    error_.clear();
  } catch (const std::exception& error) {
    error_ = error.what();
  }
}

}  // namespace muster::app
