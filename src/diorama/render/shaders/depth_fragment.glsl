// For surfaces that cut nothing away, when only their depth or their cover is wanted.
layout(location = 0) out vec4 out_color;

void main() { out_color = DEPTH_OUTPUT != 0 ? vec4(meters_of(gl_FragCoord.z)) : frame.paint; }
