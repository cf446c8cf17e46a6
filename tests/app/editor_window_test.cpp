#include <SDL.h>
#include <gmock/gmock.h>

#include "app/editor/doors.hpp"
#include "app/editor/editor_scene.hpp"
#include "app/files/content.hpp"
#include "app/files/data_folder.hpp"
#include "app/files/files.hpp"
#include "app/scenes/lan_browser.hpp"
#include "app/scenes/match_scene.hpp"
#include "tests/app/process.hpp"
#include "tests/app/window_driver.hpp"

namespace muster::app::editor {
namespace {

struct EditorWindow : testing::Test {
  void open_editor() {
    auto opened = std::make_unique<EditorScene>(window.shell, OpenedMap{blank_map(64, 64, sim::Terrain::grass)});
    scene = opened.get();
    window.shell.open(std::move(opened));
    window.show_frames();
  }
  Point on_screen(Tile tile) const { return scene->context().camera.viewport().to_screen({tile.x, tile.y}); }
  std::string bytes() const { return sim::write_map(scene->context().map()); }
  void ask_to_close() {
    SDL_Event quit{.type = SDL_QUIT};
    SDL_PushEvent(&quit);
  }

  test::TempFolder folder;
  std::filesystem::path data = folder / "data";
  test::WindowDriver window{{.name = "Ada", .data_dir = data, .network_interface = "lo"}};
  EditorScene* scene = nullptr;
};

TEST_F(EditorWindow, PaintsUndoesSavesPlayTestsAndReloads) {
  open_editor();
  const Document& document = scene->context().document;
  window.press(SDL_SCANCODE_S);
  window.click(on_screen({12, 12}));
  EXPECT_EQ(document.map().starts.size(), 4);
  const std::string unpainted = bytes();
  window.press(SDL_SCANCODE_6);
  window.drag(on_screen({32, 2}), on_screen({32, 12}));
  EXPECT_EQ(document.map().at({56, 32}), sim::Terrain::cliff);
  const std::string painted = bytes();
  window.press(SDL_SCANCODE_Z, KMOD_LCTRL);
  EXPECT_EQ(bytes(), unpainted);
  window.press(SDL_SCANCODE_Y, KMOD_LCTRL);

  window.click("editor bar", "Save");
  window.type("Größe");
  window.click("save map", "Save");
  const std::filesystem::path file = maps_folder(data) / u8"Größe.toml";
  EXPECT_EQ(read_file(file), painted);
  EXPECT_FALSE(document.is_modified());

  window.press(SDL_SCANCODE_F12);
  EXPECT_TRUE(window.waits_for([&] { return window.shows("minimap"); }));
  EXPECT_FALSE(window.shows("editor bar"));
  window.press(SDL_SCANCODE_F12);
  EXPECT_TRUE(window.shows("editor bar"));
  // As on a German keyboard.
  window.press({.scancode = SDL_SCANCODE_Y, .sym = SDLK_z, .mod = KMOD_LCTRL});
  EXPECT_EQ(bytes(), unpainted);

  window.press(SDL_SCANCODE_O, KMOD_LCTRL);
  window.click("open map", "Open");
  window.click("unsaved", "Discard");
  remove(file);
  window.press(SDL_SCANCODE_S, KMOD_LCTRL);
  EXPECT_EQ(read_file(file), "format = 1\nname = \"Größe\"" + painted.substr(painted.find("\nwidth")));
}

TEST_F(EditorWindow, EnterSavesFromTheNameButNotFromTheFolder) {
  open_editor();
  window.click("editor bar", "Save");
  window.type("Named");
  const std::filesystem::path file = maps_folder(data) / "Named.toml";
  const Point name_field{1000, 131};
  const Point folder_field{700, 207};
  for (const Point field : {folder_field, name_field}) {
    EXPECT_FALSE(exists(file));
    window.click(field);
    ASSERT_TRUE(window.waits_for([] { return ImGui::GetIO().WantTextInput; }));
    window.press(SDL_SCANCODE_RETURN);
  }
  EXPECT_TRUE(exists(file));
}

TEST_F(EditorWindow, TheDialogsAddATriggerAndGenerateAMap) {
  open_editor();
  const sim::Map& map = scene->context().map();
  window.press(SDL_SCANCODE_T);
  window.drag(on_screen({4, 4}), on_screen({9, 9}));
  window.press(SDL_SCANCODE_RETURN);
  ASSERT_EQ(map.triggers.size(), 4);
  EXPECT_TRUE(map.triggers[0].area.contains({6, 6}));

  window.click("editor bar", "Generate");
  EXPECT_TRUE(window.waits_for([&] {
    if (window.shows("generate")) window.click("generate", "Use this map");
    return map.starts.size() == 4;
  }));
  window.press(SDL_SCANCODE_Z, KMOD_LCTRL);
  EXPECT_EQ(map.width, 64);
}

TEST_F(EditorWindow, ClosingAsksAboutUnsavedWorkWhichACrashDoesNotLose) {
  open_editor();
  window.click(on_screen({20, 20}));
  const std::string painted = bytes();
  ask_to_close();
  window.click("unsaved", "Cancel");
  ASSERT_TRUE(test::eventually([&] { return left_drafts(data).size() == 1; }));

  // Another editor finds the draft, as it would after a crash.
  window.shell.open(editor_on(window.shell, new_map()));
  window.click("recovery", "Recover");
  window.click("editor bar", "Close");
  window.click("unsaved", "Save");
  window.type("Rescued");
  window.click("save map", "Save");
  EXPECT_EQ(read_file(maps_folder(data) / "Rescued.toml"), painted);
  EXPECT_THAT(left_drafts(data), testing::IsEmpty());

  window.press(SDL_SCANCODE_Z, KMOD_LCTRL);
  ask_to_close();
  EXPECT_FALSE(window.shell.show_frame());
}

TEST_F(EditorWindow, ASoloMatchWaitsUnderTheOverlaysEditorTab) {
  const std::unique_ptr<Match> match = start_match(Solo{{.map = "cinder_pass"}}, window.shell.peer());
  window.shell.open(std::make_unique<MatchScene>(window.shell, *match, AtEnd::show_results));
  ASSERT_TRUE(window.waits_for([&] { return window.shows("minimap"); }));
  window.press(SDL_SCANCODE_F1);
  window.click("Debug overlay###overlay", "Map editor");
  EXPECT_TRUE(window.waits_for([&] { return match->room()->view().paused_by.has_value(); }));
  window.click("editor bar", "To the match");
  EXPECT_TRUE(window.waits_for([&] { return window.shows("minimap") && !match->room()->view().paused_by; }));
}

TEST_F(EditorWindow, AnOpenMapIsListedAndJoinedByItsAddress) {
  Document document{blank_map(64, 64, sim::Terrain::grass)};
  document.set_shared(true);
  Collaboration host{Host{}, {.name = "Grace", .data_dir = folder / "host", .network_interface = "lo"}, document.map()};
  const std::string address = fmt::format("127.0.0.1:{}", host.view().room.own_port.value());
  test::Process list{{"list", address}};
  EXPECT_EQ(list.wait(), 0);
  EXPECT_THAT(list.out(), testing::HasSubstr("open for `muster edit --join`"));

  auto browser = std::make_unique<LanBrowser>(window.shell);
  browser->join_address(address);
  window.shell.open(std::move(browser));
  ASSERT_TRUE(window.waits_for([&] { return window.shows("editor bar"); }));
  window.click(window.size() / 2.0F);
  EXPECT_TRUE(window.waits_for([&] {
    host.exchange(document, std::nullopt);
    return document.map().at({32, 32}) == sim::Terrain::water;
  }));
  EXPECT_EQ(host.view().authors.at(1).name, "Ada");
}

}  // namespace
}  // namespace muster::app::editor
