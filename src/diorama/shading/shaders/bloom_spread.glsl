// Softens one image by parameters().x of its texels, and mixes parameters().y of that into another.
uniform sampler2D wide;
uniform sampler2D own;

vec4 effect(vec2 uv) {
    vec2 reach = parameters().x / vec2(textureSize(wide, 0));
    vec2 other = vec2(reach.x, -reach.y);
    vec4 sum = textureLod(wide, uv - reach, 0.0) + textureLod(wide, uv + reach, 0.0) +
               textureLod(wide, uv - other, 0.0) + textureLod(wide, uv + other, 0.0);
    return mix(textureLod(own, uv, 0.0), 0.25 * sum, parameters().y);
}
