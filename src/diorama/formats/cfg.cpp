#include "diorama/formats/cfg.h"

#include "diorama/core/fail.h"
#include "diorama/formats/animation_list.h"
#include "diorama/formats/cal3d.h"
#include "diorama/formats/md3.h"

namespace dio {

ModelData read_cfg(const Source& source) {
    if (is_cal3d_cfg(source)) return read_cal3d(source);
    if (!is_animation_list(source))
        fail("{}: it has neither the rows of frames of a Quake 3 animation.cfg, nor a Cal3D skeleton or mesh",
             source.name);
    return read_md3_player(source);
}

}  // namespace dio
