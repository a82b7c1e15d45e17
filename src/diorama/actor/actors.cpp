#include "diorama/actor/actors.h"

#include "diorama/actor/glscene_actor.h"

namespace dio {

void register_actors() {
    register_type<Actor>();
    register_type<FollowBone>();
    register_type<FollowPath>();
    register_type<ReachFor>();
    register_type<LookAt>();
    register_type<ShowBones>();
    glscene::register_actor_classes();
}

}  // namespace dio
