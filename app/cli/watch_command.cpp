#include "app/cli/watch_command.hpp"

#include <thread>

#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/files/recorder.hpp"
#include "app/scenes/window.hpp"

namespace muster::app {
namespace {

/// Shows the progress on the terminal until the player has ended, or else `done`.
void await_player(ReplayPlayer& player, const auto& done) {
  std::optional<Progress> progress;
  for (; player.status().stage != Stage::ended && !done(); std::this_thread::sleep_for(std::chrono::milliseconds{10})) {
    if (!progress && player.reel()) progress.emplace("Tick", player.reel()->replay.last_tick());
    if (progress) progress->show(player.transport().tick);
  }
}

void print_caveats(const sim::Replay& replay, const std::filesystem::path& file) {
  if (replay.is_exact()) return;
  fmt::print(stderr,
             "muster: {}: it was recorded by simulation version {}, and this Muster has version {}, so it is "
             "approximate between its keyframes\n",
             file.string(), replay.recorded_by, sim::simulation_version);
}

}  // namespace

ExitStatus watch_replay(const WatchArguments& arguments, const GlobalOptions& global) {
  WatchOptions options = arguments.watch;
  if (arguments.headless) {
    options.ticks = options.ticks.value_or(std::numeric_limits<sim::Tick>::max());
    options.speed = unlimited_speed;
    options.paused = false;
  }
  const auto player = std::make_shared<ReplayPlayer>(options);
  await_player(*player, [&] { return !arguments.headless && player->frame().world; });
  if (player->frame().world) {
    print_caveats(player->reel()->replay, options.replay);
    if (!arguments.headless || !arguments.screenshot.empty()) {
      run_viewer(player, {.data_dir = global.data_dir, .network_interface = global.interface_name},
                 {.screenshot = arguments.screenshot, .hidden = arguments.headless});
    }
  }
  player->leave();

  const Summary summary = player->finish();
  if (!summary.checksum) throw CommandError(ExitStatus::bad_input, summary.message);
  const std::optional<sim::Tick> mismatch = player->transport().mismatch;
  if (global.json) {
    print_json({{"ticks", summary.ticks},
                {"checksum", checksum_text(*summary.checksum)},
                {"approximate", !player->reel()->replay.is_exact()},
                {"first_mismatch", or_null(mismatch)}});
  }
  if (mismatch)
    throw CommandError(ExitStatus::check_failed, fmt::format("tick {} differs from the recording", *mismatch));
  return ExitStatus::success;
}

}  // namespace muster::app
