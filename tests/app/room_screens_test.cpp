#include <gmock/gmock.h>
#include <imgui_internal.h>

#include "app/files/content.hpp"
#include "app/scenes/lan_browser.hpp"
#include "app/scenes/match_scene.hpp"
#include "app/text/text.hpp"
#include "tests/app/process.hpp"
#include "tests/app/window_driver.hpp"
#include "tests/support/sandbox.hpp"

namespace muster::app {
namespace {

const std::string hostile_text = "%s%n{0}##Żółć 王";

/// A room of two in which nothing happens but what the test sets.
class ScriptedRoom : public Match, public Room {
 public:
  ScriptedRoom() {
    load_world();
    state.seats = {{SeatState::taken, 0}, {SeatState::taken, 1}};
    state.members = {{.id = 0, .name = "Ada", .seat = 0, .local = true, .leader = true, .active = true},
                     {.id = 1, .name = hostile_text, .seat = 1, .active = true},
                     {.id = 2, .name = hostile_text}};
    lines = {{1, hostile_text, 1, Chat{Audience::team, hostile_text}},
             {2, hostile_text, 1, RoomNotice{NoticeKind::chose_map, 0, hostile_text}}};
  }

  void load_world() {
    world_ = std::make_shared<const sim::World>(sim::Sandbox{{}}.world());
    state.setup = world_->setup;
  }

  template <class Kind>
  std::vector<Kind> asked() const {
    std::vector<Kind> found;
    for (const Request& request : requests_) {
      if (const auto* one = std::get_if<Kind>(&request)) found.push_back(*one);
    }
    return found;
  }

  Frame frame() override { return {world_, Clock::now()}; }
  void take_events(std::vector<sim::Event>& events) override { events.clear(); }
  Status status() override { return {.stage = Stage::running, .local_seat = 0, .peers = peers}; }
  Diagnostics diagnostics() override { return {}; }
  Room* room() override { return this; }
  void issue(std::vector<sim::Command> /*commands*/) override {}
  void leave() override {}
  Summary finish() override { return {}; }

  RoomView view() override { return state; }
  std::vector<Line> lines_after(sim::u64 serial) override {
    return {lines.begin() + static_cast<int>(serial), lines.end()};
  }
  void ask(Request request) override { requests_.push_back(std::move(request)); }

  RoomView state{.phase = RoomPhase::lobby, .own_port = 47100, .quorum = 2};
  std::vector<Line> lines;
  std::vector<PeerStatus> peers;

 private:
  std::shared_ptr<const sim::World> world_;
  std::vector<Request> requests_;
};

class RoomScreens : public testing::Test {
 protected:
  bool shows(const char* panel) {
    window_.show_frames();
    return window_.shows(panel);
  }
  void press(const char* panel, std::string_view key) { window_.click(panel, tr(key)); }
  void strike(SDL_Scancode key, const std::string& letters = {}) {
    window_.press(key);
    if (!letters.empty()) window_.type(letters);
  }
  /// The name of the child window that begins so.
  const char* part_of(const std::string& start) {
    window_.show_frames();
    const auto& windows = ImGui::GetCurrentContext()->Windows;
    return (*std::ranges::find_if(
                windows, [&](const ImGuiWindow* part) { return std::string_view(part->Name).starts_with(start); }))
        ->Name;
  }
  void open_map_picker() {
    shell_.open(std::make_unique<MatchScene>(shell_, room_, AtEnd::show_results));
    ASSERT_TRUE(window_.waits_for([&] { return window_.shows("lobby"); }));
    press(part_of("lobby/match"), "lobby.change_map");
  }
  /// As soon as the picker has it.
  std::shared_ptr<const sim::Map> accept_map() {
    window_.waits_for([&] {
      if (window_.shows("map picker")) press("map picker", "lobby.use_map");
      return !room_.asked<ChooseMap>().empty();
    });
    return room_.asked<ChooseMap>().at(0).map;
  }

