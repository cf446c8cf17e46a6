#include "app/cli/command_line.hpp"

int main(int argc, char** argv) {
  namespace app = muster::app;
  const app::Action main_menu = [](const app::GlobalOptions&) -> app::ExitStatus {
    throw app::CommandError(app::ExitStatus::bad_input, "name a command; --help lists them");
  };
  return static_cast<int>(app::run_command_line({argv, argv + argc}, main_menu));
}
