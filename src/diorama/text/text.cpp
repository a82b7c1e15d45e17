#include "diorama/text/text.h"

#include "diorama/text/glscene_text.h"

namespace dio {

void register_text() {
    register_type<FlatText>();
    register_type<SpaceText>();
    register_type<HudText>();
    register_type<HudSprite>();
    glscene::register_text_classes();
}

}  // namespace dio
