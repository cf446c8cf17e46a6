#include <gtest/gtest.h>

#include <algorithm>

#include "app/files/files.hpp"
#include "tests/app/process.hpp"

namespace muster::app::test {
namespace {

TEST(Balance, EveryCombatUnitBeatsSomethingAndLosesToSomething) {
  Process bench({"bench", "duels", "--json"});
  ASSERT_EQ(bench.wait(), 0) << bench.err();
  const nlohmann::json table = bench.json().at("margins");
  EXPECT_EQ(table.size(), 7U);
  for (const auto& [unit, margins] : table.items()) {
    EXPECT_TRUE(std::ranges::any_of(margins, [](int margin) { return margin >= 20; })) << unit;
    EXPECT_TRUE(std::ranges::any_of(margins, [](int margin) { return margin <= -20; })) << unit;
  }
}

TEST(Balance, HardBeatsEasyAndNormalFromEitherSide) {
  Process bench({"bench", "bots", "--map", "cinder_pass", "--games", "2", "--json"});
  ASSERT_EQ(bench.wait(), 0) << bench.err();
  const nlohmann::json pairings = bench.json().at("pairings");
  ASSERT_EQ(pairings.size(), 2U);
  for (const auto& pairing : pairings) EXPECT_EQ(pairing.at("wins"), nlohmann::json({2, 0})) << pairing;
}

TEST(PathCommand, GivesEachRowItsLengthOrNull) {
  const TempFolder folder;
  write_file_atomically(folder / "a.map", "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n");
  write_file_atomically(folder / "a.scen",
                        "version 1\n"
                        "0 a.map 5 3 0 0 2 2 4\n"
                        "0 a.map 5 3 0 0 0 0 0\n"
                        "0 a.map 5 3 0 0 4 0 0\n"
                        "0 a.map 5 3 1 1 0 0 0\n");
  Process path({"path", (folder / "a.map").string(), (folder / "a.scen").string(), "--json"});
  ASSERT_EQ(path.wait(), 0) << path.err();
  EXPECT_EQ(path.json().at("lengths"), nlohmann::json({4.0, 0.0, nullptr, nullptr}));
}

}  // namespace
}  // namespace muster::app::test
