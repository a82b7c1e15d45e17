#pragma once

namespace dio::glscene {

void register_actor_classes();

}  // namespace dio::glscene
