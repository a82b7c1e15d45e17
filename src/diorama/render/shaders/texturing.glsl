// Trilinear filtering blurs more than a pixel's area calls for, and the bias takes that back.
vec4 texel(sampler2D image, vec2 uv) { return texture(image, uv, -0.6); }

// For storage that the driver does not decode from sRGB.
vec4 decoded(vec4 color) {
    return vec4(mix(color.rgb / 12.92, pow((color.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, color.rgb)), color.a);
}

vec2 mesh_uv() {
#if UVS
    return v_uv;
#else
    return vec2(0.0);
#endif
}
