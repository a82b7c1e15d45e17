#pragma once

namespace dio::glscene {

/// Adds GLScene's text and HUD objects to the table of classes.
void register_text_classes();

}  // namespace dio::glscene
