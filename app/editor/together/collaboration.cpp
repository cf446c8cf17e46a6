#include "app/editor/together/collaboration.hpp"

#include <algorithm>

#include "app/editor/files/shelf.hpp"

namespace muster::app::editor {
namespace {

constexpr std::chrono::milliseconds longest_wait{50};
constexpr std::chrono::seconds advert_every{1};
/// For this peer's last patches to come back, before it quits all the same.
constexpr std::chrono::seconds leaving_patience{2};

/// With keys of their own, so that the menu never offers a map as a match to rejoin.
PeerOptions with_editor_keys(PeerOptions options) {
  options.data_dir = editor_folder(options.data_dir);
  return options;
}

}  // namespace

std::string editor_version_text() { return "the map editor of " + version_text(); }

Collaboration::Collaboration(const Role& role, PeerOptions options, std::optional<sim::Map> map)
    : options_(with_editor_keys(std::move(options))),
      connection_(role, options_, editor_version_text()),
      collaborator_(std::move(map)) {
  connection_.describe(view_.room);
  thread_ = std::async(std::launch::async, [this] { run(); });
}

Collaboration::~Collaboration() {
  leaving_ = true;
  thread_.wait();
}

CollaborationView Collaboration::view() {
  const std::scoped_lock lock(mutex_);
  return view_;
}

RoomNews Collaboration::take_news() {
  const std::scoped_lock lock(mutex_);
  if (news_.empty()) return {};
  RoomNews oldest = std::move(news_.front());
  news_.erase(news_.begin());
  return oldest;
}

void Collaboration::exchange(Document& document, std::optional<Tile> cursor) {
  std::vector<RoomNews> news;
  {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(document.take_outgoing(), std::back_inserter(outgoing_));
    cursor_ = cursor;
    news.swap(news_);
  }
  for (RoomNews& batch : news) document.receive(std::move(batch));
}

void Collaboration::run() {
  Farewell farewell;
  try {
    follow_stream(*connection_.open());
    farewell = *collaborator_.farewell();
  } catch (const net::NetworkError& error) {
    farewell = {Farewell::Cause::no_answer, error.what()};
  } catch (const std::exception& error) {
    farewell = {Farewell::Cause::error, error.what()};
  }
  connection_.advertise(std::nullopt);
  const std::scoped_lock lock(mutex_);
  view_.room.phase = RoomPhase::closed;
  view_.room.farewell = std::move(farewell);
}

void Collaboration::follow_stream(net::SessionRunner& runner) {
  std::optional<std::chrono::steady_clock::time_point> quit_at;
  while (!collaborator_.closed()) {
    if (const std::optional<net::Event> event = runner.next_event(longest_wait)) {
      collaborator_.take(*event);
    } else {
      connection_.search(runner);
    }
    // Read first, so that the patches that came before it are all taken.
    const bool leaving = leaving_;
    publish();
    const auto now = std::chrono::steady_clock::now();
    if (leaving && !quit_at) quit_at = now + leaving_patience;
    if (leaving) collaborator_.leave();
    const net::Report report = runner.report();
    runner.use([&](net::Session& session) {
      collaborator_.reply(session);
      if (quit_at && now >= *quit_at) session.quit();
      // Nothing is at stake but a map, of which everyone has a copy.
      if (report.lacks_quorum) session.secede();
    });
    if (now < next_advert_) continue;
    next_advert_ = now + advert_every;
    advertise(report);
  }
}

void Collaboration::publish() {
  std::vector<Patch> outgoing;
  {
    const std::scoped_lock lock(mutex_);
    outgoing.swap(outgoing_);
    collaborator_.point_at(cursor_);
    if (RoomNews news = collaborator_.take_news(); news.restart || !news.arrivals.empty())
      news_.push_back(std::move(news));
    connection_.describe(view_.room);
    if (const EditRoom* room = collaborator_.room()) {
      view_.room.phase = RoomPhase::lobby;
      view_.authors = room->authors;
      view_.self = collaborator_.self();
    }
  }
  for (const Patch& patch : outgoing) collaborator_.submit(patch);
}

void Collaboration::advertise(const net::Report& report) {
  const EditRoom* room = collaborator_.room();
  if (room == nullptr || room->authors.empty() || leaving_ || report.stage != net::Report::Stage::inside)
    return connection_.advertise(std::nullopt);
  const std::string& patron = room->authors.front().name;
  const auto count = static_cast<u8>(room->authors.size());
  connection_.advertise(net::Advert{.room = report.room,
                                    .peer = collaborator_.self(),
                                    .version = editor_version_text(),
                                    .name = patron.empty() ? room->map.name : patron,
                                    .details = {.map = room->map.name,
                                                .players = count,
                                                .seats = net::max_peers,
                                                .free_seats = static_cast<u8>(net::max_peers - count),
                                                .has_password = !options_.password.empty()}});
}

}  // namespace muster::app::editor
