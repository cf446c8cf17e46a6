#include <SDL_scancode.h>
#include <gmock/gmock.h>

#include <regex>

#include "app/input/camera_controls.hpp"
#include "app/input/controller.hpp"
#include "tests/support/sandbox.hpp"

namespace muster::app {
namespace {

using sim::OrderKind;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr Modifiers with_shift{.shift = true};
constexpr Modifiers with_control{.control = true};

sim::SandboxPlan training_ground() {
  sim::SandboxPlan plan;
  plan.map.objects = {{"tank", {26, 10}, 0},    {"tank", {28, 10}, 0},   {"tank", {60, 10}, 0},
                      {"brawler", {26, 12}, 0}, {"worker", {32, 14}, 1}, {"ore", {8, 22}},
                      {"boulder", {22, 22}},    {"wall", {30, 8}, 0},    {"laboratory", {6, 8}, 0}};
  return plan;
}

/// Plays seat 0 of a real simulation with a mouse and keyboard. Places are in tiles.
class Input : public testing::Test {
 protected:
  explicit Input(const sim::SandboxPlan& plan = training_ground()) : sandbox(plan) { camera.look_at({20, 16}); }

  Point place_of(std::string_view type, sim::Seat seat = 0) const {
    return render::to_point(sandbox.first(type, seat).position);
  }
  void drag(MouseButton button, Point from, Point to, Modifiers modifiers = {}, bool double_click = false) {
    controller.handle(ButtonPressed{button, camera.viewport().to_screen(from), double_click});
    point_at(to);
    controller.handle(ButtonReleased{button, camera.viewport().to_screen(to), modifiers});
  }
  void point_at(Point place) { controller.handle(PointerMoved{camera.viewport().to_screen(place)}); }
  void click(Point at, Modifiers modifiers = {}) { drag(MouseButton::left, at, at, modifiers); }
  void right_click(Point at, Modifiers modifiers = {}) { drag(MouseButton::right, at, at, modifiers); }
  void press(SDL_Scancode key, Modifiers modifiers = {}) {
    controller.handle(KeyPressed{Bindings{}.find({key, modifiers}).value(), modifiers, now});
  }

  /// Runs what the input produced, and returns the commands of one kind.
  template <class Kind>
  std::vector<Kind> run() {
    const std::vector<sim::Command> commands = controller.take_commands();
    sandbox.step(commands);
    controller.observe(sandbox.view());
    std::vector<Kind> wanted;
    for (const sim::Command& command : commands) {
      if (const Kind* kind = std::get_if<Kind>(&command)) wanted.push_back(*kind);
    }
    return wanted;
  }
  /// The type of each member, sorted.
  std::vector<std::string> selected() const {
    std::vector<std::string> names;
    for (const sim::EntityView& member : controller.selection().members())
      names.push_back(sandbox.world().rules().types[member.type].name);
    std::ranges::sort(names);
    return names;
  }
  sim::i64 ore() const { return sandbox.view().economy(0).ore; }

