// The environment's panorama, behind everything.
uniform sampler2D source_picture;
layout(location = 0) out vec4 out_color;

void main() {
    vec2 place = viewport_share(gl_FragCoord.xy) * 2.0 - 1.0;
    vec3 way = frame.forward.xyz + frame.right.xyz * place.x + frame.up.xyz * place.y;
    vec2 uv = vec2(0.5 + atan(way.z, way.x) * 0.15915494, atan(length(way.xz), way.y) * 0.31830989);
    out_color = vec4(to_display(textureLod(source_picture, uv, 0.0).rgb * environment_intensity()), 1.0);
}
