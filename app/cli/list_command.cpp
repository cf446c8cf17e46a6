#include "app/cli/list_command.hpp"

#include <fmt/format.h>

#include "app/cli/json.hpp"
#include "app/editor/together/collaboration.hpp"
#include "app/match/room.hpp"
#include "net/transport/discovery.hpp"

namespace muster::app {
namespace {

constexpr std::chrono::seconds join_patience{10};

std::vector<std::string> address_texts(std::span<const net::Address> addresses) {
  std::vector<std::string> texts;
  for (const net::Address& address : addresses) texts.push_back(to_string(address));
  return texts;
}

std::string listing_line(const net::Listing& listing) {
  const net::Advert::Details& details = listing.advert.details;
  const net::Address& address = listing.addresses.front();
  std::string line = fmt::format("{:<21}  {}: ", to_string(address), listing.advert.name);
  const bool editing = listing.advert.version == editor::editor_version_text();
  if (!editing && listing.advert.version != version_text()) {
    return line + fmt::format("needs {}, and this is {}", listing.advert.version, version_text());
  }
  if (editing) {
    line += fmt::format("{}, open for `muster edit --join`, {} at work", details.map, details.players);
  } else {
    line += fmt::format("{}, {} player{}, {} of {} seats free, ", details.map, details.players,
                        details.players == 1 ? "" : "s", details.free_seats, details.seats);
    line += details.running
                ? fmt::format("running for {}:{:02}", details.seconds_played / 60, details.seconds_played % 60)
                : "in the lobby";
  }
  if (details.has_password) line += ", with a password";
  if (listing.reach == net::Reach::blocked) {
    line += fmt::format("; it does not answer, so a firewall must open UDP port {} on {}", address.port,
                        host_text(address));
  }
  return line;
}

Json listing_json(const net::Listing& listing) {
  const net::Advert::Details& details = listing.advert.details;
  const bool editing = listing.advert.version == editor::editor_version_text();
  return {{"name", listing.advert.name},
          {"address", host_text(listing.addresses.front())},
          {"port", listing.addresses.front().port},
          {"map", details.map},
          {"players", details.players},
          {"running", details.running},
          {"seats", details.seats},
          {"free_seats", details.free_seats},
          {"observers", details.observers},
          {"password", details.has_password},
          {"version", listing.advert.version},
          {"editing", editing},
          {"same_version", editing || listing.advert.version == version_text()},
          {"reachable", listing.reach == net::Reach::unknown ? Json() : Json(listing.reach == net::Reach::open)},
          {"addresses", address_texts(listing.addresses)}};
}

/// A switch that drops broadcasts looks just like an empty LAN, so the advice is the same.
std::string broadcast_advice(const net::Browser& browser, const GlobalOptions& global) {
  std::vector<std::string> hosts;
  for (const net::Address& own : net::own_addresses(global.interface_name, 0)) hosts.push_back(host_text(own));
  const std::string cause =
      browser.broadcast_blocked()
          ? fmt::format("Broadcast is blocked on this computer: its firewall must open UDP port {}.",
                        net::discovery_port)
          : "If there is one, the network may block broadcast.";
  return fmt::format(
      "{} `muster join ADDRESS` works without it. {}.", cause,
      hosts.empty() ? "This computer has no address" : fmt::format("This computer is at {}", fmt::join(hosts, ", ")));
}

struct LanSurvey {
  std::vector<net::Listing> listings;
  /// Empty if matches were found and nothing seems blocked.
  std::string advice;
};

LanSurvey survey_lan(const GlobalOptions& global, const std::string& also_ask, net::Duration patience) {
  try {
    net::Browser browser(global.interface_name);
    if (!also_ask.empty()) browser.ask(net::resolve(net::parse_host_and_port(also_ask, net::default_port)));
    LanSurvey survey{browser.search(patience)};
    if (survey.listings.empty() || browser.broadcast_blocked()) survey.advice = broadcast_advice(browser, global);
    return survey;
  } catch (const net::NetworkError& error) {
    throw CommandError(ExitStatus::network_failure, error.what());
  }
}

}  // namespace

ExitStatus list_matches(const ListOptions& options, const GlobalOptions& global) {
  const auto [listings, advice] = survey_lan(global, options.address, {});
  if (!advice.empty()) fmt::print(stderr, "{}{}\n", listings.empty() ? "No match was found. " : "", advice);
  Json matches = Json::array();
  for (const net::Listing& listing : listings) {
    fmt::print("{}\n", listing_line(listing));
    matches.push_back(listing_json(listing));
  }
  if (global.json) print_json({{"matches", matches}});
  return ExitStatus::success;
}

net::Listing find_the_match(const GlobalOptions& global, net::RoomId remembered) {
  auto [listings, advice] = survey_lan(global, "", join_patience);
  if (listings.empty()) throw CommandError(ExitStatus::network_failure, "no match was found. " + advice);
  const auto prefer = [&](const auto& wanted) {
    if (std::ranges::any_of(listings, wanted)) std::erase_if(listings, std::not_fn(wanted));
  };
  prefer([&](const net::Listing& listing) { return listing.advert.room == remembered; });
  prefer([](const net::Listing& listing) { return listing.advert.version == version_text(); });
  if (listings.size() == 1) return listings.front();
  std::string message = "there are several matches, so give the address of one:";
  for (const net::Listing& listing : listings) message += "\n  " + listing_line(listing);
  throw CommandError(ExitStatus::bad_input, message);
}

}  // namespace muster::app
