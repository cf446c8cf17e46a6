#include "app/cli/desync_commands.hpp"

#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/desync/comparison.hpp"
#include "app/files/saves.hpp"
#include "app/match/opening.hpp"
#include "app/match/thread_executor.hpp"
#include "sim/bot/bot_players.hpp"
#include "sim/data/number_text.hpp"
#include "sim/record/snapshot.hpp"
#include "sim/record/twin_run.hpp"

namespace muster::app {
namespace {

using Cause = sim::SyncFault::Cause;

Json number_or_text(const std::string& text) {
  const std::optional<sim::i64> number = sim::parse_number<sim::i64>(text);
  return number ? Json(*number) : Json(text);
}

void add_first_difference(Json& json, std::span<const sim::Difference> differences) {
  for (const char* key : {"entity", "field", "row", "a", "b"}) json[key] = nullptr;
  if (differences.empty()) return;
  const sim::Difference& first = differences.front();
  if (first.entity) json["entity"] = first.entity.raw;
  json["field"] = first.name();
  json["row"] = first.row;
  json["a"] = number_or_text(first.a);
  json["b"] = number_or_text(first.b);
}

std::string list_of(std::span<const sim::Difference> differences) {
  std::string text;
  for (const sim::Difference& difference : differences) text += fmt::format("  {}\n", difference.text());
  return text;
}

struct CauseWords {
  std::string_view name;
  /// Takes `SyncFault::where`.
  std::string_view sentence;
};

CauseWords words_for(Cause cause) {
  switch (cause) {
    case Cause::snapshot: return {"snapshot", "the state did not survive a snapshot: {}"};
    case Cause::stale_cache: return {"stale_cache", "the cache '{}' is stale: a rebuilt one differs from it"};
    case Cause::hidden_state:
      return {"hidden_state", "the twin differed after the phase '{}', which uses something that snapshots leave out"};
    case Cause::chunk_order: break;
  }
  return {"chunk_order", "the twin differed after the phase '{}', which depends on the order of its chunks"};
}

ExitStatus report_synctest(const sim::TwinRun& run, bool json) {
  const std::optional<sim::SyncFault>& fault = run.fault();
  Json report{
      {"ticks", run.world().tick()}, {"ok", !fault}, {"cause", nullptr}, {"phase", nullptr}, {"cache", nullptr}};
  if (fault) {
    const CauseWords words = words_for(fault->cause);
    fmt::print(stderr, "muster: at tick {} {}\n{}", fault->tick,
               fmt::format(fmt::runtime(words.sentence), fault->where), list_of(fault->differences));
    report["cause"] = words.name;
    if (fault->cause != Cause::snapshot) report[fault->cause == Cause::stale_cache ? "cache" : "phase"] = fault->where;
    add_first_difference(report, fault->differences);
  } else if (!json) {
    fmt::print("Up to tick {}, every twin matched after every phase, and every cache matched a rebuilt one.\n",
               run.world().tick());
  }
  if (json) print_json(report);
  return fault ? ExitStatus::check_failed : ExitStatus::success;
}

/// Bots take every seat.
ExitStatus synctest_bots(sim::Simulation start, const SynctestOptions& options, sim::Executor& executor, bool json) {
  constexpr sim::Tick default_length = 5 * 60 * sim::ticks_per_second;
  sim::Setup seats = *start.world().setup;
  for (sim::SeatSetup& seat : seats.seats) seat.bot = seat.bot.value_or(sim::BotLevel::normal);
  sim::BotPlayers bots(seats);
  const sim::Tick last = options.ticks.value_or(start.world().tick() + default_length);
  sim::TwinRun run(std::move(start), executor, options.every);
  for (Progress progress("Tick", last); !run.fault() && run.world().tick() < last && !run.world().over();) {
    run.step(bots.commands_for(run.world()));
    progress.show(run.world().tick());
  }
  return report_synctest(run, json);
}

sim::Simulation restored_from(const sim::Replay& replay, const sim::Keyframe& keyframe) {
  if (keyframe.tick == 0) return sim::Simulation(replay.setup);
  return {replay.setup, sim::load_snapshot(keyframe.snapshot)};
}

// The original is restored only where ticks are missing, since a stale cache may take all of a match to build up.
ExitStatus synctest_replay(const sim::Replay& replay, const SynctestOptions& options, sim::Executor& executor,
                           bool json) {
  const sim::Tick last = std::min(replay.last_tick(), options.ticks.value_or(replay.last_tick()));
  std::optional<sim::TwinRun> run;
  for (Progress progress("Tick", last); const sim::Keyframe& keyframe : replay.keyframes) {
    if (run && (run->fault() || keyframe.tick <= run->world().tick() || keyframe.tick > last)) continue;
    run.emplace(restored_from(replay, keyframe), executor, options.every);
    while (!run->fault() && run->world().tick() < last) {
      const sim::RecordedTurn* const turn = replay.turn_to(run->world().tick() + 1);
      if (turn == nullptr) break;
      run->step(replay.commands_of(*turn));
      progress.show(run->world().tick());
    }
  }
  return report_synctest(*run, json);
}

Comparison compare_with_progress(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::optional<Progress> progress;
  return compare_files(a, b, [&](sim::Tick tick, sim::Tick goal) {
    if (!progress) progress.emplace("Tick", goal);
    progress->show(tick);
    if (tick == goal) progress.reset();
  });
}

}  // namespace

ExitStatus run_synctest(const SynctestOptions& options, const GlobalOptions& global) {
  const std::unique_ptr<sim::Executor> executor = make_executor(options.threads);
  if (options.replay) {
    const sim::Replay replay = load_replay(*options.replay);
    if (!replay.turns.empty()) return synctest_replay(replay, options, *executor, global.json);
    return synctest_bots(restored_from(replay, replay.keyframes.back()), options, *executor, global.json);
  }
  if (!options.setup.load.empty()) {
    SavedMatch saved = load_match(options.setup.load, options.setup.at);
    return synctest_bots({saved.setup, std::move(saved.state)}, options, *executor, global.json);
  }
  const auto setup = std::make_shared<const sim::Setup>(make_opening(options.setup).plan);
  return synctest_bots(sim::Simulation(setup), options, *executor, global.json);
}

ExitStatus run_diff(const DiffOptions& options, const GlobalOptions& global) {
  const Comparison result = options.b ? compare_with_progress(options.a, *options.b) : compare_within_report(options.a);
  if (global.json) {
    Json report{{"tick", or_null(result.tick)}};
    add_first_difference(report, result.differences);
    if (result.tick) report["shown_at"] = result.shown_at;
    print_json(report);
  } else if (!result.tick) {
    fmt::print("They agree at every tick that both have.\n");
  } else if (result.differences.empty()) {
    fmt::print("They first differ at tick {}, but not both can give a state that shows how.\n", *result.tick);
  } else {
    fmt::print("They first differ at tick {}{}:\n{}", *result.tick,
               result.shown_at == result.tick
                   ? ""
                   : fmt::format(". The first states to compare are of tick {}", result.shown_at),
               list_of(result.differences));
  }
  return result.tick ? ExitStatus::check_failed : ExitStatus::success;
}

}  // namespace muster::app
