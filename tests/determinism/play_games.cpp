// Plays recorded games, and prints a line with the last checksum of each, or the first tick that differs.

#include <fmt/core.h>

#include "sim/record/verifier.hpp"
#include "tests/determinism/whole_file.hpp"

namespace muster::sim {
namespace {

struct Outcome {
  bool matches = false;
  std::string text;
};

Outcome play(const std::string& path) {
  const std::string file = whole_file(path);
  const Replay replay = read_replay({reinterpret_cast<const u8*>(file.data()), file.size()}, path);
  SerialExecutor executor;
  Verifier verifier(replay, executor);
  while (verifier.step()) {
  }
  if (verifier.mismatch()) return {false, fmt::format("tick {}!", verifier.world().tick())};
  // As a peer does that joins from another platform.
  Playback joiner(replay, executor, replay.last_tick());
  joiner.seek(replay.last_tick());
  if (checksum(joiner.world()) != verifier.checksum()) return {false, "snapshot!"};
  return {true, fmt::format("{:016x}", verifier.checksum())};
}

}  // namespace
}  // namespace muster::sim

int main(int count, char** arguments) try {
  bool all_match = true;
  for (const char* path : std::span{arguments, static_cast<std::size_t>(count)}.subspan(1)) {
    const auto [matches, text] = muster::sim::play(path);
    fmt::print(" {:<16} |", text);
    all_match = all_match && matches;
  }
  return all_match ? 0 : 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
