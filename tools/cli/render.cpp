#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "progress.h"
#include "setup.h"

namespace cli {
namespace {

/// The name with its %d, or %04d, replaced by the frame's number.
std::filesystem::path numbered(const std::filesystem::path& pattern, std::int64_t frame) {
    std::string name = pattern.filename().string();
    for (std::size_t mark = name.find('%'); mark != std::string::npos; mark = name.find('%', mark + 1)) {
        const std::size_t end = name.find_first_not_of("0123456789", mark + 1);
        if (end == std::string::npos || name[end] != 'd' || end - mark > 3) continue;
        const int width = end == mark + 1 ? 1 : std::stoi(name.substr(mark + 1));
        return pattern.parent_path() / name.replace(mark, end + 1 - mark, fmt::format("{:0{}}", frame, width));
    }
    throw UsageError("with --frames, the output's name needs a place for the number, as in frame%04d.png");
}

void check_output(const RenderOptions& options) {
    const std::string extension = dio::extension_of(options.file);
    if (options.output == Output::depth ? extension != ".exr" && extension != ".pfm" : extension != ".png") {
        throw UsageError(fmt::format("{}: the output must be a {} file", options.file.string(),
                                     options.output == Output::depth ? ".exr or .pfm" : ".png"));
    }
    if (options.traced && options.output != Output::color) throw UsageError("--path-trace gives only --output color");
    if (options.frames) static_cast<void>(numbered(options.file, 0));
}

dio::Image normal_picture(const dio::Raster<dio::Vec3>& normals) {
    dio::Image image(normals.size());
    std::ranges::transform(normals.pixels(), image.pixels().begin(), [](const dio::Vec3& normal) {
        const dio::Vec3 shifted = normal * 0.5F + 0.5F;
        return normal == dio::Vec3(0) ? dio::Rgba8{} : dio::to_rgba8({shifted.x, shifted.y, shifted.z});
    });
    return image;
}

/// Nodes count from 1 in tree order, with the low byte in red.
dio::Image id_picture(const dio::Raster<dio::Node>& nodes, const dio::Scene& scene) {
    std::unordered_map<dio::Node, std::size_t> numbers{{dio::Node(), 0}};
    for (const dio::Node node : scene.root().descendants()) numbers.emplace(node, numbers.size());
    dio::Image image(nodes.size());
    std::ranges::transform(nodes.pixels(), image.pixels().begin(), [&](dio::Node node) {
        const auto byte = [number = numbers.at(node)](unsigned shift) {
            return static_cast<std::uint8_t>(number >> shift);
        };
        return dio::Rgba8{byte(0), byte(8), byte(16)};
    });
    return image;
}

dio::Result<> save_frame(const dio::Scene& scene, dio::View& view, const RenderOptions& options,
                         const std::filesystem::path& file, Progress& progress) {
    if (options.traced) {
        const auto report_share = [&](double share) { return progress.set_share(share); };
        return dio::save_image(dio::or_throw(dio::path_trace(scene, view, options.tracing, report_share)), file);
    }
    const Output output = options.output;
    if (output == Output::color) return view.save(file);
    const dio::DataImages data = dio::or_throw(view.data_images());
    if (output == Output::depth) return dio::save_image(data.depth, file);
    return dio::save_image(output == Output::normal ? normal_picture(data.normals) : id_picture(data.nodes, scene),
                           file);
}

}  // namespace

void render(const LoadOptions& load, const LookOptions& look, const RenderOptions& options) {
    check_output(options);
    mount_all(load);
    dio::Scene scene;
    dio::View view(scene, look.size);
    load_scene(scene, load);
    scene.step(0);  // Behaviors get to show how things start.
    set_look(view, look);
    const auto [camera, added] = set_camera(scene, view, look);
    if (added && !look.eye && !look.target && !options.frames) close_in(camera, look.size);

    Progress progress("Drawing");
    const FrameRange frames = options.frames.value_or(FrameRange{});
    double time = 0;
    for (std::int64_t frame = frames.first; frame <= frames.last; frame += frames.step) {
        if (options.frames)
            progress.set_activity(fmt::format("Drawing frame {} of {} to {}", frame, frames.first, frames.last));
        const double now = static_cast<double>(frame) / options.fps;
        scene.advance(now - std::exchange(time, now));
        dio::or_throw(
            save_frame(scene, view, options, options.frames ? numbered(options.file, frame) : options.file, progress));
    }
}

}  // namespace cli
