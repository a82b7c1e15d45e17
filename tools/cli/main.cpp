#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "arguments.h"
#include "progress.h"

namespace cli {
namespace {

constexpr int status_bad_input = 1;
constexpr int status_bad_usage = 2;

using Text = const std::string&;

/// `take` parses and stores the value.
CLI::Option* add_option(CLI::App& command, Text name, Text form, Text help, const std::function<void(Text)>& take) {
    const auto checked = [name, take](Text text) {
        const dio::Result<> done = dio::attempt([&] { take(text); });
        if (!done) throw CLI::ValidationError(name, done.error().message);
    };
    return command.add_option_function<std::string>(name, checked, help)->type_name(form);
}

void add_mount_option(CLI::App& command, LoadOptions& load) {
    command.add_option("--mount", load.mounts, "Seek files in this folder or archive too; later ones win")
        ->type_name("PLACE")
        ->allow_extra_args(false);
}

void add_load_options(CLI::App& command, LoadOptions& load) {
    add_mount_option(command, load);
    command.add_option("--clip", load.clip, "Play this clip (default: the rest pose)")->type_name("NAME_OR_INDEX");
    add_option(command, "--time", "SECONDS", "Advance the scene by this much first",
               [&](Text text) { load.time = parse_number(text, {.at_least = 0, .at_most = 1e6}); });
}

void add_file(CLI::App& command, LoadOptions& load, Text name = "FILE") {
    add_option(command, name, "", "A scene, or a model of any format", [&](Text text) {
        load.files = {text};
    })->required();
    add_load_options(command, load);
}

void add_look_options(CLI::App& command, LookOptions& look) {
    dio::ViewSettings& settings = look.settings;
    add_option(command, "--size", "WxH", "Pixels (default 1280x720)", [&](Text text) { look.size = parse_size(text); });
    add_option(command, "--eye", "X,Y,Z",
               "Where the camera stands (default: the scene's camera, or one that frames all)",
               [&](Text text) { look.eye = parse_point(text); });
    add_option(command, "--target", "X,Y,Z", "What it looks at", [&](Text text) { look.target = parse_point(text); });
    CLI::Option* fov = add_option(command, "--fov", "DEGREES", "Its vertical field of view", [&](Text text) {
        look.fov = parse_number(text, {.at_least = 1e-6, .at_most = 179});
    });
    add_option(command, "--ortho", "HEIGHT", "An orthographic picture, this many meters high", [&](Text text) {
        look.ortho = parse_number(text, {.at_least = 1e-15, .at_most = 1e15});
    })->excludes(fov);
    CLI::Option* environment =
        add_option(command, "--environment", "FILE", "Light the scene with an equirectangular .hdr or .exr",
                   [&](Text text) { look.environment = text; });
    command.add_flag("--show-environment", settings.show_environment, "Draw it behind the scene")->needs(environment);
    add_option(command, "--exposure", "FACTOR", "Multiplies all light (default 1)", [&](Text text) {
        settings.exposure = static_cast<float>(parse_number(text, {.at_least = 0, .at_most = 1e15}));
    });
    add_option(command, "--tone-map", "NAME", "neutral (default), aces, agx or none",
               [&](Text text) { settings.tone_map = parse_choice<dio::ToneMap>(text); });
    add_option(command, "--background", "R,G,B[,A]", "sRGB, 0 to 1",
               [&](Text text) { settings.background = parse_color(text); });
    add_option(command, "--samples", "N", "For anti-aliasing (default 4); 1 turns it off",
               [&](Text text) { settings.samples = parse_count(text, {.at_least = 1, .at_most = 64}); });
}

void add_render_options(CLI::App& command, RenderOptions& options) {
    add_option(command, "-o", "FILE", "The picture to write", [&](Text text) { options.file = text; })->required();
    add_option(command, "--output", "KIND", "color (default), normal or id as .png; depth in meters as .exr or .pfm",
               [&](Text text) { options.output = parse_choice<Output>(text); });
    add_option(command, "--frames", "FIRST:LAST[:STEP]", "Draw these frames, to a name like f%04d.png",
               [&](Text text) { options.frames = parse_frames(text); });
    add_option(command, "--fps", "N", "Frames in a second of the scene's time (default 30)",
               [&](Text text) { options.fps = parse_number(text, {.at_least = 1e-3, .at_most = 1e6}); });
    CLI::Option* traced = add_option(command, "--path-trace", "SAMPLES",
                                     "Trace this many paths of light through each pixel", [&](Text text) {
                                         options.tracing.samples = parse_count(text, {.at_least = 1, .at_most = 1e6});
                                         options.traced = true;
                                     });
    add_option(command, "--bounces", "N", "Of indirect light (default 8)", [&](Text text) {
        options.tracing.bounces = parse_count(text, {.at_least = 0, .at_most = 256});
    })->needs(traced);
    command.add_flag("--denoise", options.tracing.denoise, "Smooth the noise that is left")->needs(traced);
}

void add_bake_options(CLI::App& command, LoadOptions& load, LookOptions& look, BakeRequest& request) {
    dio::BakeOptions& light = request.light;
    add_option(command, "FILE", "", "A scene, a model of any format, or heights", [&](Text text) {
        load.files = {text};
    })->required();
    add_mount_option(command, load);
    add_option(command, "-o", "FILE", "A .dio file; for occlusion, .glb or .gltf too; for heights, .htf",
               [&](Text text) { request.file = text; })
        ->required();
    add_option(command, "--kind", "KIND", "lightmap (default) or occlusion",
               [&](Text text) { light.kind = parse_choice<dio::BakeKind>(text); });
    add_option(command, "--density", "TEXELS", "To the meter (default: about 250,000 in all)", [&](Text text) {
        light.texels_per_meter = static_cast<float>(parse_number(text, {.at_least = 1e-9, .at_most = 1e9}));
    });
    add_option(command, "--samples", "N", "Paths from each texel (default 64)",
               [&](Text text) { light.samples = parse_count(text, {.at_least = 1, .at_most = 1e6}); });
    add_option(command, "--bounces", "N", "Of light between surfaces (default 4)",
               [&](Text text) { light.bounces = parse_count(text, {.at_least = 0, .at_most = 256}); });
    add_option(command, "--distance", "METERS", "Beyond which nothing occludes (default: a quarter of the scene)",
               [&](Text text) {
                   light.occlusion_distance =
                       static_cast<float>(parse_number(text, {.at_least = 1e-15, .at_most = 1e15}));
               });
    add_option(command, "--environment", "FILE", "Light from an equirectangular .hdr or .exr",
               [&](Text text) { look.environment = text; });
    command.add_flag("--only-marked-lights", light.only_marked_lights, "Leave live the lights that are not `baked`");
}

int run(int argc, char** argv) {
    LoadOptions load;
    LookOptions look;
    RenderOptions rendering;
    BakeRequest baked;
    std::filesystem::path converted;
    bool json = false;

    CLI::App program("Views, draws, describes and converts 3D models and scenes.", "diorama");
    program.set_version_flag("--version", "diorama " DIORAMA_VERSION);
    program.get_formatter()->column_width(32);
    program.require_subcommand(0, 1);
    program.footer(
        "Examples:\n  diorama view robot.glb\n  diorama render robot.glb -o robot.png\n  diorama convert scan.ply "
        "scan.glb\n"
        "  diorama render --help\n\nExit status: 0 done, 1 bad input or a failed operation, 2 bad usage.");

    CLI::App& viewing = *program.add_subcommand("view", "Show files in a window");
    viewing.add_option("FILE", load.files, "Models and scenes; they are loaded again when they change")->type_name("");
    add_load_options(viewing, load);
    add_look_options(viewing, look);
    viewing.footer(
        "Drag to orbit, drag with the right button to pan, and turn the wheel to zoom.\n"
        "Tab switches to flying and walking with W, A, S, D, E and Q. F frames the scene.\n"
        "Page Up and Page Down choose a clip, Enter pauses it, comma and period step, and B shows bones.\n"
        "Space hides the statistics, F11 fills the screen, and Escape quits. Drop a file to open it.\n\n"
        "Examples:\n  diorama view robot.glb\n  diorama view room.dio lamp.obj --environment studio.hdr");
    viewing.callback([&] { view(load, look); });

    CLI::App& drawing = *program.add_subcommand("render", "Draw a picture, with no display or GPU");
    add_file(drawing, load);
    add_render_options(drawing, rendering);
    add_look_options(drawing, look);
    drawing.footer(
        "Examples:\n  diorama render robot.glb -o robot.png --size 512x512 --background 0,0,0,0\n"
        "  diorama render room.dio -o depth.exr --output depth --eye 0,1.6,4 --target 0,1,0\n"
        "  diorama render room.dio -o f%04d.png --frames 0:59 --fps 30\n"
        "  diorama render room.dio -o room.png --path-trace 64 --denoise");
    drawing.callback([&] { render(load, look, rendering); });

    CLI::App& describing = *program.add_subcommand("info", "Count and measure what a file holds");
    add_file(describing, load);
    describing.add_flag("--json", json, "For programs");
    describing.footer("Examples:\n  diorama info part.stl\n  diorama info room.dio --time 2 --json");
    describing.callback([&] { info(load, json); });

    CLI::App& converting = *program.add_subcommand("convert", "Write a file in the format that OUT's extension names");
    add_file(converting, load, "IN");
    add_option(converting, "OUT", "", "The same kinds, or .png if IN is an image", [&](Text text) {
        converted = text;
    })->required();
    converting.footer(
        "Examples:\n  diorama convert scan.ply scan.glb\n  diorama convert start.dio later.dio --time 2\n"
        "  diorama convert wood.tga wood.png");
    converting.callback([&] { convert(load, converted); });

    CLI::App& baking = *program.add_subcommand("bake", "Work out light ahead of time, and store it with the scene");
    add_bake_options(baking, load, look, baked);
    baking.footer(
        "Examples:\n  diorama bake house.dio -o lit.dio\n"
        "  diorama bake alps.png -o alps.htf\n"
        "  diorama bake statue.obj -o statue.glb --kind occlusion --distance 0.5");
    baking.callback([&] { bake(load, look, baked); });

    CLI::App& listing =
        *program.add_subcommand("types", "List the types that scene files can hold, with their properties");
    listing.add_flag("--json", json, "For programs");
    listing.footer("Examples:\n  diorama types\n  diorama types --json");
    listing.callback([&] { types(json); });

    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& error) {
        if (program.get_subcommands().empty() && argc > 1)
            throw UsageError(std::string(argv[1]) + " is no command; see --help");
        throw UsageError(std::string(error.what()) + "; see --help");
    }
    if (!program.get_subcommands().empty()) return 0;
    report(program.help());
    return status_bad_usage;
}

int fail_with(int status, std::string_view message) {
    report(std::string("diorama: ").append(message));
    return status;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) try {
    cli::report_log();
    const int status = cli::run(argc, argv);
    return std::fflush(stdout) == 0 ? status : cli::fail_with(cli::status_bad_input, "cannot write to standard output");
} catch (const cli::UsageError& error) {
    return cli::fail_with(cli::status_bad_usage, error.message);
} catch (const std::bad_alloc&) {
    return cli::fail_with(cli::status_bad_input, "there is not enough memory");
} catch (const std::exception& error) {
    return cli::fail_with(cli::status_bad_input, error.what());
}
