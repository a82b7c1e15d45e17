#include "diorama/actor/follow_path.h"

#include "diorama/asset/sampling.h"
#include "diorama/asset/spline.h"

namespace dio {

/// A track whose times are meters, and whose values count from the first point.
struct FollowPath::Route {
    std::vector<DVec3> points;
    bool closed;
    bool smooth;
    Track track{};

    explicit Route(const FollowPath& path) : points(path.points), closed(path.closed), smooth(path.smooth) {
        check_properties(path);
        std::vector<Vec3> corners;
        corners.reserve(points.size());
        for (const DVec3& point : points) corners.emplace_back(point - points[0]);
        constexpr std::size_t finest = 32;
        if (smooth)
            corners = spline_through(corners, static_cast<int>(std::min(finest, most_spline_points / corners.size())),
                                     closed);
        if (closed) corners.push_back(corners.front());
        double along = 0;
        for (std::size_t at = 0; at < corners.size(); ++at) {
            along += at == 0 ? 0 : dio::distance(DVec3(corners[at - 1]), DVec3(corners[at]));
            track.add(static_cast<float>(along), corners[at]);
        }
    }
};

void FollowPath::describe(PropertyList<FollowPath>& list) {
    list.name("FollowPath", "Takes its node along a path at a steady speed.");
    list.add("points", &FollowPath::points, "In the parent's space.", {.at_least = -1e15, .at_most = 1e15});
    list.add("closed", &FollowPath::closed, "Join the last point to the first.");
    list.add("smooth", &FollowPath::smooth, "A curve through the points, with no corners.");
    list.add("speed", &FollowPath::speed, "Meters a second.", {.at_least = -1e15, .at_most = 1e15});
    list.add("playback", &FollowPath::playback, "What it does at the end.");
    list.add("turns", &FollowPath::turns, "Face the way that it goes.");
    list.add("distance", &FollowPath::distance, "Meters along the path.");
}

bool FollowPath::update(Node& node, const Tick& tick) {
    if (points.empty()) return true;
    const bool starting = !route;
    if (!route || route->points != points || route->closed != closed || route->smooth != smooth)
        route = std::make_shared<const Route>(*this);
    const Track& track = route->track;
    const double length = track.times.back();
    if (starting && playback == Playback::once && speed < 0 && distance == 0) distance = length;
    distance = kept_time(playback, distance + speed * tick.seconds, length);
    const double along = shown_time(playback, distance, length);
    const auto point_at = [&](double meters) {
        return vector_at(track,
                         {static_cast<float>(kept_time(closed ? Playback::loop : Playback::once, meters, length))});
    };
    node.set_position(points[0] + DVec3(point_at(along)));

    // Looking a little either way makes the heading change gradually over the corners of the curve's pieces.
    const double look = length / static_cast<double>(track.times.size()) / (smooth ? 2 : 1000);
    const bool backward = ((speed < 0) != (distance > length)) != node.type().faces_negative_z;
    const Vec3 heading = (point_at(along + look) - point_at(along - look)) * (backward ? -1.0F : 1.0F);
    if (turns && heading != Vec3(0)) node.set_orientation(rotation_toward(heading, {0, 1, 0}));
    return playback != Playback::once || distance != (speed < 0 ? 0 : length);
}

}  // namespace dio
