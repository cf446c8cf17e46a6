#include <csignal>

#include "app/cli/command_line.hpp"
#include "app/cli/run_match.hpp"

int main(int argc, char** argv) {
  namespace app = muster::app;
#ifdef SIGXFSZ
  // A limit on the size of files is then a failed write, like a full disk, rather than the end of the match.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  return static_cast<int>(app::run_command_line({argv, argv + argc}, app::run_main_menu));
}
