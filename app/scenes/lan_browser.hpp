#pragma once

#include "app/editor/together/collaboration.hpp"
#include "app/lan/room_words.hpp"
#include "app/match/match.hpp"
#include "app/scenes/shell.hpp"
#include "net/protocol/session.hpp"
#include "net/transport/discovery.hpp"

namespace muster::app {

/// Lists the LAN's matches and open maps, and gets the player into one, or into a new match.
class LanBrowser : public Scene {
 public:
  enum class Opening : sim::u8 { list, rejoin };

  explicit LanBrowser(Shell& shell, Opening opening = Opening::list);

  Next show(const FrameInput& input) override;
  void join_address(const std::string& address) { attempt(Join{.address = address}); }

 private:
  enum class Page : sim::u8 { list, hosting, password, connecting, failure, in_match };

  void look();
  Next show_list();
  void show_rejoin();
  void show_matches(float height);
  void show_advice();
  void show_typed_address();
  Next show_footer();
  void show_password_form();
  void follow_attempt();

  const net::Listing* listing_of(net::RoomId room) const;
  const net::Listing* selected() const { return listing_of(selected_); }
  void join(const net::Listing& listing, bool observe);
  void rejoin();
  void ask_password(Role role, bool was_wrong);
  void attempt(Role role, bool to_edit = false);
  void fail(std::string text);

  Shell* shell_;
  /// Absent while a match is shown, and if its sockets could not be opened.
  std::optional<net::Browser> browser_;
  std::string browser_error_;
  float seconds_looked_ = 0;
  std::vector<net::Listing> listings_;
  std::optional<net::Recollection> dropped_from_;
  OwnAddresses addresses_;

  Page page_ = Page::list;
  net::RoomId selected_ = 0;
  std::string address_;
  /// What is being tried, or waits for its password.
  Role role_;
  std::string password_;
  bool focuses_password_ = false;
  bool password_was_wrong_ = false;
  // One of them, while connecting.
  std::unique_ptr<Match> attempt_;
  std::unique_ptr<editor::Collaboration> editing_attempt_;
  std::string failure_;
};

}  // namespace muster::app
