// The corners of render/shadow_volumes.h. Those at infinity are kept inside the far plane.
layout(location = 0) in vec4 a_corner;

void main() {
    gl_Position = frame.view_projection * a_corner;
    gl_Position.z = min(gl_Position.z, gl_Position.w * 0.999998);
}
