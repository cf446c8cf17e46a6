layout(location = 0) in vec4 area;    // in tiles: left, top, right, bottom
layout(location = 1) in vec4 source;  // the same, in the cache of pages
uniform vec4 view;                    // its middle, and the scale from tiles to clip space
uniform vec2 fog_size;                // in tiles
out vec2 place;
out vec2 page_uv;
out vec2 fog_uv;

void main() {
  bvec2 corner = bvec2(gl_VertexID & 1, gl_VertexID >> 1);
  place = mix(area.xy, area.zw, corner);
  page_uv = mix(source.xy, source.zw, corner);
  fog_uv = place / fog_size;
  gl_Position = vec4((place - view.xy) * view.zw, 0.0, 1.0);
}
