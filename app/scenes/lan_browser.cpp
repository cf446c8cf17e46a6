#include "app/scenes/lan_browser.hpp"

#include <random>

#include "app/editor/doors.hpp"
#include "app/hud/words.hpp"
#include "app/lan/room_widgets.hpp"
#include "app/match/keys.hpp"
#include "app/scenes/match_scene.hpp"
#include "app/text/text.hpp"

namespace muster::app {
namespace {

/// By then every match has been heard.
constexpr float searched_seconds = 2;

bool is_open_map(const net::Listing& listing) { return listing.advert.version == editor::editor_version_text(); }

bool is_same_version(const net::Listing& listing) {
  return listing.advert.version == version_text() || is_open_map(listing);
}

Tinted listing_state(const net::Listing& listing) {
  const net::Advert::Details& details = listing.advert.details;
  if (!is_same_version(listing)) return {tr("lan.other_version"), render::colours::bad};
  if (listing.reach == net::Reach::blocked) return {tr("lan.blocked"), render::colours::bad};
  if (is_open_map(listing)) return {tr("editor.title"), theme::accent};
  if (details.running) {
    return {tr("lan.running", clock_text(details.seconds_played * sim::ticks_per_second)), render::colours::info};
  }
  return {tr("lan.in_lobby"), render::colours::good};
}

void draw_padlock() {
  ImGui::Dummy({scaled(16), ImGui::GetTextLineHeight()});
  const Point at = item_area().centre();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRect(im(at + scaled(-4, -7)), im(at + scaled(4, 4)), im(theme::accent), scaled(4), 0, scaled(2));
  list.AddRectFilled(im(at + scaled(-6, -1)), im(at + scaled(6, 7)), im(theme::accent), scaled(1));
}

}  // namespace

LanBrowser::LanBrowser(Shell& shell, Opening opening)
    : shell_(&shell), dropped_from_(room_to_rejoin(shell.peer().data_dir)) {
  if (opening == Opening::rejoin && dropped_from_) rejoin();
}

Next LanBrowser::show(const FrameInput& input) {
  shell_->draw_backdrop(input);
  if (page_ == Page::in_match) {
    dropped_from_ = room_to_rejoin(shell_->peer().data_dir);
    page_ = Page::list;
  }
  seconds_looked_ += input.seconds;
  look();
  if (page_ == Page::list) return show_list();
  if (page_ == Page::connecting) {
    follow_attempt();
  } else if (page_ == Page::failure) {
    const bool hosts = std::holds_alternative<Host>(role_);
    if (show_failure(hosts ? tr("lan.cannot_host") : tr("lan.cannot_join"), failure_)) page_ = Page::list;
  } else {
    show_password_form();
  }
  return Next::stay;
}

void LanBrowser::look() {
  try {
    if (!browser_ && browser_error_.empty()) browser_.emplace(shell_->peer().network_interface);
  } catch (const net::NetworkError& error) {
    browser_error_ = error.what();
  }
  if (browser_) listings_ = browser_->look();
  if (selected() == nullptr && !listings_.empty()) selected_ = listings_.front().advert.room;
}

const net::Listing* LanBrowser::listing_of(net::RoomId room) const {
  const auto found = std::ranges::find(listings_, room, [](const auto& listing) { return listing.advert.room; });
  return found == listings_.end() ? nullptr : &*found;
}

Next LanBrowser::show_list() {
  const Dialog dialog{"lan", tr("lan.title"), scaled(1000, 620)};
  field(tr("lan.your_name"));
  ImGui::SetNextItemWidth(scaled(300));
  text_field("name", shell_->settings().player_name,
             {.placeholder = tr("lan.no_name"), .max_bytes = net::max_name_bytes, .keeps_enter = true});
  show_rejoin();
  show_matches(room_above_footer() - ImGui::GetFrameHeightWithSpacing() - scaled(56));
  ImGui::BeginChild("advice", {0, scaled(46)});
  show_advice();
  ImGui::EndChild();
  show_typed_address();
  return show_footer();
}

void LanBrowser::show_rejoin() {
  if (!dropped_from_) return;
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - scaled(300));
  if (wide_button(tr("lan.rejoin_last"), Tone::primary)) rejoin();
  hint(tr("lan.rejoin_hint"));
}

