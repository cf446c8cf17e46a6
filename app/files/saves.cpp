#include "app/files/saves.hpp"

#include <fmt/core.h>

#include "app/desync/report.hpp"
#include "net/protocol/plain_text.hpp"
#include "sim/data/error.hpp"
#include "sim/record/checksum.hpp"
#include "sim/record/playback.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::app {
namespace {

/// The file may be a stranger's.
void make_text_plain(sim::Replay& replay) {
  const auto make_plain = [](std::string& text) {
    constexpr std::size_t longest_text = 255;
    text = net::plain_text(text, longest_text);
  };
  const auto setup = std::make_shared<sim::Setup>(*replay.setup);
  for (sim::SeatSetup& seat : setup->seats) make_plain(seat.name);
  replay.setup = setup;
  for (sim::ControlEvent& event : replay.events) {
    make_plain(event.name);
    make_plain(event.text);
  }
}

void require_tick(const sim::Replay& replay, sim::Tick tick) {
  if (replay.last_tick_up_to(tick) == tick) return;
  if (replay.first_tick() == replay.last_tick())
    throw sim::DataError(fmt::format("it holds only tick {}, not {}", replay.first_tick(), tick));
  if (tick < replay.first_tick() || tick > replay.last_tick())
    throw sim::DataError(fmt::format("it holds ticks {} to {}, not {}", replay.first_tick(), replay.last_tick(), tick));
  throw sim::DataError(fmt::format("it lacks tick {}, since its player was out of the match then", tick));
}

sim::Replay read_replay_or_report(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, replay_size_limit);
  if (!is_report(bytes)) return sim::read_replay(as_bytes(bytes), file.string());
  const std::vector<sim::u8> replay = read_report(bytes, file.string()).replay;
  if (replay.empty()) throw sim::DataError(fmt::format("{}: the report holds no replay", file.string()));
  return sim::read_replay(replay, file.string());
}

}  // namespace

sim::Replay load_replay(const std::filesystem::path& file) {
  sim::Replay replay = read_replay_or_report(file);
  make_text_plain(replay);
  return replay;
}

SavedMatch load_match(const std::filesystem::path& file, std::optional<sim::Tick> tick) {
  const sim::Replay replay = load_replay(file);
  const sim::Tick wanted = tick.value_or(replay.last_tick());
  try {
    require_tick(replay, wanted);
    sim::SerialExecutor executor;
    // Tick 0 of a live match is always what its setup makes.
    if (wanted == 0) return {replay.setup, sim::Simulation(replay.setup).world(), replay.seat};
    sim::Playback playback(replay, executor, wanted);
    playback.seek(wanted);
    return {replay.setup, playback.world(), replay.seat, !replay.is_exact() && !playback.restored()};
  } catch (const sim::DataError& error) {
    throw sim::DataError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

void save_match(const std::filesystem::path& file, const sim::World& world, std::optional<sim::Seat> seat) {
  const sim::Keyframe moment{world.tick(), sim::checksum(world), sim::save_snapshot(world)};
  write_file_atomically(file, as_text(sim::write_save(*world.setup, seat, moment)));
}

}  // namespace muster::app
