#include "diorama/render/picture_graph.h"

#include "diorama/core/clock.h"
#include "diorama/core/fail.h"
#include "diorama/core/scoped_value.h"
#include "diorama/render/canvas.h"

namespace dio {
namespace {

constexpr int longest_chain = 256;
/// A picture that nothing has read for this many frames gives up its targets and shadow maps.
constexpr std::uint64_t frames_kept = 240;

gfx::Format format_for(TextureStorage storage) {
    if (storage == TextureStorage::float32) return gfx::Format::rgba32_float;
    return storage == TextureStorage::float16 ? gfx::Format::rgba16_float : gfx::Format::rgba8;
}

bool asks_for(const ShaderCall& call, std::string_view word) { return call.shader && call.shader->mentions(word); }

bool post_effects_read_light(const FrameContents& contents) {
    const auto reads = [](const ShaderCall& call) { return asks_for(call, "picture_light"); };
    return !contents.post_effects.empty() && (std::ranges::any_of(contents.post_effects, reads) ||
                                              std::ranges::any_of(contents.image_passes, reads, &ImagePass::call));
}

/// As OpenGL lays the faces out, once their rows are counted from the bottom.
Lens cube_lens(Lens lens, int face) {
    Vec3 forward(0);
    forward[face / 2] = face % 2 == 0 ? 1 : -1;
    lens.rotation = rotation_toward(-forward, face / 2 == 1 ? Vec3(0, 0, forward.y) : Vec3(0, -1, 0));
    lens.orthographic = false;
    lens.half_size = Vec2(1);
    lens.window = Lens().window;
    return lens;
}

/// The pixels of a lens's window, counted from the bottom left.
Rect wanted_pixels(const Lens& lens, Size size) {
    const Vec4 pixels =
        glm::clamp(lens.window * 0.5F + 0.5F, 0.0F, 1.0F) * Vec4(size.width, size.height, size.width, size.height);
    const glm::ivec2 first(glm::floor(Vec2(pixels)));
    const glm::ivec2 extent = glm::max(glm::ivec2(glm::ceil(Vec2(pixels.z, pixels.w))) - first, 0);
    return {first.x, first.y, extent.x, extent.y};
}

const SharedImage& first_output(const Picture& picture) {
    const auto* found =
        std::ranges::find_if(picture.outputs, [](const SharedImage& image) { return image != nullptr; });
    return found != picture.outputs.end() ? *found : picture.depth;
}

/// Whether the image holds this revision already. Afterward it is taken to.
bool is_current(DeviceCache& cache, const SharedImage& image, std::uint64_t revision) {
    return std::exchange(cache.drawn(image).revision, revision) == revision && revision != 0;
}

}  // namespace

struct PictureGraph::Job {
    gfx::TargetOptions options;
    const Opener& open;
    std::size_t own_sections;
    std::optional<PlaneEquation> clip{};
    bool overlays = true;
    bool needs_own_target = false;
};

void PictureGraph::Painter::release(gfx::Device& device) {
    renderer.release(device);
    depth.release(device);
}

gfx::TargetId PictureGraph::scratch(gfx::Device& device, const gfx::TargetOptions& options, bool finished) {
    auto found = std::ranges::find_if(scratches_, [&](const Scratch& known) {
        return known.depth == running_ && known.finished == finished && known.options == options;
    });
    if (found == scratches_.end()) found = scratches_.insert(found, {running_, finished, options});
    found->last_used = frames_;
    return found->slot.get(device, options);
}

void PictureGraph::offer_steps(Painter& painter) {
    const FrameContents& contents = painter.frame.contents();
    for (std::size_t at = 0; at < contents.pictures.size() && painter.frame.nesting() < deepest_nesting; ++at) {
        steps_.push_back({&painter, StepKind::picture, at});
        if (contents.pictures[at].depth) steps_.push_back({&painter, StepKind::picture_depth, at});
    }
    for (std::size_t at = 0; at < contents.image_passes.size(); ++at) steps_.push_back({&painter, StepKind::image, at});
    for (std::size_t at = 0; at < contents.depth_images.size(); ++at) steps_.push_back({&painter, StepKind::depth, at});
}

bool PictureGraph::fills(const Step& step, const SharedImage& image) {
    const FrameContents& contents = step.owner->frame.contents();
    switch (step.kind) {
        case StepKind::picture: return std::ranges::count(contents.pictures[step.index].outputs, image) > 0;
        case StepKind::picture_depth: return contents.pictures[step.index].depth == image;
        case StepKind::image: return contents.image_passes[step.index].output == image;
        case StepKind::depth: return contents.depth_images[step.index].first == image;
    }
    return false;
}

void PictureGraph::need(const Session& session, const SharedImage& image) {
    if (!image || !image->drawn()) return;
    // Nested frames offer a render target again, and the outermost offer counts.
    const auto found = std::ranges::find_if(steps_, [&](const Step& step) { return fills(step, image); });
    if (found != steps_.end()) run(session, static_cast<std::size_t>(found - steps_.begin()));
}

void PictureGraph::need(const Session& session, const Uniforms& uniforms) {
    for (const Uniform& uniform : uniforms) {
        if (uniform.texture) need(session, uniform.texture->image);
    }
}

void PictureGraph::run(const Session& session, std::size_t step) {
    if (std::exchange(steps_[step].begun, true)) return;
    if (running_ == longest_chain) fail("over {} drawn images each need the next", longest_chain);
    const ScopedValue deeper(running_, running_ + 1);
    const auto [owner, kind, index, begun] = steps_[step];
    const FrameContents& contents = owner->frame.contents();
    if (kind == StepKind::image) {
        run_image_pass(session, *owner, contents.image_passes[index]);
    } else if (kind == StepKind::depth) {
        run_depth(session, *owner, contents.depth_images[index].first, contents.depth_images[index].second);
    } else {
        run_picture(session, *owner, contents.pictures[index], kind == StepKind::picture_depth);
    }
}

void PictureGraph::run_image_pass(const Session& session, Painter& owner, const ImagePass& pass) {
    if (!pass.call.shader || !pass.output->drawn() || is_current(session.cache, pass.output, pass.revision)) return;
    need(session, pass.call.uniforms);
    gfx::Device& device = session.cache.device();
    DrawnTexture& drawn = session.cache.drawn(pass.output);
    const bool reads_itself = std::ranges::any_of(pass.call.uniforms, [&](const Uniform& uniform) {
        return uniform.texture && uniform.texture->image == pass.output;
    });
    DrawableTexture& texture = reads_itself ? drawn.back : drawn.front;
    texture.reserve(device, {pass.size, format_for(pass.storage)});
    const Destination destination{texture.target(device), pass.size, all_of(pass.size)};
    if (!owner.renderer.draw_screen(owner.drawing(session), ProgramKind::image_pass, pass.call, destination)) {
        device.set_target(destination.target, destination.size, destination.area);
        device.clear_color(Vec4(0));
    }
    if (reads_itself) std::swap(drawn.front, drawn.back);
    drawn.holds_srgb = format_for(pass.storage) == gfx::Format::rgba8;
}

void PictureGraph::run_depth(const Session& session, Painter& painter, const SharedImage& image, Size size) {
    gfx::Device& device = session.cache.device();
    constexpr gfx::Format format = gfx::Format::r32_float;
    const gfx::TargetId target = painter.depth.get(device, {size, format, gfx::Format::depth24});
    painter.renderer.draw_depth(painter.drawing(session), {target, size, all_of(size), format});
    DrawableTexture& texture = session.cache.drawn(image).front;
    texture.reserve(device, {.size = size, .format = format, .swizzle = gfx::Swizzle::luminance});
    device.copy({target, all_of(size)}, {texture.target(device), all_of(size)}, {.upside_down = true});
}

std::size_t PictureGraph::begin_nested(const Session& session, const Painter& owner, Painter& painter,
                                       const Picture& picture, const Lens& lens) {
    const FrameView& outer = owner.frame.view();
    const bool own_camera = picture.camera != NodeHandle{};
    const Size size = picture.cube ? Size{picture.size.width, picture.size.width} : picture.size;
    Frame& frame = painter.frame;
    frame.begin(
        {lens, size, outer.time, outer.nesting + 1, outer.repeatable, false, own_camera ? picture.camera : outer.camera,
         own_camera, own_camera ? std::nullopt : std::optional(outer.lit_from.value_or(outer.lens.rotation))},
        session.settings);
    ViewSettings& settings = frame.settings();
    settings.clear = true;
    settings.color_bits = 24;
    settings.depth_bits = picture.depth_bits;
    settings.stencil_bits = picture.stencil_bits;
    if (picture.samples > 0) settings.samples = picture.samples;
    const auto fitting =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp(std::max(size.width, size.height), 8, 8192))));
    settings.quality.shadow_size =
        picture.shadow_size > 0 ? picture.shadow_size : std::min(settings.quality.shadow_size, 2 * fitting);

    Selection& selection = painter.scenery.selection;
    selection.only = picture.only != NodeHandle{} ? session.filler.find(picture.only) : root_node;
    if (picture.without != NodeHandle{}) frame.hide(picture.without);
    session.filler.fill(frame, selection);
    if (picture.background) {
        settings.background = *picture.background;
        settings.show_environment = false;
        frame.set_backdrop({});
    }
    const std::size_t own_sections = frame.sections().size();
    if (picture.clip) frame.cut({*picture.clip});
    return own_sections;
}

