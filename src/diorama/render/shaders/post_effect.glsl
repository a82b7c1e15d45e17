// Runs a program's own effect over the finished picture. UVs span the viewport from its top left.
uniform sampler2D source_picture;
layout(location = 0) out vec4 out_color;

vec2 picture_size() { return 1.0 / frame.viewport.zw; }

vec4 picture(vec2 uv) {
    vec2 pixel = clamp(vec2(uv.x, 1.0 - uv.y) * picture_size(), vec2(0.5), picture_size() - 0.5);
    return textureLod(source_picture, (frame.viewport.xy + pixel) / vec2(textureSize(source_picture, 0)), 0.0);
}

vec4 effect(vec2 uv);

void main() {
    vec2 share = viewport_share(gl_FragCoord.xy);
    out_color = effect(vec2(share.x, 1.0 - share.y));
}
