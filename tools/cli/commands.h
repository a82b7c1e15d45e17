#pragma once

#include <diorama/diorama.h>
#include <diorama/trace/baking.h>
#include <diorama/trace/path_tracer.h>

/// The subcommands. Each throws dio::Error for bad input, and UsageError for a bad command line.
namespace cli {

struct UsageError : dio::Error {
    using Error::Error;
};

struct LoadOptions {
    std::vector<std::filesystem::path> files;
    std::vector<std::filesystem::path> mounts;
    std::string clip{};
    double time = 0;
};

/// What both `view` and `render` take.
struct LookOptions {
    dio::Size size{1280, 720};
    std::optional<dio::DVec3> eye;
    std::optional<dio::DVec3> target;
    std::optional<float> fov;
    std::optional<float> ortho;
    std::filesystem::path environment;
    dio::ViewSettings settings;
};

enum class Output : std::uint8_t { color, depth, normal, id };
constexpr auto enum_names(Output /*tag*/) {
    return std::to_array<std::string_view>({"color", "depth", "normal", "id"});
}

struct FrameRange {
    int first = 0;
    int last = 0;
    int step = 1;
};

struct RenderOptions {
    std::filesystem::path file;
    Output output = Output::color;
    std::optional<FrameRange> frames;
    double fps = 30;
    bool traced = false;
    dio::PathTraceOptions tracing;
};

struct BakeRequest {
    std::filesystem::path file;
    dio::BakeOptions light;
};

void view(const LoadOptions& load, const LookOptions& look);
void render(const LoadOptions& load, const LookOptions& look, const RenderOptions& options);
void info(const LoadOptions& load, bool json);
void convert(const LoadOptions& load, const std::filesystem::path& output);
void bake(const LoadOptions& load, const LookOptions& look, const BakeRequest& request);
void types(bool json);

}  // namespace cli
