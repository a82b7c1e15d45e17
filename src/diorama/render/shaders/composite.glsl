// Copies a picture of the target's size, pixel for pixel, through the blend state.
uniform sampler2D source_picture;
layout(location = 0) out vec4 out_color;

void main() { out_color = texelFetch(source_picture, ivec2(gl_FragCoord.xy), 0); }
