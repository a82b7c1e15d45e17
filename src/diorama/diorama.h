#pragma once

/// All that most programs need. Extending the renderer takes <diorama/render/frame.h> too.

#include "diorama/app/app.h"
#include "diorama/asset/files.h"
#include "diorama/asset/mesh_tools.h"
#include "diorama/core/log.h"
#include "diorama/formats/image_files.h"
#include "diorama/formats/shader_files.h"
#include "diorama/scene/geometry.h"
#include "diorama/scene/group.h"
#include "diorama/scene/hot_reload.h"
#include "diorama/scene/lines.h"
#include "diorama/scene/model.h"
#include "diorama/scene/navigation.h"
#include "diorama/scene/post_effect.h"
#include "diorama/scene/proxy.h"
#include "diorama/scene/section_plane.h"
#include "diorama/scene/spin.h"
#include "diorama/scene/sprite.h"
#include "diorama/scene/tween.h"
#include "diorama/shapes/shapes.h"
#include "diorama/text/text.h"
