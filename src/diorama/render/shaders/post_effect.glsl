// Runs a program's own effect for each pixel. UVs span the picture from its top left.
uniform sampler2D source_picture;
uniform sampler2D source_light;

vec2 picture_size() { return vec2(textureSize(source_picture, 0)); }
vec4 picture(vec2 uv) { return textureLod(source_picture, vec2(uv.x, 1.0 - uv.y), 0.0); }
vec3 picture_light(vec2 uv) { return textureLod(source_light, vec2(uv.x, 1.0 - uv.y), 0.0).rgb; }

// Between places in the picture and the camera's space, which has X right and Y up, and looks along -Z.
vec3 view_position(vec2 uv, float depth) {
    return vec3((uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0)) * frame.lens.xy * (frame.lens.z > 0.5 ? 1.0 : depth), -depth);
}
vec2 view_uv(vec3 position) { return position.xy / (frame.lens.xy * (frame.lens.z > 0.5 ? 1.0 : -position.z)) * vec2(0.5, -0.5) + 0.5; }

vec4 effect(vec2 uv);

void main() {
    vec2 share = viewport_share(gl_FragCoord.xy);
    // An image's first row is its top, and a target's its bottom.
    out_color = effect(IMAGE_PASS != 0 ? share : vec2(share.x, 1.0 - share.y));
}
