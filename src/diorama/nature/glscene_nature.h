#pragma once

namespace dio::glscene {

/// Adds GLScene's skies, atmosphere, water and lens flares to the table of classes.
void register_nature_classes();

}  // namespace dio::glscene
