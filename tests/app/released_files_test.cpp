#include <SDL.h>
#include <gmock/gmock.h>

#include "app/files/content.hpp"
#include "app/files/saves.hpp"
#include "app/settings/settings_file.hpp"
#include "sim/simulation.hpp"
#include "tests/app/process.hpp"

namespace muster::app {
namespace {

std::filesystem::path first_release(const char* file) {
  return std::filesystem::path(MUSTER_SOURCE_DIR) / "tests/data/0.1.0" / file;
}

TEST(ReleasedFiles, TheMapAndTheSaveOpenWhole) {
  const SavedMatch saved = load_match(first_release("match.save"));
  EXPECT_EQ(*saved.setup->map, *load_map(first_release("map.toml").string()));
  const sim::Simulation simulation(saved.setup, saved.state);
  EXPECT_EQ(simulation.world().tick(), 3960U);
  EXPECT_EQ(simulation.world().unit_count(), 86);
}

TEST(ReleasedFiles, TheReplayPlaysAndIsExactUntilTheSimulationsVersionRises) {
  test::Process watch({"watch", first_release("match.replay"), "--headless", "--speed", "max", "--json"});
  ASSERT_EQ(watch.wait(), 0) << watch.err();
  EXPECT_EQ(watch.json()["ticks"], 4000);
  EXPECT_EQ(watch.json()["approximate"], sim::simulation_version != 2);
  EXPECT_TRUE(watch.json()["approximate"] == true || watch.json()["checksum"] == "abc7375d90b2c30b");
}

TEST(ReleasedFiles, TheSettingsAllHold) {
  const LoadedSettings loaded = load_settings(first_release("settings.toml"));
  EXPECT_THAT(loaded.problems, testing::IsEmpty());
  Settings wanted{"Żaneta", Language::german, 40, true, 150, false, 125, false};
  wanted.keys.bind(KeyAction::select_army, {SDL_SCANCODE_A, {.control = true}});
  wanted.keys.bind(KeyAction::ping, {});
  EXPECT_EQ(loaded.settings, wanted);
}

}  // namespace
}  // namespace muster::app
