#include "app/cli/command_line.hpp"
#include "app/cli/run_match.hpp"

int main(int argc, char** argv) {
  namespace app = muster::app;
  return static_cast<int>(app::run_command_line({argv, argv + argc}, app::run_main_menu));
}
