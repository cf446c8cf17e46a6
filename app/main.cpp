#include <csignal>
#include <cstdio>
#include <vector>

#include "app/cli/command_line.hpp"
#include "app/cli/run_match.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

int main(int argc, char** argv) {
  namespace app = muster::app;
  std::vector<const char*> arguments(argv, argv + argc);
#ifdef _WIN32
  // Waits are otherwise rounded up to 16 ms, half a tick.
  timeBeginPeriod(1);
  // A console that no shell shares came from a double click.
  if (DWORD process = 0; argc == 1 && GetConsoleProcessList(&process, 1) == 1) {
    std::freopen("NUL", "w", stdout);
    std::freopen("NUL", "w", stderr);
    FreeConsole();
    arguments.push_back("--dialogs");
  }
#else
  // A limit on the size of files is then a failed write, like a full disk, rather than the end of the match.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  return static_cast<int>(app::run_command_line(arguments, app::run_main_menu));
}
