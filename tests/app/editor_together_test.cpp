#include <gmock/gmock.h>

#include "app/editor/together/collaborator.hpp"
#include "app/files/content.hpp"
#include "net/soak/simulated_lan.hpp"
#include "sim/record/compression.hpp"
#include "tests/app/editor_monkey.hpp"

namespace muster::app::editor {
namespace {

using namespace std::chrono_literals;

/// A whole editor on a simulated computer.
struct Mapper : net::Program {
  Mapper(const std::optional<sim::Map>& map, const sim::Rules& rules, u64 seed)
      : collaborator(map), document(map.value_or(blank_map(1, 1, {}))), monkey(document, rules, seed) {
    document.set_shared(true);
  }

  net::Time serve(net::Session& session, net::Time now) override {
    for (const Patch& patch : document.take_outgoing()) collaborator.submit(patch);
    collaborator.point_at(monkey.bench.pointed_tile());
    for (collaborator.reply(session); session.has_event(); collaborator.reply(session)) {
      collaborator.take(*session.take_event());
      document.receive(collaborator.take_news());
    }
    return now + 20ms;
  }

  void paint(const TileRect& area, sim::Terrain terrain) {
    Sketch sketch{document.map(), *load_rules(), sim::Symmetry::none};
    area.for_each([&](Tile tile) { sketch.paint(tile, terrain); });
    document.edit(sketch.patch(), "");
  }

  Collaborator collaborator;
  Document document;
  EditorMonkey monkey;
};

struct Workshop {
  Workshop(const net::Conditions& conditions, u64 seed, std::size_t count) : lan(conditions, seed) {
    while (mappers.size() < count) add();
    settle();
  }

  void add() {
    net::SimulatedLan::Computer& computer = lan.add_computer();
    computer.identity.name = "Mapper " + std::to_string(mappers.size());
    const bool founds = mappers.empty();
    mappers.push_back(
        std::make_shared<Mapper>(founds ? std::optional{blank_map(48, 48, {})} : std::nullopt, *rules, lan.random()));
    founds ? lan.found(computer, 5s, mappers.back())
           : lan.join(computer, {lan.computers[computer.index - 1].address}, mappers.back());
  }

  /// Until all have one map, and each shows it.
  void settle() {
    lan.run_for(100ms);
    const auto agrees = [&](const std::shared_ptr<Mapper>& mapper) {
      const EditRoom* room = mapper->collaborator.room();
      return room != nullptr && mapper->collaborator.is_settled() && room->authors.size() == mappers.size() &&
             room->checksum == mappers.back()->collaborator.room()->checksum;
    };
    ASSERT_TRUE(lan.run_until(
        [&] { return mappers.back()->collaborator.room() != nullptr && std::ranges::all_of(mappers, agrees); }, 60s));
    lan.run_for(2s);
    const std::string bytes = sim::write_map(mappers.back()->collaborator.room()->map);
    for (const std::shared_ptr<Mapper>& mapper : mappers) {
      EXPECT_FALSE(mapper->collaborator.farewell());
      EXPECT_EQ(sim::write_map(mapper->document.map()), bytes);
    }
  }

  void edit_at_once(i32 rounds) {
    for (i32 round = 0; round < rounds; ++round) {
      for (const std::shared_ptr<Mapper>& mapper : mappers) {
        if (mapper->collaborator.room() != nullptr) mapper->monkey.do_anything();
      }
      lan.run_for(std::chrono::milliseconds{lan.random() % 200});
    }
  }

  const std::shared_ptr<const sim::Rules> rules = load_rules();
  net::SimulatedLan lan;
  std::vector<std::shared_ptr<Mapper>> mappers;
};

TEST(EditingTogether, ThreePeersUnderLossEndWithTheSameBytesAndSoDoesALatecomer) {
  for (u64 seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    Workshop workshop{{.loss = 0.2, .delay = 25ms}, seed, 3};
    workshop.edit_at_once(25);
    workshop.settle();
    workshop.add();
    workshop.edit_at_once(10);
    workshop.settle();
    for (std::size_t index = 0; index < 3; ++index) EXPECT_GT(workshop.mappers[index]->document.steps().size(), 8);
  }
}

TEST(EditingTogether, EachUndoesOnlyTheirOwnAndSeesTheOthersCursor) {
  Workshop workshop{{.delay = 20ms}, 1, 2};
  Mapper& ann = *workshop.mappers[0];
  Mapper& bob = *workshop.mappers[1];
  ann.paint({0, 0, 10, 1}, sim::Terrain::water);
  EXPECT_EQ(ann.document.map().at({0, 0}), sim::Terrain::water) << "it shows before it comes back";
  workshop.settle();
  bob.paint({5, 0, 15, 1}, sim::Terrain::sand);
  bob.monkey.bench.point_at(render::Point{7.5F, 9.5F});
  workshop.settle();
  ann.document.undo();
  workshop.settle();

  const std::vector<sim::Terrain>& terrain = bob.document.map().terrain;
  EXPECT_EQ(std::ranges::count(terrain, sim::Terrain::water), 0);
  EXPECT_EQ(std::ranges::count(terrain, sim::Terrain::sand), 10);
  const Coauthor& seen = ann.collaborator.room()->authors.at(1);
  EXPECT_EQ(seen.name, "Mapper 1");
  EXPECT_EQ(seen.cursor, (Tile{7, 9}));
}

TEST(EditingTogether, OutlastsAnOutageTheFoundersCrashAndTheLossOfAQuorum) {
  Workshop workshop{{.loss = 0.05, .delay = 10ms}, 1, 3};
  net::SimulatedLan& lan = workshop.lan;
  lan.computers[2].frozen = true;
  workshop.edit_at_once(5);
  lan.run_for(8s);
  lan.computers[2].frozen = false;
  workshop.settle();

  for (const std::size_t crashes : {0, 1}) {
    net::SimulatedLan::crash(lan.computers[crashes]);
    workshop.mappers.erase(workshop.mappers.begin());
    workshop.edit_at_once(5);
    lan.run_for(8s);
    if (lan.report(lan.computers[2]).lacks_quorum) lan.computers[2].session->secede();
    workshop.settle();
  }
}

TEST(EditingTogether, DamagedMessagesChangeNothingOrLeaveAMapThatLoads) {
  const std::shared_ptr<const sim::Rules> rules = load_rules();
  Document document{blank_map(48, 48, {})};
  document.set_shared(true);
  EditorMonkey monkey{document, *rules, 1};
  EditRoom room{document.map(), {{.id = 0}}};
  sim::Random random{1};
  for (i32 edit = 0; edit < 150; ++edit) {
    monkey.do_anything();
    for (const Patch& patch : document.take_outgoing()) {
      // The damage goes under the compression, or that alone would catch it.
      const net::Bytes message = patch_message(patch);
      net::Bytes plain = sim::decompress(std::span{message}.subspan(1), 1 << 20);
      plain[random.below(static_cast<u32>(plain.size()))] = static_cast<u8>(random.next());
      net::Bytes damaged = sim::compress(plain);
      damaged.insert(damaged.begin(), message[0]);
      room.apply({.messages = {{0, damaged}, {0, {}}, {0, {1, 0xc1}}, {0, message}}}, 1);
    }
    ASSERT_TRUE(EditRoom::unpack(room.pack()).map == room.map);
  }
}

}  // namespace
}  // namespace muster::app::editor
