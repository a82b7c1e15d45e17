uniform sampler2D means;

vec4 effect(vec2 uv) { return texelFetch(means, ivec2(uv * picture_size() / parameters().x), 0); }
