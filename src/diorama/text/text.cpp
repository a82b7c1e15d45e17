#include "diorama/text/text.h"

namespace dio {

void register_text() {
    register_type<FlatText>();
    register_type<SpaceText>();
    register_type<HudText>();
    register_type<HudSprite>();
}

}  // namespace dio
