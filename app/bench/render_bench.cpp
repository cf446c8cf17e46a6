#include "app/bench/render_bench.hpp"

#include <SDL.h>

#include "app/bench/clocks.hpp"
#include "app/bench/studio.hpp"
#include "app/bench/workloads.hpp"
#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/files/content.hpp"

namespace muster::app {
namespace {

constexpr int frames_a_tick = 2;
constexpr double frame_ms = 1000.0 / (frames_a_tick * sim::ticks_per_second);
/// By then the blocks of the clash are fighting along their whole front.
constexpr sim::Tick ticks_to_engage = 360;

/// Of a run of frames.
struct Costs {
  int frames = 0;
  FrameCost total;
  double worst_own_ms = 0;
  sim::u32 most_draw_calls = 0;

  void add(const FrameCost& frame) {
    ++frames;
    total.own_ms += frame.own_ms;
    total.driver_ms += frame.driver_ms;
    total.bytes_uploaded += frame.bytes_uploaded;
    worst_own_ms = std::max(worst_own_ms, frame.own_ms);
    most_draw_calls = std::max(most_draw_calls, frame.draw_calls);
  }
  void play(StagedMatch& match, Studio& studio, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      match.step();
      for (int frame = 0; frame < frames_a_tick; ++frame) add(studio.show());
    }
  }
};

sim::Scenario clash_of(sim::i32 units) {
  return std::ranges::find(workloads(), "clash", &Workload::name)->stage(load_rules(), {}, units);
}

/// As closely as the screen allows.
void show_every_unit(const StagedMatch& match, Studio& studio) {
  Rect all{Point{sim::max_map_side}, {}};
  sim::PlayerView{match.world(), std::nullopt}.for_each([&](const sim::EntityView& unit) {
    all = {glm::min(all.min, render::to_point(unit.position)), glm::max(all.max, render::to_point(unit.position))};
  });
  const Point fits = studio.camera().viewport().size / all.grown(12).size();
  studio.look_at(all.centre(), std::min(fits.x, fits.y));
}

/// Watches a battle whole, and then zooms in on its front.
Json watch_battle(sim::i32 units) {
  // A few more are raised, so that as many are still alive at the end.
  StagedMatch match{clash_of(units + units / 25), std::nullopt};
  match.skip(ticks_to_engage);
  Studio studio{match};
  show_every_unit(match, studio);
  Costs settling;
  settling.play(match, studio, 8);
  Costs whole;
  whole.play(match, studio, 2 * sim::ticks_per_second);

  int in_view = 0;
  sim::PlayerView{match.world(), std::nullopt}.for_each_in(render::to_box(studio.camera().viewport().area()),
                                                           [&](const sim::EntityView&) { ++in_view; });
  Costs closer;
  for (const float zoom : {8.0F, 16.0F, 32.0F, 64.0F}) {
    studio.look_at(render::to_rect(match.world().map().bounds()).centre(), zoom);
    closer.play(match, studio, 8);
  }
  return {{"units_in_view", in_view},
          {"draw_calls", std::max({settling.most_draw_calls, whole.most_draw_calls, closer.most_draw_calls})},
          {"cpu_ms_per_frame", whole.total.own_ms / whole.frames},
          {"driver_ms_per_frame", whole.total.driver_ms / whole.frames},
          {"bytes_per_frame", whole.total.bytes_uploaded / whole.frames},
          {"worst_closer_frame_ms", closer.worst_own_ms}};
}

/// Drags a box round one of the two armies, orders it with a click and then along a line, and plays on.
Json order_army(sim::i32 units) {
  StagedMatch match{clash_of(units), 0};
  Studio studio{match};
  show_every_unit(match, studio);
  Costs{}.play(match, studio, 8);
  const Rect screen = studio.camera().viewport().area();
  Costs costs;
  const auto drag = [&](MouseButton button, Point from, Point to) {
    // In the same frame as a tick, which is the worst case.
    match.step();
    costs.add(studio.drag(button, screen.lerp(from), screen.lerp(to)));
    costs.play(match, studio, 8);
  };
  drag(MouseButton::left, {0.01F, 0.01F}, {0.99F, 0.99F});
  drag(MouseButton::right, {0.1F, 0.3F}, {0.1F, 0.3F});
  drag(MouseButton::right, {0.1F, 0.1F}, {0.1F, 0.6F});
  const auto moves = [](const sim::EntityView& unit) { return unit.order == sim::OrderKind::move; };
  int ordered = 0;
  sim::PlayerView{match.world(), 0}.for_each_own([&](const sim::EntityView& unit) { ordered += moves(unit) ? 1 : 0; });
  return {{"selected", studio.selection().ids().size()}, {"ordered", ordered}, {"worst_frame_ms", costs.worst_own_ms}};
}

/// Ten seconds of a game between bots in its eighth minute, in real time, while the camera circles a base.
Json play_skirmish() {
  constexpr float seconds = 10;
  StagedMatch match{bot_game("twin_fords", 2), 0};
  match.skip(7 * 60 * sim::ticks_per_second);
  Studio studio{match};
  const Point base = studio.camera().viewport().centre;
  const sim::Tick first_tick = match.world().tick();
  const Clock::time_point began = Clock::now();
  const double cpu_began = cpu_ms();
  Costs costs;
  float now = 0;
  while (now < seconds) {
    while (static_cast<float>(match.world().tick() - first_tick) < now * sim::ticks_per_second) match.step();
    studio.camera().look_at(base + 12.0F * Point{1 - std::cos(now), 1 + std::sin(now)});
    costs.add(studio.show());
    now = std::chrono::duration<float>(Clock::now() - began).count();
  }
  return {{"driver", Studio::driver()},
          {"frames_per_second", static_cast<float>(costs.frames) / seconds},
          {"process_cpu_ms_per_frame", (cpu_ms() - cpu_began) / costs.frames},
          {"draw_calls", costs.most_draw_calls}};
}

/// The best of several rounds. SDL batches the copies, so the driver's time comes only when they are flushed.
Json submit_through_sdl(sim::i32 sprites) {
  const GlWindow video{Presence::offscreen};
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
  const std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window{SDL_CreateWindow("", 0, 0, 1280, 720, 0),
                                                                  SDL_DestroyWindow};
  const std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer{SDL_CreateRenderer(window.get(), -1, 0),
                                                                        SDL_DestroyRenderer};
  SDL_Texture* texture = SDL_CreateTexture(renderer.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 16, 16);
  if (texture == nullptr) throw std::runtime_error(fmt::format("cannot start SDL's renderer: {}", SDL_GetError()));
  double best = std::numeric_limits<double>::max();
  double best_flush = best;
  for (int round = 0; round < 6; ++round) {
    const double began = thread_cpu_ms();
    for (sim::i32 sprite = 0; sprite < sprites; ++sprite) {
      const SDL_Point cell{sprite % 420, sprite / 420 % 240};
      const SDL_FRect target{static_cast<float>(cell.x * 3), static_cast<float>(cell.y * 3), 4, 4};
      SDL_RenderCopyF(renderer.get(), texture, nullptr, &target);
    }
    const double submitted = thread_cpu_ms();
    SDL_RenderFlush(renderer.get());
    best = std::min(best, submitted - began);
    best_flush = std::min(best_flush, thread_cpu_ms() - submitted);
    SDL_RenderPresent(renderer.get());
  }
  return {{"cpu_ms", best}, {"driver_ms", best_flush}};
}

void print_render_report(const Json& report) {
  const Json& battle = report["battle"];
  const Json& order = report["order"];
  const Json& skirmish = report["skirmish"];
  const auto row = [](const std::string& measure, const std::string& result, const std::string& target = {}) {
    fmt::print("| {} | {} | {} |\n", measure, result, target);
  };
  const auto ms = [](const Json& value) { return fmt::format("{:.2f} ms", value.get<double>()); };
  fmt::print("| Measure | Result | Target |\n|---|--:|--:|\n");
  row("Draw calls in a frame, at most", report["draw_calls"].dump(), "12");
  row(fmt::format("Our time a frame, {} units in view", battle["units_in_view"].dump()),
      ms(battle["cpu_ms_per_frame"]));
  row("`SDL_RenderCopyF` for as many sprites", ms(report["sdl"]["cpu_ms"]));
  row("Ours as a share of SDL's", fmt::format("{:.1f}%", 100 * report["share_of_sdl"].get<double>()), "under 10%");
  row("The driver's time on that thread, for our frame", ms(battle["driver_ms_per_frame"]));
  row("The same for SDL's", ms(report["sdl"]["driver_ms"]));
  row("Uploaded a frame", fmt::format("{} kB", battle["bytes_per_frame"].get<sim::u64>() / 1000));
  row("Our worst frame, zooming in on that battle", ms(battle["worst_closer_frame_ms"]));
  row(fmt::format("Our worst frame, selecting {} units and ordering {}", order["selected"].dump(),
                  order["ordered"].dump()),
      ms(order["worst_frame_ms"]), fmt::format("under {:.1f} ms", frame_ms));
  row("A skirmish on " + skirmish["driver"].get<std::string>(),
      fmt::format("{:.0f} frames a second", skirmish["frames_per_second"].get<double>()), "30");
  row("Its processor time a frame, all threads", ms(skirmish["process_cpu_ms_per_frame"]));
}

}  // namespace

ExitStatus bench_render(const RenderOptions& options, const GlobalOptions& global) {
  Json report;
  {
    Progress progress("Drawing", 3);
    report["battle"] = watch_battle(options.units);
    report["sdl"] = submit_through_sdl(report["battle"]["units_in_view"]);
    progress.show(1);
    report["order"] = order_army(options.units);
    progress.show(2);
    report["skirmish"] = play_skirmish();
  }
  report["draw_calls"] = std::max(report["battle"]["draw_calls"], report["skirmish"]["draw_calls"]);
  report["share_of_sdl"] = report["battle"]["cpu_ms_per_frame"].get<double>() / report["sdl"]["cpu_ms"].get<double>();
  print_render_report(report);
  if (global.json) print_json(report);
  return ExitStatus::success;
}

}  // namespace muster::app
