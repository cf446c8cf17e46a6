#include "app/cli/verify_command.hpp"

#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/files/recorder.hpp"
#include "app/files/saves.hpp"
#include "app/match/thread_executor.hpp"
#include "sim/data/error.hpp"
#include "sim/record/verifier.hpp"

namespace muster::app {
namespace {

void print_verdict(const sim::Verifier& verifier, const sim::Replay& replay, bool json) {
  const std::optional<sim::Mismatch>& mismatch = verifier.mismatch();
  const sim::Tick ticks = verifier.world().tick();
  if (json) {
    print_json({{"ticks", ticks},
                {"checksum", checksum_text(verifier.checksum())},
                {"ok", !mismatch && !replay.damaged},
                {"first_mismatch", mismatch ? Json(ticks) : Json()},
                {"unread_bytes", replay.unread_bytes}});
  } else if (!mismatch) {
    fmt::print("Every tick up to {} matches the recording; the last checksum is {}.\n", ticks,
               checksum_text(verifier.checksum()));
  }
  if (!mismatch) return;
  fmt::print(stderr, "muster: tick {} differs: its checksum is {}, but {} {}\n", ticks,
             checksum_text(verifier.checksum()), mismatch->in_keyframe ? "its keyframe has" : "the replay recorded",
             checksum_text(mismatch->recorded));
}

ExitStatus verify(const sim::Replay& replay, const VerifyOptions& options, bool json) {
  const std::unique_ptr<sim::Executor> executor = make_executor(options.threads);
  sim::Verifier verifier(replay, *executor);
  Recorder recorder({.checksums = options.checksums}, verifier.world(), verifier.checksum());
  for (Progress progress("Tick", replay.last_tick()); verifier.step(); progress.show(verifier.world().tick())) {
    recorder.add({}, verifier.world(), verifier.checksum());
    recorder.confirm(verifier.world().tick());
  }
  finish_or_throw(recorder);
  print_verdict(verifier, replay, json);
  if (verifier.mismatch()) return ExitStatus::check_failed;
  return replay.damaged ? ExitStatus::bad_input : ExitStatus::success;
}

}  // namespace

ExitStatus verify_replay(const VerifyOptions& options, const GlobalOptions& global) {
  const std::string source = options.replay.string();
  const sim::Replay replay = load_replay(options.replay);
  if (replay.unread_bytes != 0) {
    fmt::print(stderr, "muster: {}: {} after tick {}; its last {} bytes are left out\n", source,
               replay.damaged ? "damaged" : "cut short", replay.last_tick(), replay.unread_bytes);
  }
  try {
    return verify(replay, options, global.json);
  } catch (const sim::DataError& error) {
    throw sim::DataError(fmt::format("cannot verify {}: {}", source, error.what()));
  }
}

}  // namespace muster::app
