#include "app/cli/command_line.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "app/cli/subcommand.hpp"
#include "app/files/data_folder.hpp"

namespace muster::app {
namespace {

void add_global_options(CLI::App& program, GlobalOptions& global) {
  program.add_option("--data-dir", global.data_dir, "Where replays and settings are kept")
      ->envname("MUSTER_DATA_DIR")
      ->type_name("DIR");
  program.add_option("--interface", global.interface_name, "Confine every socket to this network interface")
      ->envname("MUSTER_INTERFACE")
      ->type_name("NAME");
  program.add_flag("--json", global.json, "End the output with one line of JSON");
}

ExitStatus report_failure(ExitStatus status, std::string_view message) {
  fmt::print(stderr, "muster: {}\n", message);
  return status;
}

}  // namespace

ExitStatus run_command_line(std::span<const char* const> arguments, const Action& main_menu) {
  CLI::App program{"Muster, a real-time strategy game for a room full of computers. With no command, opens the menu.",
                   "muster"};
  program.fallthrough()->require_subcommand(0, 1);
  program.set_version_flag("--version", "Muster " MUSTER_VERSION);
  GlobalOptions global;
  add_global_options(program, global);

  Action chosen = main_menu;

  try {
    program.parse(static_cast<int>(arguments.size()), arguments.data());
    if (global.data_dir.empty()) global.data_dir = default_data_dir();
    return chosen(global);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return ExitStatus::success;
  } catch (const CLI::ParseError& error) {
    return report_failure(ExitStatus::bad_input, fmt::format("{}\nRun with --help for the usage.", error.what()));
  } catch (const CommandError& error) {
    return report_failure(error.status(), error.what());
  } catch (const std::exception& error) {
    return report_failure(ExitStatus::bad_input, error.what());
  }
}

}  // namespace muster::app
