#include "app/match/game.hpp"

#include "app/desync/members.hpp"
#include "app/desync/report.hpp"
#include "app/files/data_folder.hpp"
#include "app/files/files.hpp"
#include "app/files/saves.hpp"
#include "app/match/thread_executor.hpp"
#include "sim/data/error.hpp"
#include "sim/record/codec.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::app {
namespace {

std::optional<std::filesystem::path> unless_empty(const std::filesystem::path& path) {
  return path.empty() ? std::nullopt : std::optional(path);
}

}  // namespace

struct Game::Saved {
  explicit Saved(std::span<const sim::u8> bytes) { sim::Unpacker{bytes}(recap, docket); }

  sim::Simulation base(std::shared_ptr<const sim::Setup> setup) const {
    return {std::move(setup), sim::load_snapshot(recap.snapshot)};
  }

  Recap recap;
  Docket docket;
};

Game::Game(sim::Simulation start, const Place& place, const PeerOptions& options)
    : options_(options),
      executor_(make_executor(options.threads)),
      journal_(std::move(start), *executor_, {.flaw = options.flaw}),
      healer_(journal_, *this, place.self),
      recorder_({unless_empty(options.record), unless_empty(options.checksums), unless_empty(options.data_dir),
                 place.seat, place.round},
                world(), checksum()) {}

Game::Game(std::shared_ptr<const sim::Setup> setup, std::optional<sim::State> loaded, const Place& place,
           const PeerOptions& options)
    : Game(loaded ? sim::Simulation(std::move(setup), std::move(*loaded)) : sim::Simulation(std::move(setup)), place,
           options) {
  corrupt_if_due();
}

Game::Game(std::shared_ptr<const sim::Setup> setup, std::span<const sim::u8> saved, const Place& place,
           const PeerOptions& options)
    : Game(std::move(setup), Saved(saved), place, options) {}

Game::Game(std::shared_ptr<const sim::Setup> setup, Saved saved, const Place& place, const PeerOptions& options)
    : Game(saved.base(std::move(setup)), place, options) {
  catch_up(std::move(saved), place.self);
}

void Game::reenter(std::span<const sim::u8> saved, net::PeerId self) {
  Saved unpacked(saved);
  journal_.restart(unpacked.base(world().setup));
  answer_.messages.clear();
  recorder_.discard_unconfirmed();
  recorder_.leap(world(), checksum());
  catch_up(std::move(unpacked), self);
}

net::Bytes Game::save() const {
  net::Bytes bytes;
  sim::Packer{bytes}(journal_.recap(), healer_.docket());
  return bytes;
}

void Game::step(std::span<const sim::SeatCommand> commands) {
  timer_.begin_tick();
  journal_.step(commands, &timer_);
  corrupt_if_due();
  recorder_.add(commands, world(), checksum());
  // With no peer to heal it, the replay is the only witness, and `muster diff` needs the state.
  if (std::exchange(keep_state_, false)) recorder_.keep_keyframe(world());
  timer_.phase_ended("replay");
}

Game::Answer Game::answer(net::Tick step) {
  answer_.checksum = healer_.pledge(step);
  answer_.expelled = healer_.expelled();
  answer_.astray = astray();
  return std::exchange(answer_, {});
}

void Game::summarise(Summary& summary) {
  recorder_.finish();
  const Tally last = recorded_.value_or(journal_.base());
  summary.ticks = last.tick;
  summary.checksum = last.checksum;
  summary.commands = last.commands;
  summary.units = last.units;
  summary.winner = last.winner;
  for (const auto& detail : desyncs_) summary.desyncs.push_back(detail->desync);
  summary.corrupted = corrupted_;
  summary.replay = recorder_.replay_path();
  summary.recording_failure = recorder_.failure();
  if (!summary.recording_failure) summary.recording_failure = report_failure_;
}

void Game::catch_up(Saved saved, net::PeerId self) {
  journal_.count_from(saved.recap.base.commands);
  for (const std::vector<sim::u8>& turn : saved.recap.turns) {
    const std::vector<sim::SeatCommand> commands = sim::unpack_commands(turn);
    journal_.step(commands);
    recorder_.add(commands, world(), checksum());
  }
  healer_.resume(std::move(saved.docket), self);
  for (sim::Tick tick = journal_.base().tick; tick < healer_.docket().first; ++tick)
    take_confirmed(journal_.tally(tick));
}

bool Game::is_last(const Tally& tally) const { return tally.over || (options_.ticks && tally.tick >= *options_.ticks); }

void Game::corrupt_if_due() {
  const sim::Tick tick = journal_.last().tick;
  const bool injected = std::exchange(injecting_, false);
  if (!injected && (options_.corrupt_at != tick || tick > options_.ticks.value_or(tick))) return;
  const sim::EntityId entity = journal_.corrupt();
  if (!entity) return;
  keep_state_ = true;
  corrupted_ = {tick, entity};
  if (injected) healer_.raise_alarm();
}

std::filesystem::path Game::write_report(const Settlement& settlement) {
  if (options_.data_dir.empty()) return {};
  std::filesystem::path path = new_report_path(options_.data_dir, world().map().name);
  try {
    recorder_.flush();
    // Reading a pipe back would never end.
    std::error_code missing;
    const std::string replay =
        is_regular_file(recorder_.replay_path(), missing) ? read_file(recorder_.replay_path(), replay_size_limit) : "";
    write_file_atomically(path, pack_report(settlement, *world().setup, as_bytes(replay)));
  } catch (const sim::DataError& error) {
    report_failure_ = error.what();
    return {};
  }
  return path;
}

void Game::take_confirmed(const Tally& tally) {
  if (finished() || healer_.astray() || (recorded_ && tally.tick <= recorded_->tick)) return;
  recorded_ = tally;
  recorder_.confirm(tally.tick);
}

void Game::take_line(const std::vector<Tally>& line) {
  std::vector<sim::u64> earlier;
  for (const Tally& tally : std::span{line}.first(line.size() - 1)) earlier.push_back(tally.checksum);
  recorder_.leap(world(), checksum(), earlier);
}

void Game::take_settlement(Settlement settlement) {
  if (settlement.findings.empty()) return;
  for (const Finding& finding : settlement.findings) {
    const std::vector<sim::Seat>& seats = finding.desync.seats;
    recorder_.note({.kind = sim::ControlKind::healed,
                    .seat = seats.empty() ? std::nullopt : std::optional{seats.front()},
                    .text = describe(finding.desync, *world().setup)});
  }
  const std::filesystem::path report = write_report(settlement);
  for (Finding& finding : settlement.findings) {
    finding.desync.report = report;
    desyncs_.push_back(std::make_shared<const DesyncDetail>(finding.detail()));
    answer_.desyncs.push_back(finding.desync);
  }
}

}  // namespace muster::app
