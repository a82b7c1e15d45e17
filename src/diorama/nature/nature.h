#pragma once

#include "diorama/nature/atmosphere.h"
#include "diorama/nature/earth_sky.h"
#include "diorama/nature/fog_volume.h"
#include "diorama/nature/lens_flare.h"
#include "diorama/nature/sky_box.h"
#include "diorama/nature/sky_dome.h"
#include "diorama/nature/water.h"

namespace dio {

/// Linking Diorama::nature calls it.
void register_nature();  // NOLINT(readability-redundant-declaration)

}  // namespace dio
