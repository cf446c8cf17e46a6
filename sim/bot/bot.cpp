#include "sim/bot/bot.hpp"

#include "sim/bot/army.hpp"
#include "sim/bot/economy.hpp"
#include "sim/bot/mining.hpp"
#include "sim/bot/production.hpp"

namespace muster::sim {
namespace bot {
namespace {

/// With fewer, replacing them comes before arms.
constexpr std::size_t fewest_workers = 8;
constexpr Tick growth_period = seconds(15);

/// Where the seat's oldest depot stands, or failing that any building or walker, or anything at all.
std::optional<Vec2> find_home(const PlayerView& view) {
  std::vector<EntityView> own;
  view.for_each_own([&](const EntityView& entity) { own.push_back(entity); });
  const EntityView* best = least(own, [&](const EntityView& entity) {
    return view.rules().types[entity.type].depot ? 0
           : entity.has(trait::building)         ? 1
           : entity.has(trait::flies)            ? 3
                                                 : 2;
  });
  return best != nullptr ? std::optional{best->position} : std::nullopt;
}

/// Undoes the standing orders of a person who had the seat before.
void take_over(const PlayerView& view, Dispatcher& dispatcher) {
  std::vector<EntityId> restrained;
  std::vector<EntityId> repeating;
  view.for_each_own([&](const EntityView& entity) {
    if (entity.stance != Stance::aggressive) restrained.push_back(entity.id);
    if (entity.has(trait::repeats)) repeating.push_back(entity.id);
  });
  dispatcher.begin(view.tick());
  dispatcher.command(restrained, SetStance{.stance = Stance::aggressive});
  dispatcher.command(repeating, SetRepeat{.repeat = false});
}

/// No two bots of a level play quite alike.
Temperament varied(Temperament temperament, Random& random) {
  temperament.most_workers = temperament.most_workers * random.between(80, 120) / 100;
  temperament.first_attack = temperament.first_attack * random.between(90, 110) / 100;
  return temperament;
}

/// All that a bot works out from the match, made at its first look.
class Mind {
 public:
  Mind(const PlayerView& view, Vec2 home, const Temperament& temperament, u64 seed)
      : rules_(view.setup().rules),
        random_(seed),
        temperament_(varied(temperament, random_)),
        arsenal_(*rules_),
        geography_(view.map(), home),
        known_(view, arsenal_, geography_),
        production_(*rules_, random_),
        army_(geography_) {
    take_over(view, dispatcher_);
  }

  std::vector<Command> think(const PlayerView& view) {
    known_.look(view);
    dispatcher_.begin(view.tick());
    Situation situation{view,   temperament_, arsenal_, geography_,
                        known_, dispatcher_,  random_,  view.economy(*view.seat()).ore};
    army_.think(situation);
    if (view.tick() >= next_spending_) {
      next_spending_ = view.tick() + seconds(1);
      press_advantage(view.tick());
      manage_base(situation);
    }
    return dispatcher_.finish();
  }

  /// A look costs more with every unit, and huge armies are slow to answer anyway.
  Tick time_to_next_look() const {
    return temperament_.reaction_time + static_cast<Tick>((known_.fighters.size() + known_.contacts.size()) / 250);
  }

 private:
  /// It grows behind a front that is going well, which turns a small lead into a win rather than a stalemate.
  void press_advantage(Tick now) {
    if (now < next_growth_) return;
    next_growth_ = now + growth_period;
    i32& most = temperament_.most_workers;
    most = std::clamp(most + (army_.gaining_ground() ? most / 12 + 1 : -most / 12), usual_workers_,
                      usual_workers_ * 2 + 60);
    if (most > usual_workers_ * 5 / 4) temperament_.worker_makers = usual_makers_ + 1 + most / 150;
  }

  void manage_base(Situation& situation) {
    if (known_.buildings.empty() && known_.workers.empty()) return;
    const AirNeed air_need = army_.air_need(situation);
    // While it grows, it keeps most of an answer to what the enemy has.
    const bool outgunned =
        situation.now() < temperament_.first_attack && known_.army_worth * 3 < arsenal_.worth(known_.met) * 2;
    const bool arms_first = (army_.pressed() || outgunned) && known_.workers.size() >= fewest_workers;
    Workshops workshops(situation);
    construction_.tend(situation);
    keep_powered(situation, construction_);
    if (arms_first) production_.think(situation, construction_, workshops, air_need);
    grow_economy(situation, construction_, workshops);
    research(situation, construction_, workshops);
    fortify(situation, construction_);
    if (!arms_first) production_.think(situation, construction_, workshops, air_need);
    workshops.place_orders();
    share_ore(situation);
    assign_miners(situation);
  }

  std::shared_ptr<const Rules> rules_;
  Random random_;
  Temperament temperament_;
  Arsenal arsenal_;
  Geography geography_;
  Knowledge known_;
  Dispatcher dispatcher_;
  Construction construction_;
  Production production_;
  Army army_;
  Tick next_spending_ = 0;
  Tick next_growth_ = 0;
  i32 usual_makers_ = temperament_.worker_makers;
  i32 usual_workers_ = temperament_.most_workers;
};

class PassiveBot final : public Bot {
 public:
  std::vector<Command> think(const PlayerView& /*view*/) override { return {}; }
};

class StandardBot final : public Bot {
 public:
  StandardBot(BotLevel level, u64 seed) : temperament_(temperament_of(level)), seed_(seed) {}

  std::vector<Command> think(const PlayerView& view) override {
    // Seats look at different ticks, which spreads the cost.
    if (!next_look_) next_look_ = view.tick() + *view.seat();
    if (view.tick() < *next_look_ || view.over() || view.is_defeated(*view.seat())) return {};
    next_look_ = view.tick() + temperament_.reaction_time;
    if (!mind_) {
      const auto home = find_home(view);
      if (!home) return {};
      mind_.emplace(view, *home, temperament_, seed_ ^ scramble(*view.seat()));
    }
    std::vector<Command> commands = mind_->think(view);
    next_look_ = view.tick() + mind_->time_to_next_look();
    return commands;
  }

 private:
  Temperament temperament_;
  u64 seed_;
  std::optional<Tick> next_look_;
  std::optional<Mind> mind_;
};

}  // namespace
}  // namespace bot

std::unique_ptr<Bot> make_bot(BotLevel level, u64 seed) {
  if (level == BotLevel::passive) return std::make_unique<bot::PassiveBot>();
  return std::make_unique<bot::StandardBot>(level, seed);
}

}  // namespace muster::sim
