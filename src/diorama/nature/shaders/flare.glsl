// A flare arises in the lens, so its colors are not exposed or tone-mapped.
uniform sampler2D flare_openness;

void finish(Surface surface, inout Pixel pixel) {
    pixel.color = vec4(encoded(surface.color.rgb), surface.color.a * parameters().x * texelFetch(flare_openness, ivec2(0), 0).r);
}
