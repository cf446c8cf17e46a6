#pragma once

// The one header that brings in CLI11, which is slow to compile: only the files that declare options include it.
#include <CLI/CLI.hpp>
#include <memory>
#include <string>

#include "app/cli/command.hpp"

namespace muster::app {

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
      ->check(CLI::Range(1, max_threads))
      ->capture_default_str();
}

}  // namespace muster::app
