#include "app/cli/soak_command.hpp"

#include <atomic>
#include <cstdio>
#include <future>
#include <mutex>
#include <set>

#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "sim/data/number_text.hpp"

namespace muster::app {
namespace {

constexpr std::uint64_t max_soak_runs = 100'000'000;

struct SoakTotals {
  std::uint64_t runs = 0;
  std::uint64_t ticks = 0;
  std::uint64_t agreements = 0;
  std::uint64_t extinct = 0;
  std::uint64_t desyncs = 0;
  std::uint64_t predicted_frames = 0;
  std::set<std::uint64_t> failed_seeds;
};

BotSoakResult soak_seed(std::uint64_t seed, const SoakOptions& options) try {
  return options.game == SoakGame::bots ? soak_bots(seed, options.predicting)
                                        : BotSoakResult{net::soak(seed, options.flaw)};
} catch (const std::exception& error) {
  BotSoakResult result;
  result.fault = error.what();
  return result;
}

SoakTotals soak_all(const SoakOptions& options) {
  const std::uint64_t count = options.seeds.last - options.seeds.first + 1;
  SoakTotals totals;
  std::optional<Progress> progress(std::in_place, "Seed", count);
  std::mutex mutex;
  std::atomic<std::uint64_t> next = 0;
  const auto work = [&] {
    for (std::uint64_t index = next++; index < count; index = next++) {
      const std::uint64_t seed = options.seeds.first + index;
      const BotSoakResult result = soak_seed(seed, options);
      const std::scoped_lock lock(mutex);
      totals.ticks += result.ticks;
      totals.agreements += result.epochs;
      totals.desyncs += result.desyncs;
      totals.predicted_frames += result.predicted_frames;
      totals.extinct += result.extinct ? 1 : 0;
      if (result.fault) {
        totals.failed_seeds.insert(seed);
        progress.emplace("Seed", count);
        fmt::print("Seed {}, with {} peers: {}. To repeat it: muster soak --seeds {}..{}{}\n", seed, result.peers,
                   *result.fault, seed, seed, options.arguments);
        std::fflush(stdout);
      }
      progress->show(++totals.runs);
    }
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < options.threads) helpers.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& helper : helpers) helper.get();
  return totals;
}

}  // namespace

SeedRange parse_seeds(std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto first = sim::parse_number<std::uint64_t>(text.substr(0, dots));
  const auto last = dots == std::string_view::npos ? first : sim::parse_number<std::uint64_t>(text.substr(dots + 2));
  if (!first || !last || *first > *last) {
    throw std::invalid_argument(fmt::format("--seeds: '{}' is not a range such as 1..100, lowest first", text));
  }
  if (*last - *first >= max_soak_runs) {
    throw std::invalid_argument(fmt::format("--seeds: one soak takes at most {} seeds", max_soak_runs));
  }
  return {*first, *last};
}

ExitStatus run_soak(const SoakOptions& options, const GlobalOptions& global) {
  if (options.game == SoakGame::bots && options.flaw != net::Flaw::none)
    throw std::invalid_argument("--break works only with --game tiny");
  const SoakTotals totals = soak_all(options);
  if (options.game == SoakGame::bots) {
    fmt::print("{} runs, {} ticks and {} desyncs; {} failed.\n", totals.runs, totals.ticks, totals.desyncs,
               totals.failed_seeds.size());
  } else {
    fmt::print("{} runs, {} ticks and {} agreements; {} died out, and {} failed.\n", totals.runs, totals.ticks,
               totals.agreements, totals.extinct, totals.failed_seeds.size());
  }
  if (global.json) {
    print_json({{"runs", totals.runs},
                {"ticks", totals.ticks},
                {"failed_seeds", totals.failed_seeds},
                {"agreements", totals.agreements},
                {"extinct", totals.extinct},
                {"desyncs", totals.desyncs},
                {"predicted_frames", totals.predicted_frames}});
  }
  return totals.failed_seeds.empty() ? ExitStatus::success : ExitStatus::check_failed;
}

}  // namespace muster::app
