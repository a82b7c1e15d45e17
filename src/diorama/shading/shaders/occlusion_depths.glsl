// What both steps of ambient occlusion know of the scene. parameters().x is the radius in meters, or 0.
uniform sampler2D depths;

ivec2 inside(ivec2 texel) { return clamp(texel, ivec2(0), textureSize(depths, 0) - 1); }
// Squares of it must stay finite.
float depth_at(ivec2 texel) { return min(texelFetch(depths, inside(texel), 0).r, 1e15); }
// Meters that the picture's height spans at a depth.
float height_at(float depth) { return 2.0 * view_position(vec2(0.0), depth).y; }
float radius_at(float depth) {
    return parameters().x > 0.0 ? min(parameters().x, 0.3 * height_at(depth)) : 0.1 * height_at(depth);
}
