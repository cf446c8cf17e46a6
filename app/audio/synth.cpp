#include "app/audio/synth.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "sim/math/random.hpp"

namespace muster::app {
namespace {

constexpr float full_cycle = 2 * std::numbers::pi_v<float>;
constexpr float sample_seconds = 1.0F / sample_rate;

enum class Wave : std::uint8_t {
  sine,
  reed,    ///< a few harmonics
  bell,    ///< bright at first, then pure
  metal,   ///< partials out of tune with each other
  rumble,  ///< noise below the pitch
  hiss,    ///< noise round the pitch
};

/// A wave that swells, then dies away while its pitch slides.
struct Note {
  Wave wave = Wave::sine;
  float starts = 0;
  float seconds = 0;
  float from_hertz = 0;
  float to_hertz = 0;
  float gain = 1;
  float attack_seconds = 0.002F;
};

struct Recipe {
  float peak = 0;
  /// How much of it comes back from the landscape.
  float echo = 0;
  std::vector<Note> notes;
};

/// Notes that follow each other by `step` seconds.
std::vector<Note> tune(Wave wave, float step, float seconds, std::initializer_list<float> pitches) {
  std::vector<Note> notes;
  for (const float hertz : pitches)
    notes.push_back({wave, step * static_cast<float>(notes.size()), seconds, hertz, hertz, 1, 0.008F});
  return notes;
}

Recipe recipe_for(Sound sound) {
  using enum Wave;
  switch (sound) {
    case Sound::click: return {0.16F, 0, {{sine, 0, 0.05F, 1100, 700}, {hiss, 0, 0.02F, 2600, 2000, 0.5F}}};
    case Sound::select: return {0.16F, 0, {{bell, 0, 0.09F, 620, 660}, {sine, 0.04F, 0.1F, 990, 990, 0.5F}}};
    case Sound::order_move: return {0.2F, 0.05F, tune(reed, 0.055F, 0.13F, {523, 784})};
    case Sound::order_attack:
      return {0.24F, 0.05F, {{reed, 0, 0.1F, 392, 370}, {reed, 0.06F, 0.18F, 294, 277}, {hiss, 0, 0.05F, 1800, 900}}};
    case Sound::order_build:
      return {0.28F,
              0.1F,
              {{sine, 0, 0.16F, 190, 80}, {metal, 0, 0.12F, 420, 420, 0.3F}, {bell, 0.08F, 0.18F, 659, 659, 0.4F}}};
    case Sound::refused: return {0.22F, 0, tune(reed, 0.11F, 0.17F, {185, 147})};
    case Sound::alert: return {0.34F, 0.2F, tune(reed, 0.16F, 0.34F, {698, 523, 698, 523})};
    case Sound::message: return {0.2F, 0.15F, tune(bell, 0.08F, 0.4F, {880, 1175})};
    case Sound::unit_ready: return {0.11F, 0.1F, tune(bell, 0.06F, 0.25F, {587, 740})};
    case Sound::building_ready: return {0.26F, 0.2F, tune(bell, 0.09F, 0.6F, {392, 494, 587})};
    case Sound::research_ready: return {0.26F, 0.25F, tune(bell, 0.08F, 0.7F, {523, 659, 784, 1047})};
    case Sound::victory: return {0.4F, 0.3F, tune(reed, 0.15F, 2.2F, {196, 262, 330, 392, 523, 659})};
    case Sound::defeat: return {0.4F, 0.3F, tune(reed, 0.36F, 2.2F, {294, 233, 196, 147, 98})};
    case Sound::blade:
      return {0.17F,
              0.1F,
              {{hiss, 0, 0.1F, 900, 2400, 0.8F, 0.03F},
               {metal, 0.04F, 0.2F, 760, 740, 0.5F},
               {sine, 0.04F, 0.08F, 220, 120, 0.6F}}};
    case Sound::gun:
      return {0.18F,
              0.15F,
              {{rumble, 0, 0.07F, 3200, 700},
               {sine, 0, 0.05F, 300, 130, 0.6F},
               {rumble, 0.07F, 0.08F, 3000, 600, 0.8F},
               {sine, 0.07F, 0.05F, 280, 120, 0.5F}}};
    case Sound::rocket: return {0.2F, 0.15F, {{hiss, 0, 0.3F, 700, 2200, 0.8F, 0.01F}, {sine, 0, 0.1F, 340, 110}}};
    case Sound::cannon: return {0.32F, 0.25F, {{rumble, 0, 0.4F, 2600, 160}, {sine, 0, 0.25F, 170, 48}}};
    case Sound::flame: return {0.34F, 0.2F, {{rumble, 0, 0.7F, 1500, 300, 1, 0.05F}, {reed, 0, 0.35F, 130, 52, 0.6F}}};
    case Sound::howitzer:
      return {0.42F,
              0.35F,
              {{rumble, 0, 0.8F, 1700, 90}, {sine, 0, 0.5F, 120, 36}, {hiss, 0.08F, 0.6F, 1500, 700, 0.1F, 0.1F}}};
    case Sound::hit: return {0.12F, 0.1F, {{rumble, 0, 0.12F, 2200, 400}, {metal, 0, 0.1F, 480, 440, 0.3F}}};
    case Sound::blast: return {0.42F, 0.3F, {{rumble, 0, 0.9F, 1900, 110}, {sine, 0, 0.45F, 95, 34, 0.8F}}};
    case Sound::unit_death:
      return {0.38F,
              0.3F,
              {{rumble, 0, 0.75F, 2800, 130},
               {sine, 0, 0.35F, 130, 40, 0.8F},
               {metal, 0.05F, 0.3F, 330, 270, 0.15F},
               {hiss, 0.16F, 0.25F, 1700, 900, 0.15F}}};
    case Sound::building_death:
      return {0.62F,
              0.35F,
              {{rumble, 0, 2.2F, 1800, 60},
               {sine, 0, 1.1F, 84, 28},
               {rumble, 0.22F, 1.1F, 1500, 110, 0.7F},
               {rumble, 0.5F, 1.5F, 900, 70, 0.6F},
               {metal, 0.3F, 1, 170, 110, 0.12F, 0.05F}}};
    case Sound::construction:
      return {0.1F,
              0.15F,
              {{metal, 0, 0.16F, 560, 560},
               {metal, 0.17F, 0.14F, 610, 610, 0.7F},
               {hiss, 0.3F, 0.25F, 2400, 2000, 0.5F, 0.04F}}};
  }
  return {};
}

/// Makes the samples of one note, before its envelope.
class Oscillator {
 public:
  explicit Oscillator(sim::u64 seed) : random_(seed) {}

