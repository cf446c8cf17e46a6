#include "app/cli/match_summary.hpp"

#include <cmath>

#include "app/cli/json.hpp"
#include "app/files/recorder.hpp"

namespace muster::app {
namespace {

Json latency_json(const std::optional<Latency>& latency) {
  if (!latency) return {{"median", nullptr}, {"p99", nullptr}};
  return {{"median", latency->median_ms}, {"p99", latency->p99_ms}};
}

Json summary_json(const Summary& summary) {
  Json json{{"ticks", summary.ticks},
            {"checksum", summary.checksum ? Json(checksum_text(*summary.checksum)) : Json()},
            {"seat", or_null(summary.seat)},
            {"commands", summary.commands},
            {"units", summary.units},
            {"winner", or_null(summary.winner)},
            {"stalled_ms", std::llround(summary.stalled_ms)},
            {"longest_stall_ms", std::llround(summary.longest_stall_ms)},
            {"bytes_sent", summary.bytes_sent},
            {"order_latency_ms", latency_json(summary.order_latency)},
            {"shown_latency_ms", latency_json(summary.shown_latency)},
            {"left", Json::array()},
            {"desyncs", Json::array()}};
  for (const Departure& left : summary.left) json["left"].push_back({{"seat", left.seat}, {"tick", left.tick}});
  for (const Desync& desync : summary.desyncs) {
    json["desyncs"].push_back({{"tick", desync.tick},
                               {"entity", desync.entity ? Json(desync.entity.raw) : Json()},
                               {"field", desync.field},
                               {"seats", desync.seats},
                               {"healed", desync.healed},
                               {"report", desync.report.string()}});
  }
  if (const auto& change = summary.corrupted) {
    json["corrupted"] = {{"tick", change->tick}, {"entity", change->entity.raw}, {"field", "health"}};
  }
  if (const PredictionTally& tally = summary.prediction; tally.frames > 0) {
    json["prediction"] = {
        {"frames", tally.frames},     {"mean_depth", tally.mean_depth()}, {"steps", tally.steps},
        {"rebuilds", tally.rebuilds}, {"corrections", tally.corrections}, {"long_corrections", tally.long_corrections}};
  }
  if (!summary.replay.empty()) json["replay"] = summary.replay.string();
  return json;
}

}  // namespace

void print_summary(const Summary& summary, bool json, std::optional<double> worst_tick_ms) {
  if (json) {
    Json report = summary_json(summary);
    if (worst_tick_ms) report["worst_tick_ms"] = *worst_tick_ms;
    print_json(report);
  } else if (summary.checksum) {
    fmt::print("Tick {}: {} units alive, {} commands run, checksum {}.\n", summary.ticks, summary.units,
               summary.commands, checksum_text(*summary.checksum));
    if (!summary.replay.empty()) fmt::print("Replay: {}\n", summary.replay.string());
  }
}

}  // namespace muster::app
