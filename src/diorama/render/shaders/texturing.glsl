// Trilinear filtering blurs more than a pixel's area calls for, and the bias takes that back.
vec4 texel(sampler2D image, vec2 uv) { return texture(image, uv, -0.6); }

vec2 mesh_uv() {
#if UVS || HOOK_DISPLACE
    return v_uv;
#else
    return vec2(0.0);
#endif
}
