#include "app/cli/run_match.hpp"

#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <future>

#include "app/cli/match_summary.hpp"
#include "app/cli/progress.hpp"
#include "app/match/match.hpp"
#include "app/scenes/window.hpp"
#include "net/transport/udp_socket.hpp"

namespace muster::app {
namespace {

std::atomic<bool> interrupted = false;

/// A first Ctrl-C leaves the match in good order, and a second ends the program.
void note_interruption(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

/// Does on the terminal what the window would: tells whom the match waits for, and lets the user leave.
void attend_on_terminal(Match& match, std::optional<sim::Tick> last_tick) {
  constexpr std::chrono::milliseconds poll_interval{50};
  std::signal(SIGINT, note_interruption);
  std::signal(SIGTERM, note_interruption);
  const std::future<Summary> end = std::async(std::launch::async, [&] { return match.finish(); });
  std::optional<Progress> progress;
  std::string told;
  while (end.wait_for(poll_interval) == std::future_status::timeout) {
    if (interrupted) match.leave();
    const Status status = match.status();
    if (status.stage == Stage::running && last_tick) {
      if (!progress) progress.emplace("Tick", *last_tick);
      const std::vector<TickChecksum> checksums = match.diagnostics().checksums;
      if (!checksums.empty()) progress->show(checksums.back().tick);
    } else if (status.stage != Stage::ended && !status.message.empty() && status.message != told) {
      progress.reset();
      fmt::print(stderr, "{}\n", status.message);
    }
    told = status.message;
  }
}

ExitStatus exit_status_of(Ending ending) {
  switch (ending) {
    case Ending::desync: return ExitStatus::check_failed;
    case Ending::bad_data: return ExitStatus::bad_input;
    case Ending::network_failure: return ExitStatus::network_failure;
    case Ending::finished:
    case Ending::left: break;
  }
  return ExitStatus::success;
}

PeerOptions with_global_options(PeerOptions options, const GlobalOptions& global) {
  options.data_dir = global.data_dir;
  options.network_interface = global.interface_name;
  return options;
}

std::unique_ptr<Match> start_or_explain(const Role& role, const PeerOptions& options) {
  try {
    return start_match(role, options);
  } catch (const net::NetworkError& error) {
    throw CommandError(ExitStatus::network_failure, error.what());
  }
}

}  // namespace

ExitStatus run_match(const Role& role, PeerOptions options, const std::filesystem::path& screenshot,
                     const GlobalOptions& global) {
  options = with_global_options(std::move(options), global);
  const std::unique_ptr<Match> match = start_or_explain(role, options);
  if (options.headless) attend_on_terminal(*match, options.ticks);
  if (!options.headless || (!screenshot.empty() && match->frame().world)) {
    run_window(*match, options,
               {.screenshot = screenshot,
                .close_at_end = options.headless || options.ticks.has_value(),
                .hidden = options.headless});
  }
  match->leave();

  const Summary summary = match->finish();
  const ExitStatus status = exit_status_of(summary.ending);
  if (status == ExitStatus::success) fmt::print("{}\n", summary.message);
  if (summary.recording_failure) fmt::print(stderr, "muster: {}\n", *summary.recording_failure);
  print_summary(summary, global.json);
  if (status != ExitStatus::success) throw CommandError(status, summary.message);
  return summary.recording_failure ? ExitStatus::bad_input : status;
}

ExitStatus run_main_menu(const GlobalOptions& global) {
  run_menu(with_global_options({}, global), {});
  return ExitStatus::success;
}

}  // namespace muster::app
