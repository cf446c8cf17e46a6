#include <SDL.h>
#include <gmock/gmock.h>

#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <thread>

#include "app/audio/soundscape.hpp"
#include "app/audio/synth.hpp"
#include "tests/app/process.hpp"
#include "tests/support/sandbox.hpp"

namespace muster::app {
namespace {

struct Listener : Speaker {
  void play_at(Sound sound, Placement placement) override {
    sounds.push_back(sound);
    placements.push_back(placement);
  }

  std::vector<Sound> sounds;
  std::vector<Placement> placements;
};

/// A soundscape that hears a sandbox from seat 0, with the screen 40 tiles wide round (48, 48).
struct Hearing {
  void hear(const std::vector<sim::Event>& events) {
    soundscape.observe(sandbox.view(), events, {{48, 48}, 32, {1280, 720}});
  }
  sim::Event shot_at(render::Point place, sim::Team seen_by = 0) const {
    return {.tick = sandbox.world().tick(),
            .kind = sim::EventKind::fired,
            .type = sandbox.type("tank"),
            .seen_by = sim::team_bit(seen_by),
            .at = render::to_vec2(place)};
  }
  void wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) sandbox.step();
  }

  sim::Sandbox sandbox{{}};
  Listener listener;
  Soundscape soundscape{listener};
};

TEST(Synth, EverySoundIsAudibleUnclippedFreeOfClicksAndNotShrill) {
  for (std::size_t sound = 0; sound < sound_count; ++sound) {
    SCOPED_TRACE(sound);
    const std::vector<float> samples = synthesise(static_cast<Sound>(sound), 2);
    const auto [lowest, highest] = std::ranges::minmax(samples);
    EXPECT_THAT(std::max(-lowest, highest), testing::AllOf(testing::Gt(0.05F), testing::Lt(0.7F)));
    EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()), 0.001F);

    std::vector<float> steps(samples.size());
    std::adjacent_difference(samples.begin(), samples.end(), steps.begin());
    const auto energy = [](const std::vector<float>& of) {
      return std::inner_product(of.begin(), of.end(), of.begin(), 0.0);
    };
    const double mean_hertz = std::sqrt(energy(steps) / energy(samples)) * sample_rate / 6.283;
    EXPECT_LT(mean_hertz, 2500);
  }
}

TEST(Soundscape, PlacesASoundByTheCamera) {
  Hearing hearing;
  for (const float x : {30.0F, 48.0F, 76.0F, 95.0F}) {
    hearing.hear({hearing.shot_at({x, 48})});
    hearing.wait(10);
  }
  const std::vector<Placement>& heard = hearing.listener.placements;
  ASSERT_EQ(heard.size(), 3U);
  EXPECT_LT(heard[0].pan, -0.5F);
  EXPECT_EQ(heard[1].pan, 0);
  EXPECT_EQ(heard[1].loudness, 1);
  EXPECT_GT(heard[2].pan, 0.5F);
  EXPECT_LT(heard[2].loudness, 0.5F);
}

TEST(Soundscape, KeepsQuietAboutWhatTheSeatCannotSeeAndWhatIsLongPast) {
  Hearing hearing;
  const sim::Event old = hearing.shot_at({48, 48});
  hearing.wait(60);
  hearing.hear({old, hearing.shot_at({48, 48}, 1)});
  EXPECT_THAT(hearing.listener.sounds, testing::IsEmpty());
}

TEST(Soundscape, AHugeFightStartsAFewSoundsASecond) {
  Hearing hearing;
  for (int tick = 0; tick < sim::ticks_per_second; ++tick, hearing.wait(1))
    hearing.hear(std::vector(2000, hearing.shot_at({48, 48})));
  EXPECT_THAT(hearing.listener.sounds, testing::AllOf(testing::SizeIs(6), testing::Each(Sound::cannon)));
}

TEST(Speaker, IsSilentAndWorksWithNoDevice) {
  SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "none", SDL_HINT_OVERRIDE);
  const std::unique_ptr<Speaker> speaker = open_speaker();
  speaker->set_volume(0.5F);
  speaker->play(Sound::alert);
  EXPECT_EQ(SDL_WasInit(SDL_INIT_AUDIO), 0U);
  SDL_ResetHint(SDL_HINT_AUDIODRIVER);
}

TEST(Speaker, PlaysInStereoAndWithinItsVolumeHoweverMuchIsAskedOfIt) {
  const test::TempFolder folder;
  const std::filesystem::path file = folder / "sound.raw";
  SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "disk", SDL_HINT_OVERRIDE);
  SDL_setenv("SDL_DISKAUDIOFILE", file.c_str(), 1);
  const std::unique_ptr<Speaker> speaker = open_speaker();
  SDL_ResetHint(SDL_HINT_AUDIODRIVER);
  speaker->set_volume(0.5F);
  for (int death = 0; death < 1000; ++death) speaker->play_at(Sound::building_death, {.pan = -1});

  std::array<float, 2> peaks{};
  for (int attempt = 0; attempt < 600 && peaks[0] < 0.24F; ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds{50});
    std::ifstream recording{file, std::ios::binary};
    for (std::array<float, 2> pair{}; recording.read(reinterpret_cast<char*>(pair.data()), sizeof pair);)
      peaks = {std::max(peaks[0], std::abs(pair[0])), std::max(peaks[1], std::abs(pair[1]))};
  }
  EXPECT_THAT(peaks[0], testing::AllOf(testing::Ge(0.24F), testing::Le(0.25F)));
  EXPECT_EQ(peaks[1], 0);
}

}  // namespace
}  // namespace muster::app
