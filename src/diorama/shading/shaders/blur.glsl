// parameters() holds the blurred image's gain, and the share of the picture that it covers.
uniform sampler2D soft;
uniform float partial;  // 1 if that image is of a part of the scene, and covers only where it is opaque.

vec4 effect(vec2 uv) {
    vec4 blur = textureLod(soft, uv, 0.0);
    float cover = parameters().a;
    vec4 kept = picture(uv) * (1.0 - cover * mix(1.0, blur.a, partial));
    // What is not in place of the picture lightens it, as on a screen, and so seldom clips.
    vec3 color = min(kept.rgb + blur.rgb * parameters().rgb * (1.0 - kept.rgb * (1.0 - cover)), 1.0);
    return vec4(color, max(kept.a + blur.a * cover, max(max(color.r, color.g), color.b)));
}
