#pragma once

namespace dio::glscene {

void register_plant_classes();

}  // namespace dio::glscene
