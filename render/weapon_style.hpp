#pragma once

#include "sim/data/rules.hpp"

namespace muster::render {

/// How a weapon looks and sounds. It follows from what the weapon does, so that any rules have effects that suit them.
enum class WeaponStyle : sim::u8 { blade, gun, rocket, cannon, flame, howitzer };

constexpr WeaponStyle style_of(const sim::Weapon& weapon) {
  if (weapon.range < sim::Fixed::whole(1)) return WeaponStyle::blade;
  if (weapon.shot_speed == sim::Fixed{}) return WeaponStyle::gun;
  if (weapon.min_range > sim::Fixed{}) return WeaponStyle::howitzer;
  if (weapon.splash > sim::Fixed{}) return WeaponStyle::flame;
  return weapon.hits_air ? WeaponStyle::rocket : WeaponStyle::cannon;
}

}  // namespace muster::render