void PictureGraph::run_picture(const Session& session, const Painter& owner, const Picture& picture, bool depth_only) {
    const SharedImage& name = depth_only ? picture.depth : first_output(picture);
    if (!name || !name->drawn() || (!depth_only && name == picture.depth) ||
        is_current(session.cache, name, picture.revision))
        return;
    gfx::Device& device = session.cache.device();
    Painter& painter = nested_[name->serial()];
    painter.last_used = frames_;
    if (depth_only) {
        begin_nested(session, owner, painter, picture, picture.lens);
        painter.scenery.build(session.world, painter.frame, [&](NodeHandle node) { return session.filler.find(node); });
        painter.renderer.prepare(painter.drawing(session), picture.clip);
        run_depth(session, painter, name, painter.frame.size());
        return;
    }
    int outputs = 0;
    for (int at = 0; std::cmp_less(at, most_outputs); ++at) outputs = picture.outputs.at(at) ? at + 1 : outputs;
    const auto format_at = [&](int output) {
        const gfx::Format format = format_for(picture.storage);
        return output == 1 && format == gfx::Format::rgba8 ? gfx::Format::rgba16_float : format;
    };
    for (int face = 0; face < (picture.cube ? 6 : 1); ++face) {
        const std::size_t own_sections =
            begin_nested(session, owner, painter, picture, picture.cube ? cube_lens(picture.lens, face) : picture.lens);
        const Size size = painter.frame.size();
        gfx::TargetOptions options = target_options(device, size, painter.frame.settings());
        options.color = format_at(0);
        if (options.color == gfx::Format::rgba32_float) options.samples = 1;
        for (int at = 1; at < outputs; ++at) options.more_colors.at(at - 1) = format_at(at);
        Destination finished;
        const auto open = [&](bool /*as_copy*/) {
            return finished = {scratch(device, {size, options.color}, true), size, all_of(size), options.color};
        };
        const Destination scene =
            paint(session, painter, {options, open, own_sections, picture.clip, picture.only != NodeHandle{}, true});

        for (int at = 0; at < outputs; ++at) {
            const SharedImage& image = picture.outputs.at(at);
            if (!image || !image->drawn()) continue;
            DrawnTexture& drawn = session.cache.drawn(image);
            const bool mipmaps = format_at(at) != gfx::Format::rgba32_float;
            drawn.front.reserve(device,
                                {size, format_at(at), picture.cube ? gfx::TextureKind::cube : gfx::TextureKind::flat,
                                 mipmaps ? mipmap_levels(size) : 1});
            const Rect wanted = wanted_pixels(painter.frame.lens(), size);
            gfx::Region source{finished.target, wanted};
            if (at > 0) {
                // Samples can be resolved only into a target of the same format and way up.
                drawn.back.reserve(device, {size, format_at(at)});
                source.target = drawn.back.target(device);
                device.copy({scene.target, wanted}, source, {.output = at});
            }
            const Rect turned{wanted.x, size.height - wanted.y - wanted.height, wanted.width, wanted.height};
            device.copy(source, {drawn.front.target(device, face), turned}, {.upside_down = !picture.cube});
            drawn.holds_srgb = at == 0 || format_at(at) == gfx::Format::rgba8;
            drawn.stale_mipmaps = true;
        }
    }
}

