#include "app/cli/run_match.hpp"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <future>
#include <set>
#include <thread>
#include <utility>

#include "app/bench/restless_orders.hpp"
#include "app/cli/list_command.hpp"
#include "app/cli/match_summary.hpp"
#include "app/cli/progress.hpp"
#include "app/match/keys.hpp"
#include "app/match/match.hpp"
#include "app/match/narration.hpp"
#include "app/scenes/window.hpp"
#include "app/settings/settings_file.hpp"
#include "net/transport/discovery.hpp"

namespace muster::app {
namespace {

std::atomic<bool> interrupted = false;

/// A first Ctrl-C leaves the match in good order, and a second ends the program.
void note_interruption(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

void advise_on_broadcast(const RoomView& room, const PeerOptions& options) {
  std::vector<std::string> addresses;
  for (const net::Address& address : net::own_addresses(options.network_interface, *room.own_port)) {
    addresses.push_back(net::to_string(address));
  }
  fmt::print(stderr, "Broadcasts are blocked here, so others must type this address: {}\n",
             fmt::join(addresses, " or "));
}

/// Does on the terminal what the window would: tells what happens and whom the match waits for, and lets the user
/// leave. Returns the failures to write a file that it has told of.
std::set<std::string> attend_on_terminal(Match& match, const PeerOptions& options) {
  constexpr std::chrono::milliseconds poll_interval{50};
  std::signal(SIGINT, note_interruption);
  std::signal(SIGTERM, note_interruption);
  const std::future<Summary> end = std::async(std::launch::async, [&] { return match.finish(); });
  std::optional<Progress> progress;
  const auto tell = [&](const std::string& sentence) {
    if (sentence.empty()) return;
    progress.reset();
    fmt::print(stderr, "{}\n", sentence);
  };
  if (const RoomView room = match.room()->view(); room.port && room.place.empty()) {
    tell(fmt::format("The room is open on UDP port {}.", *room.port));
  }
  std::set<std::string> failures;
  std::string last_message;
  sim::u64 last_line = 0;
  for (bool ended = false, advised = false; !ended;) {
    ended = end.wait_for(poll_interval) == std::future_status::ready;
    if (interrupted) match.leave();
    for (const Line& line : match.room()->lines_after(last_line)) {
      last_line = line.serial;
      tell(narration::line(line));
      const auto* notice = std::get_if<RoomNotice>(&line.content);
      if (notice != nullptr && notice->kind == NoticeKind::recording_failed) failures.insert(notice->detail);
    }
    if (const RoomView room = match.room()->view(); room.broadcast_blocked && !std::exchange(advised, true)) {
      advise_on_broadcast(room, options);
    }
    const Status status = match.status();
    if (status.stage == Stage::running && options.ticks) {
      if (!progress) progress.emplace("Tick", *options.ticks);
      const std::vector<TickChecksum> checksums = match.diagnostics().checksums;
      if (!checksums.empty()) progress->show(checksums.back().tick);
    } else if (status.stage != Stage::ended && status.message != last_message) {
      tell(status.message);
    }
    last_message = status.message;
  }
  return failures;
}

void give_restless_orders(const std::stop_token& stop, Match& match, sim::u32 orders_a_second) {
  std::optional<RestlessOrders> orders;
  while (!stop.stop_requested()) {
    const RoomView room = match.room()->view();
    const std::optional<sim::Seat> seat = room.local() != nullptr ? room.local()->seat : std::nullopt;
    if (room.phase == RoomPhase::playing && seat) {
      if (!orders) orders.emplace(orders_a_second, *seat);
      match.issue(orders->order(*room.setup, *seat));
    } else {
      orders.reset();
    }
    std::this_thread::sleep_for(orders ? orders->pause() : std::chrono::milliseconds(50));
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

/// For a bare `muster join`. A room that this player dropped out of is asked directly, which is quicker than a survey.
std::vector<net::Address> find_room(const GlobalOptions& global) {
  constexpr int looks = 20;
  constexpr std::chrono::milliseconds look_interval{25};
  const std::optional<net::Recollection> last = room_to_rejoin(global.data_dir);
  if (!last) return find_the_match(global, 0).addresses;
  net::Browser browser(global.interface_name);
  browser.ask(last->addresses);
  for (int look = 0; look < looks; ++look) {
    for (const net::Listing& listing : browser.look()) {
      if (listing.advert.room == last->room) return listing.addresses;
    }
    std::this_thread::sleep_for(look_interval);
  }
  return find_the_match(global, last->room).addresses;
}

std::unique_ptr<Match> start_or_explain(Role role, const PeerOptions& options, const GlobalOptions& global) {
  try {
    if (auto* join = std::get_if<Join>(&role); join != nullptr && join->address.empty())
      join->seen_at = find_room(global);
    return start_match(role, options);
  } catch (const net::NetworkError& error) {
    throw CommandError(ExitStatus::network_failure, error.what());
  }
}

}  // namespace

ExitStatus run_match(Role role, PeerOptions options, const MatchExtras& extras, const GlobalOptions& global) {
  const std::filesystem::path& screenshot = extras.screenshot;
  options = with_global_options(std::move(options), global);
  if (options.name.empty() && !options.headless)
    options.name = load_settings(settings_path(options.data_dir)).settings.player_name;
  if (const auto* host = std::get_if<Host>(&role); host != nullptr && host->serve) options.headless = true;
  const std::unique_ptr<Match> match = start_or_explain(std::move(role), options, global);
  std::jthread restless;
  if (extras.simulated_orders > 0)
    restless = std::jthread(give_restless_orders, std::ref(*match), extras.simulated_orders);
  const std::set<std::string> told = options.headless ? attend_on_terminal(*match, options) : std::set<std::string>{};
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
  if (summary.recording_failure && !told.contains(*summary.recording_failure))
    fmt::print(stderr, "muster: {}\n", *summary.recording_failure);
  print_summary(summary, global.json);
  if (status != ExitStatus::success) throw CommandError(status, summary.message);
  return status;
}

ExitStatus run_main_menu(const GlobalOptions& global) {
  run_menu(with_global_options({}, global), {});
  return ExitStatus::success;
}

}  // namespace muster::app
