// Comes before every shader.
// Like smoothstep, which is undefined when `from` is the greater.
float ease(float from, float to, float x) {
  float t = clamp((x - from) / (to - from), 0.0, 1.0);
  return t * t * (3.0 - 2.0 * t);
}