void PictureGraph::finish(const Session& session, Painter& painter, const Destination& scene,
                          const Destination& destination) {
    gfx::Device& device = session.cache.device();
    const DrawContext drawing = painter.drawing(session);
    const std::vector<ShaderCall>& effects = painter.frame.contents().post_effects;
    PictureCopies& copies = painter.renderer.copies();
    copies.take_color(device, scene);
    if (post_effects_read_light(painter.frame.contents())) copies.take_light(device, scene, false);
    for (const ShaderCall& effect : effects) {
        need(session, effect.uniforms);
        const bool last = &effect == &effects.back();
        const Destination target = last ? destination : Destination{copies.next_color(device), scene.size, scene.area};
        if (!painter.renderer.draw_screen(drawing, ProgramKind::post_effect, effect, target)) continue;
        if (last) return;
        copies.turn();
    }
    painter.renderer.draw_screen(drawing, ProgramKind::composite, {}, destination);
}

Destination PictureGraph::paint(const Session& session, Painter& painter, const Job& job) {
    gfx::Device& device = session.cache.device();
    const DrawContext drawing = painter.drawing(session);
    const FrameContents& contents = painter.frame.contents();
    painter.scenery.build(session.world, painter.frame, [&](NodeHandle node) { return session.filler.find(node); });
    const Needs& needs = painter.renderer.prepare(drawing, job.clip);

    const std::size_t first_step = steps_.size();
    if (!painter.frame.view().data) offer_steps(painter);
    const auto run_unasked = [&](bool after) {
        for (std::size_t at = first_step; painter.frame.nesting() == 0 && at < steps_.size(); ++at) {
            const auto [owner, kind, index, begun] = steps_[at];
            const ImagePass* pass = kind == StepKind::image ? &contents.image_passes[index] : nullptr;
            const bool due = pass != nullptr ? pass->always && asks_for(pass->call, "picture") == after
                                             : kind != StepKind::depth && contents.pictures[index].always;
            if (due) run(session, at);
        }
    };
    run_unasked(false);
    for (const SharedImage& image : needs.images) need(session, image);
    painter.renderer.draw_shadows(drawing, job.own_sections);

    gfx::TargetOptions options = job.options;
    if ((needs.light || post_effects_read_light(contents)) && !options.more_colors[0])
        options.more_colors[0] = gfx::Format::rgba16_float;
    const bool reads_picture = std::ranges::any_of(
        contents.image_passes, [](const ImagePass& pass) { return pass.always && asks_for(pass.call, "picture"); });
    const bool indirect = !painter.frame.view().data &&
                          (job.needs_own_target || needs.behind || reads_picture || !contents.post_effects.empty());
    const Destination destination = job.open(indirect);
    Destination scene = destination;
    if (indirect) {
        const auto more =
            std::ranges::count_if(options.more_colors, [](const auto& format) { return format.has_value(); });
        scene = {scratch(device, options, false), options.size, all_of(options.size), options.color, *options.depth,
                 1 + static_cast<int>(more)};
    }
    painter.renderer.draw(drawing, scene);
    if (indirect && contents.post_effects.empty() && !reads_picture && job.needs_own_target) {
        const Rect wanted = wanted_pixels(painter.frame.lens(), scene.size);
        device.copy({scene.target, wanted}, {destination.target, wanted}, {});
    } else if (indirect) {
        finish(session, painter, scene, destination);
    }
    run_unasked(true);
    if (job.overlays) painter.renderer.draw_overlays(drawing, destination);
    steps_.resize(first_step);
    return scene;
}