  /// `level` is that of the envelope.
  float next(Wave wave, float hertz, float level) {
    phase_ += full_cycle * hertz * sample_seconds;
    switch (wave) {
      case Wave::sine: return std::sin(phase_);
      case Wave::reed: return std::sin(phase_) + 0.4F * std::sin(2 * phase_) + 0.3F * level * std::sin(3 * phase_);
      case Wave::bell: return std::sin(phase_ + 1.2F * level * std::sin(2 * phase_));
      case Wave::metal: return std::sin(phase_) + 0.6F * std::sin(1.59F * phase_) + 0.4F * std::sin(2.76F * phase_);
      case Wave::rumble:
      case Wave::hiss: break;
    }
    // A state-variable filter. It passes less noise at a low pitch, so that is made up for.
    const float step = full_cycle * hertz * sample_seconds;
    const float noise = static_cast<float>(random_.below(2001)) / 1000 - 1;
    low_ += step * band_;
    band_ += step * (noise - low_ - 1.1F * band_);
    smooth_ += std::min(2 * step, 1.0F) * ((wave == Wave::rumble ? low_ : band_) - smooth_);
    return smooth_ * 1.6F / std::sqrt(step);
  }

 private:
  sim::Random random_;
  float phase_ = 0;
  float low_ = 0;
  float band_ = 0;
  float smooth_ = 0;
};

std::size_t samples_in(float seconds) { return static_cast<std::size_t>(seconds * sample_rate); }

void add_note(std::vector<float>& samples, const Note& note, float pitch, sim::u64 seed) {
  const std::size_t first = samples_in(note.starts);
  const std::size_t count = samples_in(note.seconds);
  samples.resize(std::max(samples.size(), first + count));
  Oscillator oscillator{seed};
  for (std::size_t i = 0; i < count; ++i) {
    const float left = 1 - static_cast<float>(i) / static_cast<float>(count);
    const float swell = std::min(static_cast<float>(i) * sample_seconds / note.attack_seconds, 1.0F);
    const float level = swell * left * left * left;
    const float hertz = pitch * std::lerp(note.to_hertz, note.from_hertz, left * left * left * left);
    samples[first + i] += note.gain * level * oscillator.next(note.wave, hertz, level);
  }
}

/// Each repeat is later, fainter and duller than the last.
void add_echoes(std::vector<float>& samples, float strength) {
  const std::vector<float> dry = samples;
  float dullness = 0.8F;
  for (const float delay : {0.047F, 0.083F, 0.139F, 0.211F, 0.307F}) {
    const std::size_t first = samples_in(delay);
    samples.resize(first + dry.size());
    float heard = 0;
    for (std::size_t i = 0; i < dry.size(); ++i) {
      heard = std::lerp(dry[i], heard, dullness);
      samples[first + i] += strength * heard;
    }
    strength *= 0.7F;
    dullness += 0.03F;
  }
}

}  // namespace

std::vector<float> synthesise(Sound sound, int take) {
  constexpr std::array pitches{1.0F, 0.9F, 1.12F};
  const Recipe recipe = recipe_for(sound);
  std::vector<float> samples;
  sim::Random seeds{static_cast<sim::u64>(take)};
  for (const Note& note : recipe.notes) add_note(samples, note, pitches[take % pitches.size()], seeds.next());
  if (recipe.echo > 0) add_echoes(samples, recipe.echo);
  const auto [lowest, highest] = std::ranges::minmax(samples);
  for (float& sample : samples) sample *= recipe.peak / std::max(-lowest, highest);
  return samples;
}

}  // namespace muster::app
