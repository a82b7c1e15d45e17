#include "diorama/scene/background_color.h"

#include "diorama/render/frame.h"

namespace dio {

void BackgroundColor::apply(Node& /*node*/, Frame& frame) const {
    frame.add_pass(Stage::background, [paint = Vec4(color.r, color.g, color.b, 1) * color.a](const PassContext& pass) {
        pass.device.clear_color(paint);
    });
}

void BackgroundColor::describe(PropertyList<BackgroundColor>& list) {
    list.name("BackgroundColor", "Paints over the view's own background.");
    list.add("color", &BackgroundColor::color, "It is never tone-mapped.");
}

}  // namespace dio
