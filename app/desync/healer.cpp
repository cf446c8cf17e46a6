#include "app/desync/healer.hpp"

#include <algorithm>

#include "app/desync/members.hpp"
#include "net/protocol/plain_text.hpp"
#include "sim/data/error.hpp"

namespace muster::app {
namespace {

enum class HealMessage : sim::u8 { alarm, testimony, exhibit };

net::Bytes heal_message(HealMessage kind, const auto&... body) {
  net::Bytes bytes;
  sim::Packer{bytes}(kind, body...);
  return bytes;
}

bool fits_journal(const Inquiry& inquiry, const Docket& docket, const Journal& journal) {
  const auto fits = [&](const Witness& witness) {
    return witness.peer < net::max_peers && (!witness.testimony || inquiry.fits(*witness.testimony));
  };
  return inquiry.first == docket.first && inquiry.first <= inquiry.judged && inquiry.judged <= inquiry.held &&
         inquiry.held == journal.last().tick && std::ranges::all_of(inquiry.witnesses, fits);
}

}  // namespace

Healer::Healer(Journal& journal, Listener& listener, net::PeerId self)
    : journal_(journal),
      listener_(listener),
      self_(self),
      docket_{.first = journal.last().tick, .standings = std::vector<Docket::Standing>(net::max_peers)} {}

void Healer::resume(Docket docket, net::PeerId self) {
  const sim::Tick last = journal_.last().tick;
  if (docket.standings.size() != net::max_peers || docket.first < journal_.base().tick || docket.first > last + 1 ||
      std::ranges::any_of(docket.pledges, [&](const Docket::Pledge& pledge) { return pledge.tick > last; }) ||
      (docket.inquiry && !fits_journal(*docket.inquiry, docket, journal_))) {
    throw sim::DataError("the match's record of its checksums does not fit its state");
  }
  docket_ = std::move(docket);
  self_ = self;
  account_.reset();
  astray_ = false;
}

void Healer::hear(net::PeerId author, std::span<const sim::u8> message) {
  std::optional<Inquiry>& inquiry = docket_.inquiry;
  try {
    sim::Unpacker unpack(message);
    const auto kind = unpack.next<HealMessage>();
    if (kind == HealMessage::alarm && !inquiry) docket_.alarm = author;
    Witness* const witness = inquiry ? inquiry->present_witness(author) : nullptr;
    if (witness == nullptr || unpack.next<net::Tick>() != inquiry->opened) return;
    if (kind == HealMessage::testimony && !witness->testimony) {
      if (auto testimony = unpack.next<Testimony>(); inquiry->fits(testimony))
        witness->testimony = std::move(testimony);
    } else if (kind == HealMessage::exhibit && witness->testimony) {
      auto exhibit = unpack.next<Exhibit>();
      const std::optional<Ruling> ruling = rule(*inquiry, {});
      if (ruling && exhibit.demand.peer == author && std::ranges::contains(ruling->demands, exhibit.demand) &&
          inquiry->exhibit(exhibit.demand) == nullptr) {
        inquiry->exhibits.push_back(std::move(exhibit));
      }
    }
  } catch (const sim::DataError&) {
    return;  // As if it had said nothing, on every peer alike.
  }
}

void Healer::take(const net::Step& step, const PeerSeats& seats) {
  for (const net::Change& change : step.changes) note(change);
  for (std::size_t peer = 0; peer < seats.size(); ++peer) {
    if (seats[peer]) docket_.standings[peer].seat = seats[peer];
  }
  for (const net::Verdict& verdict : step.verdicts) judge(verdict, step.tick);
  if (healing()) proceed(step.tick);
}

std::optional<sim::u64> Healer::pledge(net::Tick step) {
  if (healing()) return {};
  docket_.pledges.push_back({step, journal_.last().tick});
  return journal_.last().checksum;
}

void Healer::raise_alarm() { listener_.post(heal_message(HealMessage::alarm)); }

net::PeerSet Healer::expelled() const {
  net::PeerSet peers;

  for (std::size_t peer = 0; const Docket::Standing& standing : docket_.standings)
    peers[peer++] = standing.strikes >= max_strikes && !standing.gone;
  if (own_strikes_ >= max_strikes) peers.set(self_);
  return peers;
}

std::vector<PeerChecksum> Healer::checksums() const {
  std::vector<PeerChecksum> checksums;
  for (net::PeerId peer = 0; const Docket::Standing& standing : docket_.standings) {
    for (const net::Verdict::Group& group : last_verdict_.groups) {
      if (group.peers[peer]) checksums.push_back({standing.seat, peer == self_, last_verdict_.tick, group.checksum});
    }
    ++peer;
  }
  return checksums;
}

void Healer::note(const net::Change& change) {
  using enum net::Change::Kind;
  Docket::Standing& standing = docket_.standings[change.peer];
  if (change.kind == joined) standing = {};
  standing.gone = change.kind != activated;
  Witness* const witness = healing() ? docket_.inquiry->present_witness(change.peer) : nullptr;
  if (witness != nullptr && standing.gone) witness->present = false;
}

void Healer::judge(const net::Verdict& verdict, net::Tick step) {
  const auto pledge = std::ranges::find(docket_.pledges, verdict.tick, &Docket::Pledge::step);
  if (pledge == docket_.pledges.end()) return;
  const sim::Tick tick = pledge->tick;
  docket_.pledges.erase(docket_.pledges.begin(), pledge + 1);
  std::vector<net::Verdict::Group> groups = verdict.groups;
  const auto still_counts = [&](net::PeerId peer) { return docket_.standings[peer].strikes < max_strikes; };
  for (net::Verdict::Group& group : groups) group.peers = net::those_of(group.peers, still_counts);
  std::erase_if(groups, [](const net::Verdict::Group& group) { return group.peers.none(); });
  if (groups.empty() || tick < docket_.first) return;

  last_verdict_ = {tick, groups};
  const std::optional<net::PeerId> alarm = std::exchange(docket_.alarm, {});
  if (groups.size() > 1 || (alarm && groups.front().peers == net::PeerSet{}.set(*alarm))) {
    open_inquiry(groups, tick, step);
    return;
  }
  if (!astray_ && net::short_checksum(journal_.tally(tick).checksum) != groups.front().checksum) {
    mend_alone(tick, groups.front().checksum);
    return;
  }
  while (docket_.first <= tick) confirm(journal_.tally(docket_.first));
  journal_.agree(tick);
}

void Healer::open_inquiry(std::span<const net::Verdict::Group> groups, sim::Tick judged, net::Tick step) {
  Inquiry& inquiry = docket_.inquiry.emplace(step, step + patience, docket_.first, judged, journal_.last().tick);
  for (net::PeerId peer = 0; const Docket::Standing& standing : docket_.standings) {
    for (const net::Verdict::Group& group : groups) {
      if (group.peers[peer]) inquiry.witnesses.push_back({peer, standing.seat, group.checksum, !standing.gone});
    }
    ++peer;
  }
  docket_.pledges.clear();
  testified_ = false;
  shown_.clear();
}

void Healer::mend_alone(sim::Tick judged, sim::u32 checksum) {
  const Inquiry alone{.first = docket_.first, .judged = judged, .held = journal_.last().tick};
  const Ruling ruling{account(alone.first).testimony().rerun, Remedy::resimulated};
  Settlement settlement;
  astray_ = net::short_checksum(ruling.line[judged - alone.first].checksum) != checksum;
  if (astray_) {
    const std::optional<sim::Seat> seat = docket_.standings[self_].seat;
    Desync desync{.tick = judged, .healed = ++own_strikes_ < max_strikes};
    if (seat) desync.seats.push_back(*seat);
    settlement = {{{seat, build_text(), true, judged}}, {{desync, true}}};
  } else {
    add_own_finding(alone, ruling, settlement);
    journal_.redo();
    listener_.take_line(ruling.line);
  }
  account_.reset();
  while (docket_.first <= judged) confirm(journal_.tally(docket_.first));
  listener_.take_settlement(std::move(settlement));
}

void Healer::proceed(net::Tick step) {
  Inquiry& inquiry = *docket_.inquiry;
  const std::vector<Tally>& own_line = account(inquiry.first).testimony().rerun;
  if (step >= inquiry.deadline) {
    const net::PeerSet silent = awaited_peers(inquiry, rule(inquiry, own_line));
    for (Witness& witness : inquiry.witnesses) {
      if (!silent[witness.peer]) continue;
      witness.present = false;
      docket_.standings[witness.peer].strikes = max_strikes;
    }
    inquiry.deadline = step + patience;
  }
  const std::optional<Ruling> ruling = rule(inquiry, own_line);
  if (awaited_peers(inquiry, ruling).none()) {
    close_inquiry(*ruling);
  } else if (inquiry.present_witness(self_) != nullptr) {
    do_own_part(ruling);
  }
}

void Healer::do_own_part(const std::optional<Ruling>& ruling) {
  const net::Tick opened = docket_.inquiry->opened;
  if (!std::exchange(testified_, true))
    listener_.post(heal_message(HealMessage::testimony, opened, account_->testimony()));
  if (!ruling) return;
  for (const Demand& demand : ruling->demands) {
    if (demand.peer != self_ || std::ranges::contains(shown_, demand)) continue;
    shown_.push_back(demand);
    listener_.post(heal_message(HealMessage::exhibit, opened, account_->show(demand)));
  }
}

void Healer::close_inquiry(const Ruling& ruling) {
  const Inquiry inquiry = *std::exchange(docket_.inquiry, {});
  Settlement settlement = settle(inquiry, ruling);
  std::optional<sim::Simulation> outcome = account_->take_outcome(inquiry, ruling);
  account_.reset();
  astray_ = !outcome;
  if (outcome) {
    journal_.restart(std::move(*outcome));
    journal_.count_from(ruling.line.back().commands);
    listener_.take_line(ruling.line);
  }
  for (const Tally& tally : ruling.line) confirm(tally);
  listener_.take_settlement(std::move(settlement));
}

Settlement Healer::settle(const Inquiry& inquiry, const Ruling& ruling) {
  constexpr std::size_t max_build_bytes = 200;
  Settlement settlement;
  for (const Charge& charge : ruling.charges) settlement.findings.push_back(try_charge(inquiry, ruling, charge));
  for (const Witness& witness : inquiry.witnesses) {
    const auto charge =
        std::ranges::find_if(ruling.charges, [&](const Charge& any) { return any.peers[witness.peer]; });
    settlement.attendees.push_back({witness.seat,
                                    witness.testimony ? net::plain_text(witness.testimony->build, max_build_bytes) : "",
                                    witness.present && witness.peer == self_,
                                    charge == ruling.charges.end() ? std::nullopt : std::optional{charge->tick}});
  }
  if (std::ranges::none_of(settlement.attendees, &Attendee::local)) add_own_finding(inquiry, ruling, settlement);
  std::ranges::stable_sort(settlement.findings, {}, [](const Finding& finding) { return finding.desync.tick; });
  return settlement;
}

Finding Healer::try_charge(const Inquiry& inquiry, const Ruling& ruling, const Charge& charge) {
  Finding finding = charge.demand ? account_->examine(*inquiry.exhibit(*charge.demand), inquiry, ruling)
                                  : Finding{.desync = {.tick = charge.tick}};
  finding.desync.remedy = ruling.remedy;
  // What most peers do alike is a fault of the game, and removing them would mend nothing.
  const bool blameless = charge.peers.count() * 2 > inquiry.witnesses.size();
  for (const Witness& witness : inquiry.witnesses) {
    if (!charge.peers[witness.peer]) continue;
    if (witness.seat) finding.desync.seats.push_back(*witness.seat);
    if (!witness.present) continue;
    if (witness.peer == self_) finding.local = true;
    if (!blameless && ++docket_.standings[witness.peer].strikes >= max_strikes) finding.desync.healed = false;
  }
  std::ranges::sort(finding.desync.seats);
  return finding;
}

void Healer::add_own_finding(const Inquiry& inquiry, const Ruling& ruling, Settlement& settlement) {
  const std::optional<sim::Seat> seat = docket_.standings[self_].seat;
  const std::optional<sim::Tick> tick = first_deviation(account_->testimony().live, ruling.line);
  settlement.attendees.push_back({seat, build_text(), true, tick});
  if (!tick) return;
  Finding& finding = settlement.findings.emplace_back(
      account_->examine(account_->show({self_, *tick, Demand::Kind::live}), inquiry, ruling));
  finding.local = true;
  finding.desync.remedy = ruling.remedy;
  finding.desync.healed = ++own_strikes_ < max_strikes;
  if (seat) finding.desync.seats.push_back(*seat);
}

void Healer::confirm(const Tally& tally) {
  docket_.confirmed = tally;
  docket_.first = tally.tick + 1;
  listener_.take_confirmed(tally);
}

Account& Healer::account(sim::Tick first) { return account_ ? *account_ : account_.emplace(journal_, first); }

}  // namespace muster::app
