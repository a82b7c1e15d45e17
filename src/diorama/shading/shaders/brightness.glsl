// The gray that looks as bright as a displayed color: Rec. 709's weights, with squares standing for linear light.
float brightness(vec3 color) { return sqrt(dot(color * color, vec3(0.2126, 0.7152, 0.0722))); }
