// What the surface's vertex stage hands to its fragment stage.

#define POSITIONS (LIT != 0 || FOG != 0 || DATA_OUTPUT != 0 || OUTPUTS > 2 || CUSTOM != 0 || LAYERS != 0 || SECTIONS != 0)

#if POSITIONS
VARYING vec3 v_position;
#endif
#if NORMALS || WHOLE_FRAGMENT
VARYING vec3 v_normal;
#endif
#if COLORS || WHOLE_FRAGMENT || HOOK_DISPLACE
VARYING vec4 v_color;
#else
flat VARYING vec4 v_color;
#endif
#if LIT || CUSTOM
flat VARYING vec2 v_finish;  // Metallic and roughness.
#endif
#if UVS || WHOLE_FRAGMENT || HOOK_DISPLACE
VARYING vec2 v_uv;
#endif
#if SECOND_UVS
VARYING vec2 v_second_uv;
#endif
#if TANGENTS
VARYING vec4 v_tangent;
#endif
#if LAYERS || CUSTOM
VARYING vec3 v_local;
#endif
#if WHOLE_FRAGMENT
VARYING vec3 v_world;
#endif
#if HAS_TRANSMISSION
flat VARYING float v_scale;
#endif
#if OBJECT_NORMALS
flat VARYING mat3 v_normal_basis;
#endif
#if RIBBONS
flat VARYING vec4 v_ends;  // In pixels.
VARYING float v_along;
#endif
#if LIGHT_LAYERS || SECTIONS
flat VARYING uint v_layers;
#endif
#if DATA_OUTPUT || CUSTOM
flat VARYING uint v_number;
#endif
#ifdef ATTRIBUTE_0
VARYING vec4 ATTRIBUTE_0;
#endif
#ifdef ATTRIBUTE_1
VARYING vec4 ATTRIBUTE_1;
#endif
#ifdef ATTRIBUTE_2
VARYING vec4 ATTRIBUTE_2;
#endif
