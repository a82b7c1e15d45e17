#include "diorama/shading/shading.h"

#include "diorama/shading/glscene_shading.h"

namespace dio {

void register_shading() {
    register_type<Mirror>();
    register_type<Projector>();
    register_type<RenderTarget>();
    register_type<ReflectionProbe>();
    register_type<AmbientOcclusion>();
    register_type<Bloom>();
    register_type<LightShafts>();
    register_type<Blur>();
    register_type<MotionBlur>();
    register_type<Grayscale>();
    register_type<Thermal>();
    register_type<Dream>();
    register_type<NightVision>();
    register_type<Pixelate>();
    register_type<Posterize>();
    register_type<Frost>();
    register_type<Distortion>();
    register_type<Cel>();
    register_type<Outline>();
    register_type<HiddenLine>();
    register_type<Phong>();
    register_type<Parallax>();
    register_type<Splat>();
    register_type<Fur>();
    register_type<Combiner>();
    glscene::register_shading_classes();
}

}  // namespace dio