void PictureGraph::draw(const Session& session, const gfx::TargetOptions& options, const Opener& open) {
    Stopwatch watch;
    const double listing_time = session.statistics.cull_time + session.statistics.batch_time;
    ++frames_;
    steps_.clear();
    paint(session, top_, {options, open, top_.frame.sections().size()});
    // Two frames, since a picture of ids may come between two that are alike.
    const auto is_idle = [&](const Scratch& known) { return known.last_used + 2 <= frames_; };
    for (Scratch& known : scratches_) {
        if (is_idle(known)) known.slot.release(session.cache.device());
    }
    std::erase_if(scratches_, is_idle);
    for (auto entry = nested_.begin(); entry != nested_.end();) {
        if (entry->second.last_used + frames_kept > frames_) {
            ++entry;
            continue;
        }
        entry->second.release(session.cache.device());
        entry->second.scenery.release(session.world);
        entry = nested_.erase(entry);
    }
    session.statistics.submit_time +=
        watch.lap() - (session.statistics.cull_time + session.statistics.batch_time - listing_time);
}

void PictureGraph::release(World& world) {
    top_.scenery.release(world);
    for (auto& [serial, painter] : nested_) painter.scenery.release(world);
}

void PictureGraph::release(gfx::Device& device) {
    top_.release(device);
    for (Scratch& known : scratches_) known.slot.release(device);
    for (auto& [serial, painter] : nested_) painter.release(device);
}

}  // namespace dio