  sim::Sandbox sandbox;
  render::Camera camera{{{0, 0}, {96, 96}}, {1280, 720}};
  Controller controller{sandbox.view(), camera};
  std::chrono::milliseconds now{};
};

TEST_F(Input, AClickSelectsAndShiftToggles) {
  click(place_of("tank"));
  click(place_of("brawler"), with_shift);
  EXPECT_THAT(selected(), ElementsAre("brawler", "tank"));
  click(place_of("tank"), with_shift);
  EXPECT_THAT(selected(), ElementsAre("brawler"));
  click({35, 25});
  EXPECT_THAT(selected(), IsEmpty());
}

TEST_F(Input, ABoxTakesOwnUnitsBeforeBuildingsAndEnemies) {
  drag(MouseButton::left, {34, 15}, {25, 7});
  EXPECT_THAT(selected(), ElementsAre("brawler", "tank", "tank"));
}

TEST_F(Input, AThinBoxAcrossABuildingSelectsIt) {
  drag(MouseButton::left, {4, 8.4F}, {10, 8.5F});
  EXPECT_THAT(selected(), ElementsAre("laboratory"));
}

TEST_F(Input, ADoubleClickSelectsTheTypeOnScreen) {
  drag(MouseButton::left, place_of("tank"), place_of("tank"), {}, true);
  EXPECT_THAT(selected(), ElementsAre("tank", "tank"));
}

TEST_F(Input, EnemiesCanBeLookedAtButNotOrderedOrPickedThroughFog) {
  click(place_of("headquarters", 1));
  EXPECT_THAT(selected(), IsEmpty());
  click({32.5F, 14.5F});
  EXPECT_THAT(selected(), ElementsAre("worker"));
  right_click({30, 20});
  press(SDL_SCANCODE_S);
  EXPECT_THAT(controller.take_commands(), IsEmpty());
}

TEST_F(Input, ControlGroupsAreSetExtendedRecalledAndLookedAt) {
  click({60.5F, 10.5F});
  press(SDL_SCANCODE_1, with_control);
  click(place_of("brawler"));
  press(SDL_SCANCODE_2, with_control);
  const Point before = camera.viewport().centre;
  press(SDL_SCANCODE_1);
  now += std::chrono::seconds{1};
  press(SDL_SCANCODE_1);
  EXPECT_EQ(camera.viewport().centre, before);
  press(SDL_SCANCODE_1);
  EXPECT_EQ(camera.viewport().centre.x, 60.5F);
  press(SDL_SCANCODE_2, with_shift);
  press(SDL_SCANCODE_2);
  EXPECT_THAT(selected(), ElementsAre("brawler", "tank"));
}

TEST_F(Input, TheArmyKeyLeavesWorkersAndTheIdleKeyVisitsEach) {
  press(SDL_SCANCODE_TAB);
  EXPECT_THAT(selected(), ElementsAre("brawler", "scout", "tank", "tank", "tank"));
  click({35, 25});
  for (const sim::EntityId worker : idle_workers(sandbox.view())) {
    press(SDL_SCANCODE_PERIOD);
    EXPECT_THAT(controller.selection().ids(), ElementsAre(worker));
  }
}

TEST_F(Input, ARightClickOrdersEachMemberByContextAndMarksThePlaceAtOnce) {
  click(place_of("tank"));
  click(place_of("worker"), with_shift);
  const sim::EntityId worker = sandbox.first("worker").id;
  const auto orders_after_click_on = [&](Point place) {
    right_click(place);
    run<sim::Order>();
    return std::pair{sandbox.first("tank").order, sandbox.view().find(worker)->order};
  };
  EXPECT_EQ(orders_after_click_on(place_of("ore", sim::neutral_seat)), std::pair(OrderKind::move, OrderKind::gather));
  EXPECT_EQ(orders_after_click_on(place_of("boulder", sim::neutral_seat)),
            std::pair(OrderKind::attack, OrderKind::move));
  EXPECT_EQ(orders_after_click_on({30, 20}), std::pair(OrderKind::move, OrderKind::move));
  EXPECT_EQ(controller.markers().size(), 3U);
}

TEST_F(Input, ARightDragFormsALineAndModifiersQueueAndKeepTogether) {
  press(SDL_SCANCODE_TAB);
  drag(MouseButton::right, {20, 20}, {30, 22}, {.shift = true, .control = true});
  const sim::Order order = run<sim::Order>().at(0);
  EXPECT_EQ(order.to, render::to_vec2({20, 20}));
  EXPECT_EQ(order.line_end, render::to_vec2({30, 22}));
  EXPECT_TRUE(order.queued && order.together);

  drag(MouseButton::right, {20, 20}, {20.2F, 20});
  EXPECT_FALSE(run<sim::Order>().at(0).line_end);
  right_click({-3, 20});
  EXPECT_EQ(run<sim::Order>().at(0).to, render::to_vec2({0, 20}));
}

TEST_F(Input, ASelectionIsSentOnce) {
  press(SDL_SCANCODE_TAB);
  right_click({20, 20});
  right_click({22, 20});
  EXPECT_EQ(run<sim::Select>().size(), 1U);
}

TEST_F(Input, EachOrderOfTheCardReachesTheUnit) {
  click(place_of("tank"));
  for (const auto& [key, place, kind] : {std::tuple{SDL_SCANCODE_Q, Point{30, 20}, OrderKind::move},
                                         {SDL_SCANCODE_A, {30, 20}, OrderKind::attack_move},
                                         {SDL_SCANCODE_W, {23, 23}, OrderKind::attack},
                                         {SDL_SCANCODE_E, {30, 20}, OrderKind::patrol},
                                         {SDL_SCANCODE_T, {16, 16}, OrderKind::guard}}) {
    press(key);
    click(place);
    run<sim::Order>();
    EXPECT_EQ(sandbox.first("tank").order, kind);
    EXPECT_FALSE(controller.waiting());
  }
  press(SDL_SCANCODE_D);
  press(SDL_SCANCODE_C);
  run<sim::Order>();
  EXPECT_EQ(sandbox.first("tank").order, OrderKind::hold);
  EXPECT_EQ(sandbox.first("tank").stance, sim::Stance::hold_fire);
}

TEST_F(Input, AnOrderThatNeedsATargetWaitsUntilItHasOneOrIsDropped) {
  click(place_of("tank"));
  press(SDL_SCANCODE_W);
  click({35, 25});
  EXPECT_THAT(controller.take_refusals(), ElementsAre(sim::Refusal::invalid));
  EXPECT_TRUE(controller.waiting());
  right_click({35, 25});
  EXPECT_FALSE(controller.waiting());
  EXPECT_THAT(controller.take_commands(), IsEmpty());
}

TEST_F(Input, AGhostSaysWhyItIsRefusedAndASiteCanBeCancelled) {
  const sim::i64 start = ore();
  click(place_of("worker"));
  press(SDL_SCANCODE_B);
  press(SDL_SCANCODE_E);
  for (const auto& [place, refusal] :
       {std::pair{Point{16, 16}, sim::Refusal::blocked_ground}, {{70, 60}, sim::Refusal::unexplored}}) {
    click(place);
    EXPECT_EQ(controller.sites().at(0).refusal, refusal);
    EXPECT_THAT(controller.take_refusals(), ElementsAre(refusal));
  }
  click({24.2F, 17.8F});
  run<sim::Build>();
  EXPECT_EQ(place_of("generator"), Point(24, 18));
  EXPECT_LT(ore(), start);

  click({24, 18});
  press(SDL_SCANCODE_B);
  run<sim::Cancel>();
  EXPECT_EQ(ore(), start);
}

TEST_F(Input, ADragLaysAWallRoundWhatIsInTheWay) {
  click(place_of("worker"));
  press(SDL_SCANCODE_B);
  press(SDL_SCANCODE_D);
  drag(MouseButton::left, {19.5F, 22.5F}, {26.5F, 22.5F});
  const std::vector<sim::Build> builds = run<sim::Build>();
  ASSERT_EQ(builds.size(), 6U);
  EXPECT_FALSE(builds.front().queued);
  EXPECT_TRUE(builds.back().queued);
  EXPECT_EQ(sandbox.all("wall").size(), 7U);
}

TEST_F(Input, BuildingsProduceRepeatRallyAndCancel) {
  const sim::EntityId base = sandbox.first("headquarters").id;
  click({16, 16});
  press(SDL_SCANCODE_Q, with_shift);
  press(SDL_SCANCODE_X);
  right_click(place_of("ore", sim::neutral_seat));
  run<sim::Produce>();
  EXPECT_EQ(sandbox.view().tasks(base).size(), 5U);
  EXPECT_TRUE(controller.selection().has(sim::trait::repeats));
  EXPECT_EQ(sandbox.view().rally(base).value().kind, OrderKind::gather);
  press(SDL_SCANCODE_B);
  run<sim::Cancel>();
  EXPECT_EQ(sandbox.view().tasks(base).size(), 4U);
}

class InputWithATurret : public Input {
 protected:
  InputWithATurret() : Input(plan()) {}
  static sim::SandboxPlan plan() {
    sim::SandboxPlan plan;
    plan.map.objects = {{"turret", {22, 20}, 0}, {"boulder", {26, 22}}};
    return plan;
  }
};

TEST_F(InputWithATurret, CancelTakesAJobAndLeavesTheTurretsOrders) {
  const sim::EntityId base = sandbox.first("headquarters").id;
  const sim::EntityId turret = sandbox.first("turret").id;
  controller.selection().replace(sandbox.view(), {base, turret});
  press(SDL_SCANCODE_Q);
  for (int order = 0; order < 2; ++order) right_click(place_of("boulder", sim::neutral_seat), with_shift);
  run<sim::Order>();
  ASSERT_EQ(sandbox.view().tasks(turret).size(), 2U);
  press(SDL_SCANCODE_B);
  run<sim::Cancel>();
  EXPECT_THAT(sandbox.view().tasks(base), IsEmpty());
  EXPECT_EQ(sandbox.view().tasks(turret).size(), 2U);
}

TEST_F(Input, NewWorkersGoMiningUnlessToldOtherwise) {
  const sim::EntityId base = sandbox.first("headquarters").id;
  click({16, 16});
  press(SDL_SCANCODE_Q);
  run<sim::Produce>();
  EXPECT_EQ(sandbox.view().rally(base).value().kind, OrderKind::gather);
  right_click({24, 18});
  run<sim::Order>();
  press(SDL_SCANCODE_Q);
  run<sim::Produce>();
  EXPECT_EQ(sandbox.view().rally(base).value().kind, OrderKind::move);
}

TEST_F(Input, AHeldKeyFillsAQueueButFlipsNoSwitchAndTheCardCountsAndCancelsJobs) {
  click({16, 16});
  for (const bool repeated : {false, true, true}) {
    controller.handle(KeyPressed{.action = card_action(0), .repeated = repeated});
    controller.handle(KeyPressed{.action = card_action(11), .repeated = repeated});
  }
  EXPECT_EQ(run<sim::SetRepeat>().size(), 1U);
  EXPECT_EQ(controller.card()[0].value().queued, 3);
  controller.cancel_job(controller.card()[0].value().effect);
  EXPECT_EQ(run<sim::Cancel>().at(0).job, 2);
  EXPECT_EQ(controller.card()[0].value().queued, 2);
}

TEST_F(Input, SelectingAndEachKindOfOrderSoundAtOnce) {
  click(place_of("tank"));
  right_click({30, 20});
  right_click(place_of("boulder", sim::neutral_seat));
  EXPECT_THAT(controller.take_sounds(), ElementsAre(Sound::select, Sound::order_move, Sound::order_attack));
}

TEST_F(Input, AWatcherSelectsButGivesNoOrders) {
  controller = Controller{sandbox.view(), camera, Authority::watches};
  press(SDL_SCANCODE_TAB);
  right_click({30, 20});
  press(SDL_SCANCODE_S);
  EXPECT_EQ(selected().size(), 5U);
  EXPECT_THAT(controller.take_commands(), IsEmpty());
}

sim::SandboxPlan two_bases() {
  sim::SandboxPlan plan;
  plan.map.objects = {
      {"depot", {49, 49}, 0}, {"factory", {24, 8}, 0}, {"airfield", {24, 20}, 0}, {"worker", {40, 40}, 0}};
  return plan;
}

class InputWithTwoBases : public Input {
 protected:
  InputWithTwoBases() : Input(two_bases()) {}
};

TEST_F(InputWithTwoBases, KeysTourTheBasesAndFindFactoriesAndAllIdleWorkers) {
  std::vector<Point> tour;
  for (int visit = 0; visit < 3; ++visit) {
    press(SDL_SCANCODE_BACKSPACE);
    tour.push_back(camera.viewport().centre);
  }
  EXPECT_THAT(tour, ElementsAre(place_of("depot"), place_of("headquarters"), place_of("depot")));
  press(SDL_SCANCODE_COMMA);
  EXPECT_THAT(selected(), ElementsAre("airfield", "factory"));
  press(SDL_SCANCODE_PERIOD, with_control);
  EXPECT_EQ(selected(), std::vector<std::string>(9, "worker"));
}

/// Rich, and with more kinds of building than a page of the card holds.
sim::SandboxPlan crowded_rules() {
  sim::SandboxPlan plan = training_ground();
  plan.rules = std::regex_replace(plan.rules, std::regex{R"(\[start\]\nore = \d+)"}, "[start]\nore = 9000");
  plan.rules =
      std::regex_replace(plan.rules, std::regex{R"("turret", "wall"\])"}, R"("turret", "wall", "x", "y", "z"])");
  for (const std::string name : {"x", "y", "z"}) {
    plan.rules += "\n[[building]]\nname = \"" + name +
                  "\"\ncost = 1\nbuild_time = 1\nhealth = 1\narmour = \"structure\"\nsight = 1\nfootprint = 1\n";
  }
  return plan;
}

class InputWithOtherRules : public Input {
 protected:
  InputWithOtherRules() : Input(crowded_rules()) {}
};

TEST_F(InputWithOtherRules, TheCardTurnsPages) {
  click(place_of("worker"));
  for (const SDL_Scancode key : {SDL_SCANCODE_B, SDL_SCANCODE_V, SDL_SCANCODE_Q}) press(key);
  click({24, 18});
  EXPECT_EQ(run<sim::Build>().at(0).type, sandbox.type("z"));
}

TEST_F(InputWithOtherRules, AnUpgradeIsResearchedOnce) {
  click(place_of("laboratory"));
  press(SDL_SCANCODE_Q);
  EXPECT_EQ(run<sim::Research>().size(), 1U);
  press(SDL_SCANCODE_Q);
  EXPECT_THAT(controller.take_refusals(), ElementsAre(sim::Refusal::already_researched));
}

TEST(CameraControls, EachEdgeAndKeyScrollsUntilTheFocusIsLost) {
  for (const auto& [event, direction] : {std::pair<InputEvent, Point>{PointerMoved{{0, 300}}, {-1, 0}},
                                         {PointerMoved{{1279, 300}}, {1, 0}},
                                         {PointerMoved{{600, 0}}, {0, -1}},
                                         {PointerMoved{{600, 719}}, {0, 1}},
                                         {PointerMoved{{600, 300}}, {0, 0}},
                                         {KeyPressed{KeyAction::pan_up}, {0, -1}}}) {
    render::Camera camera{{{0, 0}, {512, 512}}, {1280, 720}};
    CameraControls controls;
    const auto scrolled = [&] {
      const Point before = camera.viewport().centre;
      controls.advance(0.1F, camera);
      return glm::sign(camera.viewport().centre - before);
    };
    controls.handle(event, camera);
    EXPECT_EQ(scrolled(), direction);
    controls.handle(FocusLost{}, camera);
    controls.handle(PointerMoved{{0, 0}}, camera);
    EXPECT_EQ(scrolled(), Point{});
  }
}

TEST(CameraControls, ABookmarkAndTheWholeMapKeyComeBack) {
  render::Camera camera{{{0, 0}, {512, 512}}, {1280, 720}};
  CameraControls controls;
  const auto press = [&](KeyAction action, Modifiers modifiers = {}) {
    controls.handle(KeyPressed{action, modifiers}, camera);
    controls.advance(10, camera);
  };
  camera.look_at({100, 200});
  press(bookmark_action(2), with_control);
  camera.look_at({300, 300});
  press(bookmark_action(1));
  EXPECT_EQ(camera.viewport().centre, Point(300, 300));
  press(bookmark_action(2));
  EXPECT_EQ(camera.viewport().centre, Point(100, 200));

  const float close = camera.viewport().zoom;
  press(KeyAction::show_whole_map);
  EXPECT_TRUE(camera.viewport().area().contains(Rect{{0, 0}, {512, 512}}));
  press(KeyAction::show_whole_map);
  EXPECT_NEAR(camera.viewport().zoom, close, 0.1);
}

TEST(CameraControls, AMiddleDragCarriesTheMap) {
  render::Camera camera{{{0, 0}, {512, 512}}, {1280, 720}};
  CameraControls controls;
  const Point held = camera.viewport().to_map({600, 300});
  for (const InputEvent& event :
       std::vector<InputEvent>{PointerMoved{{600, 300}}, ButtonPressed{MouseButton::middle}, PointerMoved{{400, 350}},
                               ButtonReleased{MouseButton::middle}, PointerMoved{{100, 100}}}) {
    controls.handle(event, camera);
  }
  EXPECT_EQ(camera.viewport().to_screen(held), Point(400, 350));
}

}  // namespace
}  // namespace muster::app
