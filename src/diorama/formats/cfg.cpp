#include "diorama/formats/cfg.h"

#include "diorama/core/fail.h"
#include "diorama/formats/animation_list.h"
#include "diorama/formats/cal3d.h"
#include "diorama/formats/md3.h"

namespace dio {

ModelData read_cfg(const Source& source) {
    if (is_cal3d_cfg(source)) return read_cal3d(source);
    if (is_cal3d_cfg(source)) return read_cal3d(source);
    if (is_animation_list(source)) return read_md3_player(source);
    fail("{}: it is neither a Quake 3 animation.cfg, with rows of frames, nor a Cal3D model's list of files",
         source.name);
}

}  // namespace dio
