#pragma once

#include "diorama/shading/ambient_occlusion.h"
#include "diorama/shading/bloom.h"
#include "diorama/shading/blur.h"
#include "diorama/shading/filters.h"
#include "diorama/shading/light_shafts.h"
#include "diorama/shading/mirror.h"
#include "diorama/shading/motion_blur.h"
#include "diorama/shading/projector.h"
#include "diorama/shading/render_target.h"
#include "diorama/shading/surface_shaders.h"

namespace dio {

/// Linking Diorama::shading calls it.
void register_shading();  // NOLINT(readability-redundant-declaration)

}  // namespace dio