  test::TempFolder folder_;
  ScriptedRoom room_;
  test::WindowDriver window_{{.data_dir = folder_ / "data", .network_interface = "lo"}};
  Shell& shell_ = window_.shell;
};

TEST_F(RoomScreens, GoFromTheLobbyThroughAMatchAndItsResultsToARematch) {
  shell_.open(std::make_unique<MatchScene>(shell_, room_, AtEnd::show_results));
  press("lobby", "lobby.be_ready");
  EXPECT_THAT(room_.asked<SetReady>(), testing::ElementsAre(testing::Field(&SetReady::ready, true)));

  room_.state.phase = RoomPhase::playing;
  EXPECT_TRUE(shows("minimap"));
  room_.state.phase = RoomPhase::lobby;
  press("results", "results.to_lobby");
  EXPECT_TRUE(shows("lobby"));

  room_.state.phase = RoomPhase::loading;
  EXPECT_TRUE(shows("loading"));
  room_.load_world();
  room_.state.phase = RoomPhase::playing;
  EXPECT_TRUE(shows("minimap"));
  EXPECT_FALSE(shows("results"));
}

TEST_F(RoomScreens, TheOverlayShowsNothingThroughTheFogToAPlayerOnALan) {
  room_.state.phase = RoomPhase::playing;
  shell_.open(std::make_unique<MatchScene>(shell_, room_, AtEnd::show_results));
  ASSERT_TRUE(shows("minimap"));
  strike(SDL_SCANCODE_F1);
  const char* const overlay = "Debug overlay###overlay";
  press(overlay, "overlay.paths");
  room_.peers.resize(2);
  window_.show_frames();
  EXPECT_THROW(press(overlay, "overlay.paths"), std::runtime_error);
}

TEST_F(RoomScreens, TheLeaderMayChooseARandomMap) {
  open_map_picker();
  const ImGuiWindow& page = *ImGui::FindWindowByName(part_of("map picker/list"));
  window_.click({page.Pos.x + page.Size.x - 20, page.Pos.y + 10});
  EXPECT_THAT(accept_map()->author, testing::StartsWith("muster map generate"));
}

TEST_F(RoomScreens, TheLeaderMayChooseAMapOfTheDataFolder) {
  sim::Map own = sim::SandboxPlan{}.map;
  own.name = "My own";
  save_map(own, folder_ / "data" / "maps" / "own.toml");
  open_map_picker();
  const ImGuiWindow& list = *ImGui::FindWindowByName(part_of("map picker/list"));
  const ImGuiTable& table = *ImGui::GetCurrentContext()->Tables.GetByIndex(1);
  ASSERT_EQ(table.OuterWindow, &list);
  const Point last_row{list.Pos.x + 40, table.RowPosY2 - 8};
  window_.point_at(last_row);
  window_.show_frames();
  window_.click(last_row);
  EXPECT_EQ(accept_map()->name, "My own");
}

TEST_F(RoomScreens, ChatKeepsItsKeysFromTheGame) {
  room_.state.phase = RoomPhase::playing;
  shell_.open(std::make_unique<MatchScene>(shell_, room_, AtEnd::show_results));
  EXPECT_TRUE(shows("chat"));
  strike(SDL_SCANCODE_RETURN);
  strike(SDL_SCANCODE_P, "p");
  strike(SDL_SCANCODE_H, "h");
  strike(SDL_SCANCODE_RETURN);
  EXPECT_THAT(room_.asked<Chat>(), testing::ElementsAre(testing::Field(&Chat::text, "ph")));
  EXPECT_FALSE(shows("chat input"));

  strike(SDL_SCANCODE_RETURN);
  strike(SDL_SCANCODE_ESCAPE);
  EXPECT_FALSE(shows("chat input"));
  EXPECT_FALSE(shows("match menu"));
  EXPECT_THAT(room_.asked<SetPaused>(), testing::IsEmpty());
  EXPECT_THAT(room_.asked<Ping>(), testing::IsEmpty());

  for (const SDL_Scancode key : {SDL_SCANCODE_P, SDL_SCANCODE_H, SDL_SCANCODE_EQUALS}) strike(key);
  EXPECT_THAT(room_.asked<SetPaused>(), testing::SizeIs(1));
  EXPECT_THAT(room_.asked<Ping>(), testing::SizeIs(1));
  EXPECT_THAT(room_.asked<SetSpeed>(), testing::ElementsAre(testing::Field(&SetSpeed::percent, 125)));
}

TEST_F(RoomScreens, NameALaggardAndOfferAWayOnWithoutAQuorum) {
  room_.state.phase = RoomPhase::playing;
  shell_.open(std::make_unique<MatchScene>(shell_, room_, AtEnd::show_results));
  strike(SDL_SCANCODE_F3);
  room_.state.members[2].silence = std::chrono::seconds{5};
  EXPECT_TRUE(shows("players"));
  EXPECT_FALSE(shows("room banner"));
  room_.state.members[1].lag = Lag::processor;
  EXPECT_TRUE(shows("room banner"));

  room_.state.lacks_quorum = true;
  press("no quorum", "room.wait");
  press("room banner", "room.choices");
  press("no quorum", "room.go_on");
  EXPECT_THAT(room_.asked<GoOnAlone>(), testing::IsEmpty());
  press("confirm", "room.go_on");
  EXPECT_THAT(room_.asked<GoOnAlone>(), testing::SizeIs(1));
}

TEST_F(RoomScreens, TheLanScreenOpensARealLobbyAndComesBack) {
  shell_.open(std::make_unique<LanBrowser>(shell_));
  press("lan", "lan.host");
  EXPECT_TRUE(shows("password"));
  strike(SDL_SCANCODE_RETURN);
  press("lobby", "lobby.leave");
  EXPECT_TRUE(shows("lan"));
}

}  // namespace
}  // namespace muster::app
