#include "diorama/formats/cfg.h"

#include "diorama/core/fail.h"
#include "diorama/formats/animation_list.h"
#include "diorama/formats/md3.h"

namespace dio {

ModelData read_cfg(const Source& source) {
    if (!is_animation_list(source))
        fail("{}: it has no rows of frames, so it is not a Quake 3 animation.cfg", source.name);
    return read_md3_player(source);
}

}  // namespace dio
