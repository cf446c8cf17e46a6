#include "app/audio/speaker.hpp"

#include <SDL.h>
#include <SDL_mixer.h>

#include <array>
#include <atomic>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <span>
#include <thread>
#include <utility>

#include "app/audio/synth.hpp"

namespace muster::app {
namespace {

/// The mixer's channels are in two groups, so that a battle cannot take those of the interface.
enum ChannelGroup : std::uint8_t { interface_channels, battle_channels };
constexpr int interface_channel_count = 6;
constexpr int channel_count = interface_channel_count + 20;
constexpr int takes_of_a_battle_sound = 3;
constexpr int buffer_samples = 1024;

/// A sound in the mixer's format.
struct Clip {
  std::vector<float> stereo;
  std::unique_ptr<Mix_Chunk, void (*)(Mix_Chunk*)> chunk{nullptr, Mix_FreeChunk};
};

Clip make_clip(Sound sound, int take) {
  Clip clip;
  for (const float sample : synthesise(sound, take)) clip.stereo.insert(clip.stereo.end(), 2, sample);
  clip.chunk.reset(Mix_QuickLoad_RAW(reinterpret_cast<Uint8*>(clip.stereo.data()),
                                     static_cast<Uint32>(std::span{clip.stereo}.size_bytes())));
  return clip;
}

/// Its own thread makes the sounds and talks to the mixer, which may block while the device's thread mixes.
class MixerSpeaker final : public Speaker {
 public:
  MixerSpeaker() : thread_([this](const std::stop_token& stop) { serve(stop); }) {}
  MixerSpeaker(const MixerSpeaker&) = delete;
  ~MixerSpeaker() override {
    thread_ = {};
    // The device's thread reads the clips until then.
    Mix_HaltChannel(-1);
    clips_ = {};
    Mix_CloseAudio();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
  }

  void play_at(Sound sound, Placement placement) override {
    const std::scoped_lock lock(mutex_);
    if (requests_.size() < channel_count) requests_.emplace_back(sound, placement);
    requested_.notify_one();
  }
  // Squared, since the ear hears ratios.
  void set_volume(float volume) override { gain_ = volume * volume; }

 private:
  /// Rounds off the peaks of a loud battle, which would otherwise clip.
  static void limit(void* self, Uint8* bytes, int length) {
    const float gain = static_cast<MixerSpeaker*>(self)->gain_;
    for (float& sample : std::span{reinterpret_cast<float*>(bytes), length / sizeof(float)})
      sample = gain * std::tanh(sample);
  }

  void serve(const std::stop_token& stop) {
    Mix_AllocateChannels(channel_count);
    Mix_GroupChannels(0, interface_channel_count - 1, interface_channels);
    Mix_GroupChannels(interface_channel_count, channel_count - 1, battle_channels);
    Mix_SetPostMix(limit, this);
    std::unique_lock lock(mutex_);
    while (requested_.wait(lock, stop, [&] { return !requests_.empty(); })) {
      const auto requests = std::exchange(requests_, {});
      lock.unlock();
      for (const auto& [sound, placement] : requests) start(sound, placement);
      lock.lock();
    }
  }

  void start(Sound sound, Placement placement) {
    const bool of_battle = sound >= first_battle_sound;
    int channel = Mix_GroupAvailable(of_battle ? battle_channels : interface_channels);
    if (channel < 0 && !of_battle) channel = Mix_GroupOldest(interface_channels);
    if (channel < 0) return;
    const int take = of_battle ? static_cast<int>(++started_ % takes_of_a_battle_sound) : 0;
    Clip& clip = clips_[static_cast<std::size_t>(sound)][take];
    if (!clip.chunk) clip = make_clip(sound, take);
    const auto side = [&](float away) {
      return static_cast<Uint8>(255 * placement.loudness * std::sqrt(std::min(1 - away, 1.0F)));
    };
    Mix_HaltChannel(channel);
    Mix_SetPanning(channel, side(placement.pan), side(-placement.pan));
    Mix_PlayChannel(channel, clip.chunk.get(), 0);
  }

  std::atomic<float> gain_ = 1;
  std::mutex mutex_;
  std::condition_variable_any requested_;
  std::vector<std::pair<Sound, Placement>> requests_;
  std::array<std::array<Clip, takes_of_a_battle_sound>, sound_count> clips_;
  unsigned started_ = 0;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Speaker> open_speaker() {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return std::make_unique<Speaker>();
  if (Mix_OpenAudioDevice(sample_rate, AUDIO_F32SYS, 2, buffer_samples, nullptr, 0) == 0)
    return std::make_unique<MixerSpeaker>();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  return std::make_unique<Speaker>();
}

}  // namespace muster::app
