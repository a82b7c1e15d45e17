uniform vec4 phong;  // The specular color, and the shininess.

vec3 lit(Surface surface, Lamp lamp) {
    float incidence = dot(surface.normal, lamp.direction);
    float shine = pow(max(dot(reflect(-lamp.direction, surface.normal), surface.to_eye), 1e-6), phong.w);
    return incidence > 0.0 ? (surface.color.rgb * lamp.color * incidence + phong.rgb * lamp.specular * shine) * lamp.strength : vec3(0.0);
}
