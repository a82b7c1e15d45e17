uniform vec4 flat_color;

void finish(Surface surface, inout Pixel pixel) {
    pixel.color.rgb = flat_color.rgb;
    pixel.light = decoded(flat_color).rgb;
}
