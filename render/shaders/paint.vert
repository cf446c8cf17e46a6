// One instance is a `TerrainPainter::Job`. Both are left, top, right and bottom.
layout(location = 0) in vec4 area;    // in tiles
layout(location = 1) in vec4 target;  // in pixels
uniform float canvas_pixels;
out vec2 place;
flat out float pixel;  // in tiles

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  place = mix(area.xy, area.zw, corner);
  pixel = (area.z - area.x) / (target.z - target.x);
  gl_Position = vec4(mix(target.xy, target.zw, corner) / canvas_pixels * 2.0 - 1.0, 0.0, 1.0);
}
