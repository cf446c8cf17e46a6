#include "app/lan/map_forge.hpp"

#include <random>
#include <vector>

#include "app/hud/forms.hpp"
#include "app/replay/task.hpp"
#include "app/text/text.hpp"
#include "sim/data/number_text.hpp"

namespace muster::app {
namespace {

void edit_map_style(std::optional<sim::MapStyle>& style) {
  std::vector<std::string> names{tr("forge.any_style")};
  for (const std::string_view name : sim::map_style_names) names.push_back(tr("style." + std::string(name)));
  int chosen = style ? static_cast<int>(*style) + 1 : 0;
  if (!combo("style", names, chosen)) return;
  style = chosen == 0 ? std::nullopt : std::optional{static_cast<sim::MapStyle>(chosen - 1)};
}

}  // namespace

MapForge::MapForge(sim::i32 seats) {
  recipe_.seats = std::clamp(seats, 2, sim::max_seats);
  recipe_.size = sim::usual_map_size(recipe_.seats);
  roll_seed();
}

void MapForge::roll_seed() {
  recipe_.seed = std::random_device{}() % 100'000;
  seed_text_ = std::to_string(recipe_.seed);
}

void MapForge::show_form() {
  field(tr("forge.style"));
  edit_map_style(recipe_.style);

  field(tr("lobby.seats"));
  const bool had_usual_size = recipe_.size == sim::usual_map_size(recipe_.seats);
  if (slider("seats", recipe_.seats, 2, sim::max_seats) && had_usual_size)
    recipe_.size = sim::usual_map_size(recipe_.seats);

  field(tr("lobby.size"));
  constexpr int size_step = 8;
  slider("size", recipe_.size, sim::smallest_map_size(recipe_.seats), sim::max_map_side, {}, Spacing::logarithmic);
  recipe_.size -= recipe_.size % size_step;

  field(tr("forge.seed"));
  constexpr std::size_t longest_seed = 20;
  text_field("seed", seed_text_, {.max_bytes = longest_seed});
  const std::optional<sim::u64> seed = sim::parse_number<sim::u64>(seed_text_);
  recipe_.seed = seed.value_or(recipe_.seed);
  gap();
  if (wide_button(tr("forge.another"))) roll_seed();

  keep_up();
  map_ = seed && begun_ == recipe_ && !work_.valid() ? last_map_ : nullptr;
  if (!seed) {
    paragraph(tr("forge.bad_seed"), render::colours::bad);
  } else if (work_.valid()) {
    paragraph(tr("forge.working"), theme::quiet);
  } else {
    paragraph(map_ ? tr("forge.about") : error_, map_ ? theme::quiet : render::colours::bad);
  }
}

void MapForge::keep_up() {
  if (is_done(work_)) {
    try {
      last_map_ = std::make_shared<const sim::Map>(work_.get());
    } catch (const sim::DataError& refusal) {
      last_map_.reset();
      error_ = refusal.what();
    }
  }
  if (work_.valid() || begun_ == recipe_) return;
  begun_ = recipe_;
  work_ = start_detached([recipe = recipe_] { return sim::generate_map(recipe); });
}

}  // namespace muster::app