void LanBrowser::show_matches(float height) {
  const Rect area = Rect::at(from_im(ImGui::GetCursorScreenPos()), {rest_of_line(), height});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(area.min), im(area.max), im(theme::well), scaled(4));
  if (listings_.empty()) {
    const bool searched = seconds_looked_ > searched_seconds;
    draw_text(list, searched ? tr("lan.none") : tr("lan.searching"), area.centre(), anchor::bottom, theme::text,
              Font::strong);
    if (searched)
      draw_text(list, tr("lan.none_hint"), area.centre() + scaled(0, 4), anchor::top, theme::quiet, Font::body);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, im(scaled(8, 6)));
  {
    Table table{"matches",
                {{tr("lan.match")},
                 {tr("lobby.map"), scaled(160)},
                 {tr("lan.players"), scaled(60)},
                 {tr("lan.free_seats"), scaled(84)},
                 {tr("lan.state"), scaled(140)},
                 {tr("lan.address"), scaled(170)}},
                height};
    for (const net::Listing& listing : listings_) {
      const net::Advert::Details& details = listing.advert.details;
      const Table::Click click = table.selectable_row(listing.advert.room == selected_);
      if (click != Table::Click::none) selected_ = listing.advert.room;
      if (click == Table::Click::twice && is_same_version(listing)) join(listing, false);
      table.cell();
      if (details.has_password) {
        draw_padlock();
        ImGui::SameLine();
      }
      label(listing.advert.name);
      table.cell(details.map);
      table.cell(std::to_string(details.players));
      table.cell(is_open_map(listing) ? "" : tr("lan.some_of", details.free_seats, details.seats));
      const Tinted state = listing_state(listing);
      table.cell(state.text, state.colour);
      table.cell(to_string(listing.addresses.front()), theme::quiet);
    }
  }
  ImGui::PopStyleVar();
}

void LanBrowser::show_advice() {
  const net::Listing* const listing = selected();
  const std::string& own = addresses_.text(shell_->peer().network_interface, 0);
  if (!browser_error_.empty()) {
    paragraph(browser_error_, render::colours::bad);
  } else if (listing != nullptr && !is_same_version(*listing)) {
    paragraph(tr("room.out_other_version", listing->advert.version, version_text()), render::colours::caution);
  } else if (listing != nullptr && listing->reach == net::Reach::blocked) {
    const net::Address& address = listing->addresses.front();
    paragraph(tr("room.out_unreachable", host_text(address), address.port), render::colours::caution);
  } else if (browser_ && browser_->broadcast_blocked()) {
    paragraph(tr("lan.broadcast_blocked", net::discovery_port, own), render::colours::caution);
  } else if (listings_.empty() && seconds_looked_ > searched_seconds) {
    paragraph(tr("lan.broadcast_may_be_blocked", own), theme::quiet);
  } else {
    paragraph(own, theme::quiet);
  }
}

void LanBrowser::show_typed_address() {
  const float width = scaled(160);
  field(tr("lan.by_address"));
  ImGui::SetNextItemWidth(rest_of_line() - 2 * (width + ImGui::GetStyle().ItemSpacing.x));
  const bool entered =
      text_field("address", address_, {.placeholder = tr("lan.address_example"), .keeps_enter = true}) == Edit::entered;
  // A pasted one often brings spaces.
  std::erase(address_, ' ');
  const EnabledIf enabled{!address_.empty()};
  ImGui::SameLine();
  const bool watches = button(tr("lan.watch_there"), Tone::plain, {width, 0});
  ImGui::SameLine();
  const bool joins = button(tr("lan.join_there"), Tone::plain, {width, 0}) || (entered && !address_.empty());
  if (joins || watches) attempt(Join{.address = address_, .observe = watches});
}

