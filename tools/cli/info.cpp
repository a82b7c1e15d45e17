#include <diorama/core/text.h>
#include <diorama/formats/json_text.h>
#include <fmt/core.h>

#include "progress.h"
#include "setup.h"

namespace cli {
namespace {

void print_json(const dio::Summary& summary) {
    using dio::to_value;
    const dio::Aabb box = summary.bounds.empty() ? dio::Aabb{dio::DVec3(0), dio::DVec3(0)} : summary.bounds;
    dio::Value::List clips;
    for (const auto& [name, seconds, frames] : summary.clips)
        clips.push_back({dio::Value::Record{
            {"name", {name}}, {"seconds", to_value(static_cast<float>(seconds))}, {"frames", to_value(frames)}}});
    std::string text;
    dio::append_json(text, {dio::Value::Record{
                               {"nodes", to_value(summary.nodes)},
                               {"triangles", to_value(summary.triangles)},
                               {"lines", to_value(summary.lines)},
                               {"points", to_value(summary.points)},
                               {"area", to_value(summary.area)},
                               {"joints", to_value(summary.joints)},
                               {"bounds", {dio::Value::Record{{"min", to_value(box.min)}, {"max", to_value(box.max)}}}},
                               {"clips", {std::move(clips)}},
                               {"files", to_value(summary.files)},
                               {"missing_files", to_value(summary.missing_files)}}});
    fmt::print("{}\n", text);
}

void print_text(const dio::Summary& summary) {
    const auto row = [](std::string_view name, const auto& value) { fmt::print("{:<11}{}\n", name, value); };
    const auto three = [](const dio::DVec3& vector) {
        return fmt::format("{:.7g}, {:.7g}, {:.7g}", vector.x, vector.y, vector.z);
    };
    row("nodes", summary.nodes);
    row("triangles", summary.triangles);
    if (summary.lines > 0) row("lines", summary.lines);
    if (summary.points > 0) row("points", summary.points);
    row("area", fmt::format("{:.7g}", summary.area));
    if (!summary.bounds.empty()) {
        row("size", three(summary.bounds.size()));
        row("from", three(summary.bounds.min));
        row("to", three(summary.bounds.max));
    }
    if (summary.joints > 0) row("joints", summary.joints);
    for (const auto& [name, seconds, frames] : summary.clips)
        row("clip", fmt::format("{}: {:.4g} s, {} frames", dio::on_one_line(name), seconds, frames));
    for (const auto& file : summary.missing_files) row("missing", dio::on_one_line(file.string()));
}

}  // namespace

void info(const LoadOptions& load, bool json) {
    mount_all(load);
    dio::Scene scene;
    load_scene(scene, load);
    const dio::Summary summary = [&] {
        const Progress progress("Measuring");
        return dio::summarize(scene.root());
    }();
    (json ? print_json : print_text)(summary);
}

}  // namespace cli
