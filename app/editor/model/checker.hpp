#pragma once

#include <future>

#include "app/editor/model/document.hpp"
#include "render/image.hpp"
#include "sim/data/survey.hpp"

namespace muster::app::editor {

struct CheckReport {
  /// Without `first_to_arrive`.
  sim::MapSurvey survey;
  /// The whole map, in the colour of the start that gets to each place first.
  render::Image territory{{1, 1}};
  /// For each start, the percentage of the reachable ground that it gets to first.
  std::vector<i32> land_percent;
  u64 revision = 0;
};

/// Surveys a document on another thread whenever its edits pause.
class Checker {
 public:
  explicit Checker(std::shared_ptr<const sim::Rules> rules) : rules_(std::move(rules)) {}

  /// Call every frame. It never waits. True when `report` has changed.
  bool follow(const Document& document, float seconds);
  /// It may be of an earlier revision, and of a map of another size.
  const CheckReport& report() const { return report_; }

 private:
  std::shared_ptr<const sim::Rules> rules_;
  CheckReport report_;
  u64 seen_revision_ = 0;
  float quiet_for_ = 0;
  float outdated_for_ = 0;
  std::future<CheckReport> checking_;
};

}  // namespace muster::app::editor
