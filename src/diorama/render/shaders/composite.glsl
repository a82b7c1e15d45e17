// Copies a picture, pixel for pixel, through the blend state. One of the viewport's size lies at its corner.
uniform sampler2D source_picture;

void main() {
    bool fits = textureSize(source_picture, 0) == ivec2(viewport_size() + 0.5);
    out_color = texelFetch(source_picture, ivec2(gl_FragCoord.xy - (fits ? frame.viewport.xy : vec2(0.0))), 0);
}