Next LanBrowser::show_footer() {
  const Point size = scaled(160, 0);
  const float step = size.x + ImGui::GetStyle().ItemSpacing.x;
  ImGui::SetCursorPosY(ImGui::GetWindowContentRegionMax().y - ImGui::GetFrameHeight());
  const bool leaves = button(tr("common.back"), Tone::plain, size) || take_cancel_key();
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - size.x - 2 * step);
  const net::Listing* const listing = selected();
  if (button(tr("lan.host"), listing == nullptr ? Tone::primary : Tone::plain, size)) {
    ask_password(Host{.setup = {.map = "four_lakes", .players = 2, .bots = 0, .seed = std::random_device{}()}}, false);
  }

  const bool joinable = listing != nullptr && is_same_version(*listing);
  const bool returns = joinable && dropped_from_ && dropped_from_->room == selected_;
  const bool running = joinable && listing->advert.details.running;
  {
    const EnabledIf enabled{joinable && !is_open_map(*listing)};
    ImGui::SameLine();
    if (button(tr("lan.watch"), Tone::plain, size)) join(*listing, true);
  }
  const bool has_place = joinable && (returns || !running || listing->advert.details.free_seats > 0);
  const EnabledIf enabled{has_place};
  ImGui::SameLine();
  const std::string& text = returns ? tr("lan.rejoin") : running ? tr("lan.take_bots_seat") : tr("lan.join");
  if (button(text, listing == nullptr ? Tone::plain : Tone::primary, size) || (has_place && is_enter_pressed()))
    join(*listing, false);
  return leaves ? Next::leave : Next::stay;
}

void LanBrowser::show_password_form() {
  const bool hosts = page_ == Page::hosting;
  const Dialog dialog{"password", hosts ? tr("lan.host") : tr("lan.password_needed"), scaled(520, 0)};
  if (hosts) paragraph(tr("lan.host_text"), theme::quiet);
  if (password_was_wrong_) paragraph(tr("room.out_wrong_password"), render::colours::bad);
  field(tr("lan.password"));
  text_field("password", password_,
             {.placeholder = hosts ? tr("lan.no_password") : "",
              .secret = true,
              .focus = std::exchange(focuses_password_, false)});
  const Answer answer = footer(hosts ? tr("lan.open_lobby") : tr("lan.join"));
  if (answer == Answer::accept) {
    attempt(role_);
  } else if (answer == Answer::back) {
    password_.clear();
    page_ = Page::list;
  }
}

void LanBrowser::follow_attempt() {
  const RoomView view = attempt_ ? attempt_->room()->view() : editing_attempt_->view().room;
  // Only its answer tells that a room is one for editing.
  if (attempt_ && view.farewell && view.farewell->detail == editor::editor_version_text()) {
    attempt_.reset();
    return attempt(role_, true);
  }
  if (view.phase == RoomPhase::connecting) {
    if (!show_connecting(view)) return;
    page_ = Page::list;
  } else if (view.phase != RoomPhase::closed) {
    shell_->open(attempt_ ? std::make_unique<MatchScene>(*shell_, std::move(attempt_))
                          : editor::editor_in(*shell_, std::move(editing_attempt_)));
    browser_.reset();
    seconds_looked_ = 0;
    page_ = Page::in_match;
  } else if (view.farewell->cause == Farewell::Cause::wrong_password) {
    ask_password(role_, !password_.empty());
  } else {
    fail(farewell_text(view));
  }
  attempt_.reset();
  editing_attempt_.reset();
  password_.clear();
}

void LanBrowser::join(const net::Listing& listing, bool observe) {
  Join role{.seen_at = listing.addresses, .observe = observe};
  const bool known_there = dropped_from_ && dropped_from_->room == listing.advert.room;
  listing.advert.details.has_password && !known_there ? ask_password(std::move(role), false) : attempt(std::move(role));
}

void LanBrowser::rejoin() {
  const net::Listing* const listing = listing_of(dropped_from_->room);
  attempt(Join{.seen_at = listing != nullptr ? listing->addresses : dropped_from_->addresses});
}

void LanBrowser::ask_password(Role role, bool was_wrong) {
  page_ = std::holds_alternative<Host>(role) ? Page::hosting : Page::password;
  role_ = std::move(role);
  password_was_wrong_ = was_wrong;
  focuses_password_ = true;
}

void LanBrowser::attempt(Role role, bool to_edit) {
  role_ = std::move(role);
  PeerOptions peer = shell_->peer();
  peer.password = password_;
  try {
    if (to_edit) {
      editing_attempt_ = std::make_unique<editor::Collaboration>(role_, peer);
    } else {
      attempt_ = start_match(role_, peer);
    }
    page_ = Page::connecting;
  } catch (const std::exception& error) {
    password_.clear();
    fail(error.what());
  }
}

void LanBrowser::fail(std::string text) {
  failure_ = std::move(text);
  page_ = Page::failure;
}

}  // namespace muster::app
