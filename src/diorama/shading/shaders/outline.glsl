#stage vertex
uniform float outline_width;

void displace(inout Vertex vertex) {
    float angle = 6.2831853 * pass_share();
    vertex.offset += (camera_right() * cos(angle) + camera_up() * sin(angle)) * outline_width * vertex.pixel_size;
}

#stage fragment
uniform vec4 outline_color;

void finish(Surface surface, inout Pixel pixel) {
    pixel.color.rgb = outline_color.rgb;
    pixel.light = decoded(outline_color).rgb;
}
