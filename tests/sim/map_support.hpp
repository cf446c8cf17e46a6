#pragma once

#include <string>
#include <vector>

#include "sim/data/survey.hpp"

namespace muster::sim::test {

inline const Rules& shipped_rules() {
  static const Rules rules = parse_rules(standard_rules_text(), "rules");
  return rules;
}

inline MapSurvey standard_survey(const Map& map) { return survey(map, shipped_rules()); }

inline std::vector<std::string> texts_of(const std::vector<Finding>& findings) {
  std::vector<std::string> texts;
  texts.reserve(findings.size());
  for (const Finding& finding : findings) texts.push_back(finding.text());
  return texts;
}

Map terrain_where(i32 width, i32 height, const auto& blocked) {
  Map map{.width = width, .height = height};
  map.bounds().for_each([&](Tile tile) { map.terrain.push_back(blocked(tile) ? Terrain::cliff : Terrain::grass); });
  return map;
}

}  // namespace muster::sim::test
