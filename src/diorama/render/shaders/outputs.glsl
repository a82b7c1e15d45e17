#if DATA_OUTPUT
layout(location = 0) out uvec4 out_data;
#else
layout(location = 0) out vec4 out_color;
#endif
#if OUTPUTS > 1
layout(location = 1) out vec4 out_light;
#endif
#if OUTPUTS > 2
layout(location = 2) out vec4 out_third;
#endif
#if OUTPUTS > 3
layout(location = 3) out vec4 out_fourth;
#endif

void write_further(vec4 light, vec4 third, vec4 fourth) {
#if OUTPUTS > 1
    // A half float holds no more.
    out_light = min(light, 60000.0);
#endif
#if OUTPUTS > 2
    out_third = third;
#endif
#if OUTPUTS > 3
    out_fourth = fourth;
#endif
}
