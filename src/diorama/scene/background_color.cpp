#include "diorama/scene/background_color.h"

#include "diorama/render/frame.h"

namespace dio {

void BackgroundColor::apply(Node& /*node*/, Frame& frame) const {
    frame.settings().background = color;
    frame.settings().show_environment = false;
}

void BackgroundColor::describe(PropertyList<BackgroundColor>& list) {
    list.name("BackgroundColor", "Paints over the view's own background.");
    list.add("color", &BackgroundColor::color, "It is never tone-mapped.");
}

}  // namespace dio
