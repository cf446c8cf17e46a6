#include "app/bench/editor_bench.hpp"

#include <algorithm>
#include <map>

#include "app/bench/clocks.hpp"
#include "app/bench/studio.hpp"
#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/editor/editor_scene.hpp"
#include "sim/data/map_generator.hpp"

namespace muster::app {
namespace {

constexpr sim::i32 frames_a_stroke = 20;
/// In points to a tile: the small map still fills the window.
constexpr float stroke_zoom = 12;

struct Spent {
  /// By the window's thread, from input to the renderer's last call.
  double window_ms = 0;
  /// By all threads, until the picture is finished. A software rasteriser's are among them.
  double process_ms = 0;
};

/// The real editor in an offscreen window, shown one frame at a time with scripted input.
class Easel {
 public:
  explicit Easel(sim::Map map) {
    auto set = std::make_unique<Set>(*this, std::move(map));
    editor_ = &set->editor;
    shell_.open(std::move(set));
    show();
    render::Camera& camera = context().camera;
    camera.zoom_by(stroke_zoom / camera.viewport().zoom, camera.viewport().size / 2.0F);
    camera.advance(100);
    context().bench.tools.symmetry = sim::Symmetry::quarter_turn;
    // Until the land in view is painted.
    for (sim::i32 frame = 0; frame < frames_a_stroke; ++frame) show();
  }

  editor::Context context() { return editor_->context(); }

  Spent show(std::vector<InputEvent> events = {}) {
    events_ = std::move(events);
    const double began = cpu_ms();
    shell_.show_frame();
    render::read_screen({1, 1});
    return {window_ms_, cpu_ms() - began};
  }

  /// Crosses the middle of the window, with the button down if it `paints`.
  Spent sweep(bool paints, float y) {
    Spent total;
    for (sim::i32 frame = 0; frame < frames_a_stroke; ++frame) {
      const Point at{400 + 22 * frame, y};
      std::vector<InputEvent> events{PointerMoved{at}};
      if (paints && frame == 0) events.emplace_back(ButtonPressed{MouseButton::left, at});
      if (paints && frame == frames_a_stroke - 1) events.emplace_back(ButtonReleased{MouseButton::left, at});
      const Spent spent = show(std::move(events));
      total = {total.window_ms + spent.window_ms, total.process_ms + spent.process_ms};
    }
    return total;
  }

  /// Returns the window's longest frame until the checks are up to date.
  double await_checks() {
    double longest = 0;
    while (context().report.revision != context().document.revision()) longest = std::max(longest, show().window_ms);
    return longest;
  }

 private:
  struct Set final : Scene {
    Set(Easel& owner, sim::Map map) : easel(&owner), editor(owner.shell_, {std::move(map)}) {}

    Next show(const FrameInput& /*input*/) override {
      const double began = thread_cpu_ms();
      editor.show({.events = std::exchange(easel->events_, {}), .seconds = 1.0F / 60});
      easel->window_ms_ = thread_cpu_ms() - began;
      return Next::stay;
    }

    Easel* easel;
    editor::EditorScene editor;
  };

  Shell shell_{Presence::offscreen, {}};
  editor::EditorScene* editor_ = nullptr;
  std::vector<InputEvent> events_;
  double window_ms_ = 0;
};

Json measure_strokes(sim::i32 size, sim::i32 strokes) {
  Easel easel{sim::generate_map({.size = size, .seats = 4, .style = sim::MapStyle::lakes})};
  easel.await_checks();
  std::map<std::string, std::vector<double>> samples;
  double longest_frame = 0;
  for (sim::i32 stroke = 0; stroke < strokes; ++stroke) {
    constexpr std::array kinds{sim::Terrain::cliff, sim::Terrain::water, sim::Terrain::forest};
    easel.context().bench.tools.terrain = kinds[stroke % kinds.size()];
    const auto y = static_cast<float>(160 + 70 * (stroke % 2));
    const Spent idle = easel.sweep(false, y);
    const Spent painting = easel.sweep(true, y);
    samples["window_ms"].push_back(painting.window_ms);
    samples["window_extra_ms"].push_back(painting.window_ms - idle.window_ms);
    samples["process_extra_ms"].push_back(painting.process_ms - idle.process_ms);
    samples["idle_frame_ms"].push_back(idle.window_ms / frames_a_stroke);
    longest_frame = std::max(longest_frame, easel.await_checks());
  }
  if (std::cmp_not_equal(easel.context().document.done(), strokes))
    throw CommandError(ExitStatus::check_failed, "a stroke changed nothing");

  Json report{{"checking_frame_ms", longest_frame}};
  for (auto& [name, values] : samples) {
    std::ranges::sort(values);
    report[name] = values[values.size() / 2];
  }
  const double began = thread_cpu_ms();
  sim::survey(easel.context().map(), easel.context().rules);
  report["check_ms"] = thread_cpu_ms() - began;
  return report;
}

}  // namespace

ExitStatus bench_editor(const EditorBenchOptions& options, const GlobalOptions& global) {
  Json report;
  {
    Progress progress("Painting", 2);
    report["small"] = measure_strokes(128, options.strokes);
    progress.show(1);
    report["large"] = measure_strokes(sim::max_map_side, options.strokes);
  }
  fmt::print("| Processor time | 128 × 128 | 1024 × 1024 | Ratio |\n|---|--:|--:|--:|\n");
  for (const auto& [key, measure] : {std::pair{"window_ms", "The window's thread, in the 20 frames of a stroke"},
                                     {"window_extra_ms", "Of that, more than when the pointer only passes"},
                                     {"process_extra_ms", "The same for all threads, with the rasteriser's"},
                                     {"check_ms", "A check, on its own thread"},
                                     {"checking_frame_ms", "The window's longest frame while checks run"},
                                     {"idle_frame_ms", "Its usual frame"}}) {
    const double small = report["small"][key];
    const double large = report["large"][key];
    report["ratios"][key] = large / small;
    fmt::print("| {} | {:.1f} ms | {:.1f} ms | {:.2f} |\n", measure, small, large, large / small);
  }
  if (global.json) print_json(report);
  return ExitStatus::success;
}

}  // namespace muster::app
