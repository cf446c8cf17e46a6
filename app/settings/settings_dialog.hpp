#pragma once

#include "app/input/input_event.hpp"
#include "app/settings/settings.hpp"

namespace muster::app {

class SettingsDialog {
 public:
  /// False once the player has closed it.
  bool show(Settings& settings, const FrameInput& input);
  /// The next key is for a binding, and must do nothing else.
  bool awaits_key() const { return rebinding_.has_value(); }

 private:
  void show_keys(Bindings& keys);
  void show_binding(Bindings& keys, KeyAction action);
  void take_key(Bindings& keys, Chord chord);

  int page_ = 0;
  std::optional<KeyAction> rebinding_;
  /// Lost its key to the last binding.
  std::optional<KeyAction> robbed_;
};

}  // namespace muster::app
