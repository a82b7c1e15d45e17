#pragma once

#include "diorama/asset/spline.h"
#include "diorama/shapes/arrow.h"
#include "diorama/shapes/booleans.h"
#include "diorama/shapes/cube.h"
#include "diorama/shapes/cylinder.h"
#include "diorama/shapes/disk.h"
#include "diorama/shapes/dxf.h"
#include "diorama/shapes/grid.h"
#include "diorama/shapes/height_field.h"
#include "diorama/shapes/mesh_editing.h"
#include "diorama/shapes/painted_cube.h"
#include "diorama/shapes/patch.h"
#include "diorama/shapes/pipe.h"
#include "diorama/shapes/plane.h"
#include "diorama/shapes/polygon.h"
#include "diorama/shapes/polyhedra.h"
#include "diorama/shapes/resampling.h"
#include "diorama/shapes/revolution.h"
#include "diorama/shapes/sphere.h"
#include "diorama/shapes/superellipsoid.h"
#include "diorama/shapes/teapot.h"
#include "diorama/shapes/torus.h"

namespace dio {

/// Linking the module calls it.
void register_shapes();  // NOLINT(readability-redundant-declaration)

}  // namespace dio
