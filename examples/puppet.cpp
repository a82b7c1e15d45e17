// A figure of capsules, posed by 17 angles. Each swings 2 degrees a tick, and turns back every 16 ticks.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Puppet"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x1B2130);
    scene.add<dio::Camera>({.fov = 30}, {.position = {3.2, 1.7, 3.2}, .rotation = {-11.5F, 45, 0}})
        ->attach<dio::Orbit>({.center = {0, 0.78, 0}});
    scene.add<dio::Cylinder>({.radius = 0.8F, .height = 0.06F, .slices = 96}, {.position = {0, -0.03, 0}})
        ->set_material({.color = dio::rgb(0x39425A)});

    // A joint is a ball, and a limb is a capsule that reaches from its joint along Y.
    const auto joint = [](dio::Node parent, const dio::DVec3& position, float radius) -> dio::Node {
        const auto ball = parent.add<dio::Sphere>({.radius = radius}, {.position = position});
        ball->set_material({.color = dio::rgb(0x8A5A2B), .roughness = 0.35F});
        return ball;
    };
    const auto limb = [](dio::Node from, float reach, float radius) -> dio::Node {
        const auto capsule = from.add<dio::Capsule>({.radius = radius, .height = std::abs(reach) - 2 * radius},
                                                    {.position = {0, reach / 2, 0}});
        capsule->set_material({.color = dio::rgb(0xE9B872), .roughness = 0.45F});
        return capsule;
    };
    struct Angle {
        dio::Node joint;
        int axis;
        float middle;
        float way;
    };
    std::vector<Angle> angles;

    const dio::Node pelvis = scene.add<dio::Group>({}, {.position = {0, 0.93, 0}});
    limb(pelvis, 0.34F, 0.1F).set_options({.position = {0, 0.04, 0}, .rotation = {0, 0, 90}});
    const dio::Node waist = joint(pelvis, {0, 0.15, 0}, 0.08F);
    limb(waist, 0.44F, 0.125F).set_scale({1.3F, 1, 0.9F});
    const dio::Node neck = joint(waist, {0, 0.46, 0}, 0.045F);
    limb(neck, 0.26F, 0.095F);
    angles.insert(angles.end(), {{neck, 0, 0, 1}, {neck, 1, 0, -1}, {waist, 1, 0, 1}});
    for (const float side : {-1.0F, 1.0F}) {
        const dio::Node shoulder = joint(waist, {0.19 * side, 0.35, 0}, 0.052F);
        limb(shoulder, -0.3F, 0.047F);
        const dio::Node elbow = joint(shoulder, {0, -0.3, 0}, 0.038F);
        limb(elbow, -0.33F, 0.039F);
        const dio::Node hip = joint(pelvis, {0.09 * side, -0.04, 0}, 0.062F);
        limb(hip, -0.41F, 0.068F);
        const dio::Node knee = joint(hip, {0, -0.41, 0}, 0.05F);
        limb(knee, -0.41F, 0.052F);
        const dio::Node ankle = joint(knee, {0, -0.41, 0}, 0.038F);
        limb(ankle, 0.24F, 0.04F).set_options({.position = {0, -0.035, 0.06}, .rotation = {90, 0, 0}});
        angles.insert(angles.end(), {{shoulder, 0, 0, side},
                                     {shoulder, 2, 18 * side, side},
                                     {elbow, 0, -40, side},
                                     {hip, 0, -8, -side},
                                     {hip, 1, 0, side},
                                     {knee, 0, 20, -side},
                                     {ankle, 0, -8, side}});
    }

    pelvis.on_update([angles](dio::Node& /*node*/, const dio::Tick& tick) {
        constexpr double ticks_per_second = 24;
        const double swing = 2 * (std::abs(std::fmod(tick.time * ticks_per_second, 32) - 16) - 8);
        for (const Angle& angle : angles) {
            dio::Vec3 rotation = angle.joint.rotation();
            rotation[angle.axis] = angle.middle + angle.way * static_cast<float>(swing);
            angle.joint.set_rotation(rotation);
        }
    });
    return app.run();
}
