#pragma once

namespace dio::glscene {

/// Adds GLScene's solids and flat shapes to the table of classes.
void register_shape_classes();

}  // namespace dio::glscene
