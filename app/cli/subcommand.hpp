#pragma once

// The one header that brings in CLI11, which is slow to compile: only the files that declare options include it.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <limits>
#include <map>
#include <memory>
#include <string>

#include "app/cli/command.hpp"
#include "sim/data/number_text.hpp"
#include "sim/data/setup.hpp"

namespace muster::app {

/// Stricter than CLI11, which takes "nan", reads 010 as eight, and wraps a negative number into an unsigned option.
template <class Number>
CLI::Validator between(Number lowest, Number highest) {
  const auto check = [=](std::string& text) {
    const std::optional<Number> value = sim::parse_number<Number>(text);
    if (!value || !(*value >= lowest && *value <= highest)) {
      return fmt::format("'{}' is not a {}number from {} to {}", text, std::integral<Number> ? "whole " : "", lowest,
                         highest);
    }
    text = fmt::format("{}", *value);
    return std::string();
  };
  return {check, ""};
}

template <std::unsigned_integral Number>
CLI::Validator any_natural() {
  return between<Number>(0, std::numeric_limits<Number>::max());
}

template <class Options>
struct Subcommand {
  CLI::App& parser;
  /// Lives as long as `parser`.
  Options& options;
};

/// Adds a command to `parent`. If the command line names it, `chosen` becomes `body` with the parsed options.
template <class Options>
Subcommand<Options> add_subcommand(CLI::App& parent, Action& chosen, const std::string& name,
                                   const std::string& description, const std::string& example,
                                   ExitStatus (*body)(const Options&, const GlobalOptions&)) {
  const auto options = std::make_shared<Options>();
  CLI::App& parser = *parent.add_subcommand(name, description);
  parser.footer("Example:\n  " + example + "\n\nEvery command also takes --json, --data-dir DIR and --interface NAME.");
  parser.callback([&chosen, options, body] {
    chosen = [options, body](const GlobalOptions& global) { return body(*options, global); };
  });
  return {parser, *options};
}

inline void add_threads_option(CLI::App& parser, std::uint32_t& threads) {
  constexpr int max_threads = 256;
  parser.add_option("--threads", threads, "Threads for the simulation; the result is the same for any number")
      ->transform(between(1, max_threads))
      ->capture_default_str();
}

inline void add_bot_level_option(CLI::App& parser, std::vector<sim::BotLevel>& levels, const std::string& help) {
  const std::map<std::string, sim::BotLevel> by_name{
      {"easy", sim::BotLevel::easy}, {"normal", sim::BotLevel::normal}, {"hard", sim::BotLevel::hard}};
  const auto set = [&levels, by_name](const std::vector<std::string>& names) {
    levels.clear();
    for (const std::string& name : names) levels.push_back(by_name.at(name));
  };
  parser.add_option_function<std::vector<std::string>>("--bot-level", set, help)
      ->delimiter(',')
      ->check(CLI::IsMember(by_name))
      ->type_name("LEVEL")
      ->default_str("normal");
}

}  // namespace muster::app
