#include "diorama/actor/actors.h"

namespace dio {

void register_actors() {
    register_type<Actor>();
    register_type<FollowBone>();
    register_type<FollowPath>();
    register_type<ReachFor>();
    register_type<LookAt>();
    register_type<ShowBones>();
}

}  // namespace dio
