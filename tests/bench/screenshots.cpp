// Takes the README's pictures, through the game's own battlefield and interface: screenshots FOLDER [NAME...]

#include <fmt/core.h>

#include "app/bench/studio.hpp"
#include "app/editor/editor_scene.hpp"
#include "app/files/content.hpp"
#include "app/files/files.hpp"
#include "sim/data/scenario_builder.hpp"

namespace muster::app {
namespace {

/// Effects, tracks and wrecks come from the ticks before the picture.
void play(StagedMatch& match, Studio& studio, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    match.step();
    studio.show();
  }
}

/// A map's first base as a player might have built it, with the workers mining and one building going up.
sim::Scenario grown_base() {
  sim::Setup setup = *bot_game("twin_fords", 2).setup;
  sim::Map map = *setup.map;
  const auto place = [&](const std::string& type, sim::TileRect area, sim::i32 pitch = 1) {
    area.for_each([&](sim::Tile tile) {
      if ((tile.x - area.left) % pitch == 0 && (tile.y - area.top) % pitch == 0) map.objects.push_back({type, tile, 0});
    });
  };
  for (const auto& [type, at] : {std::pair{"factory", sim::Tile{26, 19}},
                                 {"airfield", {32, 14}},
                                 {"laboratory", {27, 13}},
                                 {"generator", {38, 12}},
                                 {"generator", {38, 15}},
                                 {"depot", {19, 25}},
                                 {"turret", {44, 16}},
                                 {"turret", {42, 23}}})
    map.objects.push_back({type, at, 0});
  place("wall", {47, 14, 48, 20});
  place("worker", {15, 23, 21, 24});
  place("tank", {32, 21, 37, 23});
  place("brawler", {37, 21, 40, 24});
  place("artillery", {30, 25, 33, 26});
  place("heavy", {35, 25, 39, 26}, 3);
  place("gunship", {37, 18, 41, 19}, 3);
  map.triggers.push_back({.at = 1, .actions = {{.kind = sim::ActionKind::grant, .seat = 0, .amount = 2500}}});
  setup.map = std::make_shared<const sim::Map>(std::move(map));
  setup.seats[0].bot.reset();
  return {std::make_shared<const sim::Setup>(std::move(setup))};
}

void photograph_base(const std::filesystem::path& file) {
  StagedMatch match{grown_base(), 0};
  const auto type = [&](std::string_view name) { return match.world().rules().find_type(name).value(); };
  const auto all = [&](std::string_view name, sim::Seat seat = 0) {
    std::vector<sim::EntityId> ids;
    sim::PlayerView{match.world(), 0}.for_each([&](const sim::EntityView& entity) {
      if (entity.type == type(name) && entity.seat() == seat) ids.push_back(entity.id);
    });
    return ids;
  };
  match.skip(10);
  const std::vector<sim::EntityId> workers = all("worker");
  const std::vector<sim::EntityId> ore = all("ore", sim::neutral_seat);
  sim::CommandWriter writer{sim::CommandWriter::Author::person};
  writer.add(std::span{workers}.first(1), 10, sim::Build{.type = type("factory"), .top_left = {23, 24}});
  for (std::size_t index = 1; index < workers.size(); ++index) {
    writer.add(std::span{workers}.subspan(index, 1), 10,
               sim::Order{.kind = sim::OrderKind::gather, .target = ore[index % ore.size()]});
  }
  for (const std::string_view unit : {"heavy", "tank", "artillery", "tank", "anti_air"})
    writer.add(all("factory"), 10, sim::Produce{.type = type(unit), .count = 1});
  writer.add(all("airfield"), 10, sim::Produce{.type = type("gunship"), .count = 4});
  match.issue(writer.take());
  match.skip(500);

  Studio studio{match};
  studio.look_at({30, 21.2F}, 32);
  play(match, studio, 45);
  studio.drag(MouseButton::left, {28, 21}, {28, 21});
  studio.photograph(file);
}

sim::Scenario assault_on_an_outpost() {
  sim::ScenarioBuilder field{load_rules(), *load_map("twin_fords")};
  const auto place = [&](sim::Seat seat, std::string_view type, sim::i32 count, sim::TileRect area) {
    return field.add_army(seat, type, count, area.box());
  };
  place(1, "factory", 1, {56, 116, 60, 120});
  place(1, "generator", 1, {52, 115, 54, 117});
  place(1, "generator", 1, {61, 116, 63, 118});
  place(1, "turret", 1, {49, 115, 51, 117});
  place(1, "turret", 1, {49, 120, 51, 122});
  // The factory already burns.
  field.map.triggers = {
      {.at = 1, .actions = {{.kind = sim::ActionKind::damage, .area = {57, 117, 59, 119}, .amount = 850}}}};
  const auto send = [&](sim::Seat seat, std::string_view type, sim::i32 count, sim::TileRect area, Point to) {
    field.add_order(place(seat, type, count, area), sim::OrderKind::attack_move, render::to_vec2(to));
  };
  send(0, "brawler", 20, {35, 111, 42, 116}, {56, 120});
  send(0, "tank", 14, {37, 106, 43, 112}, {56, 117});
  send(0, "tank", 12, {38, 113, 42, 118}, {54, 124});
  send(0, "heavy", 3, {34, 109, 42, 115}, {56, 119});
  send(0, "artillery", 5, {33, 110, 37, 115}, {56, 118});
  send(0, "gunship", 3, {8, 112, 16, 124}, {60, 119});
  send(1, "brawler", 24, {56, 121, 70, 128}, {38, 114});
  send(1, "tank", 22, {52, 117, 64, 126}, {38, 113});
  send(1, "anti_air", 6, {60, 118, 68, 126}, {38, 113});
  send(1, "heavy", 2, {58, 120, 66, 126}, {38, 113});
  send(1, "artillery", 3, {61, 119, 66, 123}, {38, 113});
  return field.build();
}

void photograph_fight(const std::filesystem::path& file) {
  StagedMatch match{assault_on_an_outpost(), std::nullopt};
  match.skip(50);
  Studio studio{match};
  studio.look_at({48, 116.5F}, 44);
  // A moment after the last turret falls.
  const auto turrets = [&] {
    const sim::TypeId turret = match.world().rules().find_type("turret").value();
    int standing = 0;
    sim::PlayerView{match.world(), 1}.for_each_own(
        [&](const sim::EntityView& own) { standing += own.type == turret ? 1 : 0; });
    return standing;
  };
  while (turrets() > 0 && match.world().tick() < 600) play(match, studio, 1);
  play(match, studio, 6);
  studio.photograph(file);
}

/// Four armies of 25,000 that close on the middle of a map.
sim::Scenario four_hosts() {
  sim::ScenarioBuilder field{load_rules(), *load_map("ring_valley")};
  const Point middle = render::to_rect(field.map.bounds()).centre();
  for (sim::Seat seat = 0; const Point side : {Point{-1, -1}, Point{1, 1}, Point{1, -1}, Point{-1, 1}}) {
    const auto send = [&](std::string_view type, sim::i32 count, float nearest, float furthest) {
      const Rect area = Rect::between(middle + side * Point{nearest, 14}, middle + side * Point{furthest, 170});
      field.add_order(field.add_army(seat, type, count, render::to_box(area)), sim::OrderKind::attack_move,
                      render::to_vec2(middle - side * Point{40, 20}));
    };
    send("brawler", 11'000, 30, 110);
    send("tank", 14'000, 110, 225);
    ++seat;
  }
  return field.build();
}

void photograph_battle(const std::filesystem::path& file) {
  StagedMatch match{four_hosts(), std::nullopt};
  match.skip(24 * sim::ticks_per_second);
  Studio studio{match};
  studio.look_at(render::to_rect(match.world().map().bounds()).centre(), 2.9F);
  play(match, studio, 24);
  studio.photograph(file);
}

/// A map that ships, shaded by who gets where first.
void photograph_editor(const std::filesystem::path& file) {
  Shell shell{Presence::offscreen, {}};
  auto scene = std::make_unique<editor::EditorScene>(shell, editor::open_map("mill_wheel"));
  const editor::Context context = scene->context();
  context.switches.territory = true;
  shell.open(std::move(scene));
  while (context.report.revision == 0) shell.show_frame();
  shell.photograph(file);
}

}  // namespace
}  // namespace muster::app

int main(int count, char** arguments) {
  namespace app = muster::app;
  const std::vector<std::string_view> words(arguments + 1, arguments + count);
  if (words.empty()) {
    fmt::print(stderr, "Usage: screenshots FOLDER [base|fight|battle|editor]...\n");
    return 2;
  }
  for (const auto& [name, take] : {std::pair{"base", &app::photograph_base},
                                   {"fight", &app::photograph_fight},
                                   {"battle", &app::photograph_battle},
                                   {"editor", &app::photograph_editor}}) {
    if (words.size() > 1 && std::find(words.begin() + 1, words.end(), name) == words.end()) continue;
    const std::filesystem::path file = std::filesystem::path{words[0]} / fmt::format("{}.jpg", name);
    // The window writes a PNG, which is then made smaller.
    take(file);
    app::write_file_atomically(file, muster::render::encode_jpeg(muster::render::decode_png(app::read_file(file))));
    fmt::print("{}\n", file.string());
  }
}
