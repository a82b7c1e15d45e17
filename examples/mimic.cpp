// A figure copies poses that arrive as OSC messages over UDP. This program sends them too, from a recording.
//
// To let a tracker of your own take over, stop the recording with Space, and send to the port that the caption
// shows, on 127.0.0.1. A bone takes a quaternion away from rest, and a morph target a weight:
//
//     oscsend 127.0.0.1 39539 /diorama/bone sffff head 0 0.38 0 0.92
//     oscsend 127.0.0.1 39539 /diorama/morph sf smile 1
//
// Messages of the Virtual Motion Capture protocol work too; LivePose::bones matches its names to the figure's.
#include <diorama/diorama.h>

namespace {

constexpr double samples_a_second = 30;

/// Stands in for a tracker's log: an actor in a scene of its own waves, jumps and walks.
std::vector<dio::PoseSample> record_performance() {
    dio::Scene stage;
    auto performer = stage.add<dio::Actor>({.model = dio::mascot()});
    std::vector<dio::PoseSample> recording;
    for (const auto& [clip, samples] : {std::pair("wave", 60), {"jump", 42}, {"walk", 72}, {"stand", 30}}) {
        performer->play(clip);
        for (int count = 0; count < samples; ++count) {
            stage.step(1 / samples_a_second);
            recording.push_back(sample_pose(performer));
        }
    }
    return recording;
}

}  // namespace

int main() {
    dio::App app({.title = "Mimic"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x16323A);
    scene.add<dio::Camera>({.fov = 26}, {.position = {-1.2, 1.5, 4.7}, .rotation = {-8, -14.3F, 0}})
        ->attach<dio::Orbit>({.center = {0, 0.82, 0}});
    scene.add<dio::Cylinder>({.radius = 0.65F, .height = 0.08F, .slices = 96}, {.position = {0, -0.04, 0}})
        ->set_material({.color = dio::rgb(0x4F8590), .roughness = 1});

    // If the usual port is taken, as by another copy of this program, any free one will do.
    dio::Result<dio::PoseStream> usual = dio::PoseStream::listen();
    const dio::PoseStream stream = usual ? *usual : dio::or_throw(dio::PoseStream::listen({.port = 0}));
    scene.add<dio::Actor>({.model = dio::mascot(), .clip = "stand"})->attach<dio::LivePose>({.stream = stream});

    const dio::PoseSender sender = dio::or_throw(dio::PoseSender::to({.port = stream.port()}));
    const std::vector<dio::PoseSample> recording = record_performance();
    auto caption =
        scene.add<dio::HudText>({.text = "Space  Stop the recording, and show the port", .pixels = {24, 20}});
    std::size_t sent = 0;
    const dio::TimerId playing = scene.timers().every(
        1 / samples_a_second, [&] { dio::or_throw(sender.send(recording[sent++ % recording.size()])); });
    app.on_key(dio::Key::space, [&] {
        scene.timers().cancel(playing);
        caption->set(&dio::HudText::text, "Listening on 127.0.0.1, port " + std::to_string(stream.port()));
    });
    return app.run();
}
