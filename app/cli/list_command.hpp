#pragma once

#include "app/cli/command.hpp"
#include "net/protocol/discovery.hpp"

namespace muster::app {

struct ListOptions {
  /// `HOST[:PORT]` to ask as well, unless it is empty.
  std::string address;
};

ExitStatus list_matches(const ListOptions& options, const GlobalOptions& global);

/// The match that a bare `muster join` means: the room `remembered` if it is there, or else the only one of this
/// version. It looks for up to ten seconds. Throws `CommandError` if there is none, or with a list if there are
/// several.
net::Listing find_the_match(const GlobalOptions& global, net::RoomId remembered);

}  // namespace muster::app
