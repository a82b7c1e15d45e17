#include "diorama/scene/view.h"

#include <algorithm>

#include "diorama/core/clock.h"
#include "diorama/core/fail.h"
#include "diorama/formats/image_files.h"
#include "diorama/scene/view_state.h"

namespace dio {
namespace {

constexpr std::string_view scene_gone = "View: its scene has been destroyed";

DataImages unpack(const Raster<glm::uvec4>& packed, const SceneData& scene) {
    DataImages images{Raster<float>(packed.size()), Raster<Vec3>(packed.size(), Vec3(0)), Raster<Node>(packed.size())};
    for (std::size_t at = 0; at < packed.pixels().size(); ++at) {
        const glm::uvec4 words = packed.pixels()[at];
        if (words == glm::uvec4(0)) continue;
        images.depth.pixels()[at] = std::bit_cast<float>(words.x);
        images.normals.pixels()[at] =
            normalize_or(Vec3(words.z & 0xFFFFU, words.z >> 16U, words.w) - 32767.0F, Vec3(0));
        if (words.y != root_node) images.nodes.pixels()[at] = scene.node(scene.named_by(words.y));
    }
    return images;
}

}  // namespace

View::State::~State() {
    leave_scene();
    if (!context || gfx::Context::exiting()) return;
    // A context that can no longer be made current takes its objects with it.
    static_cast<void>(attempt([&] { canvas.release(activate().device()); }));
}

std::shared_ptr<SceneData> View::State::open_scene() const {
    std::shared_ptr<SceneData> data = scene.lock();
    return data && data->owner != nullptr ? data : nullptr;
}

std::shared_ptr<SceneData> View::State::updated_scene() const {
    std::shared_ptr<SceneData> data = open_scene();
    if (!data) fail("{}", scene_gone);
    data->update();
    return data;
}

void View::State::leave_scene() {
    if (const auto data = scene.lock()) {
        for (PictureGraph& graph : graphs) graph.release(data->world);
    }
    if (context && !gfx::Context::exiting()) {
        static_cast<void>(attempt([&] {
            for (PictureGraph& graph : graphs) graph.release(activate().device());
        }));
    }
    graphs.clear();
}

View::State::Stamp View::State::stamp(const SceneData& data) const {
    return {data.world.revision() + data.debug_lines.revision(), view_size(), settings};
}

View::View(Scene& scene, Size size) : state_(std::make_shared<State>()) {
    state_->scene = scene.data_;
    resize(size);
}

View::View(Scene& scene, std::shared_ptr<gfx::Surface> surface) : View(scene) { state_->surface = std::move(surface); }

View::~View() {
    state_->before_draw.clear();
    state_->on_frame.clear();
    state_->after_draw.clear();
}

ViewSettings& View::settings() { return state_->settings; }
Size View::size() const { return state_->view_size(); }

void View::resize(Size size) {
    if (state_->surface) fail("View.resize: the view has the size of its window");
    at_place([] { return "View.size"; }, [&] { check_image_size(size); });
    state_->size = size;
}

void View::set_scene(Scene& scene) {
    if (state_->drawing) fail("View.set_scene: the view is being drawn");
    state_->leave_scene();
    state_->scene = scene.data_;
    state_->framing = {};
    set_viewports({Viewport{}});
}

const std::vector<Viewport>& View::viewports() const { return state_->viewports; }

void View::set_viewports(std::vector<Viewport> viewports) {
    if (viewports.empty()) fail("View.viewports: there must be at least one");
    for (const auto& [camera, x, y, width, height] : viewports) {
        if (camera && &locate(camera).scene != state_->scene.lock().get())
            fail("View.camera: the camera is in another scene");
        if (!(x >= 0 && y >= 0 && width > 0 && height > 0 && x + width < 1.0001F && y + height < 1.0001F)) {
            fail("View.viewports: each must lie within the shares 0 to 1, and not be empty");
        }
    }
    state_->viewports = std::move(viewports);
    state_->drawn.reset();
}

void View::set_camera(Ref<Camera> camera) {
    std::vector<Viewport> changed = viewports();
    changed.front().camera = camera;
    set_viewports(std::move(changed));
}

void View::draw() {
    const std::shared_ptr<State> state = state_;
    if (!state->render(state->view_size(), State::Output::live) || !state->surface) return;
    Stopwatch watch;
    state->canvas.copy_to_window(state->activate().device());
    if (state->settings.swap) state->surface->present();
    state->statistics.present_time = watch.lap();
}

void View::present() {
    if (state_->surface) state_->surface->present();
}

void View::finish() {
    if (state_->context) state_->activate().device().finish();
}

bool View::out_of_date() const {
    if (!state_->open_scene()) return false;
    const auto scene = state_->updated_scene();
    const bool edited = std::ranges::any_of(state_->drawn_images, [](const auto& drawn) {
        const auto image = drawn.first.lock();
        return image && image->revision() != drawn.second;
    });
    return edited || state_->drawn != state_->stamp(*scene) || state_->drawn_time.value_or(scene->time) != scene->time;
}

const Statistics& View::statistics() const { return state_->statistics; }

std::vector<Node> View::visible_nodes() const {
    const auto scene = state_->open_scene();
    std::vector<Node> nodes;
    if (!scene || state_->graphs.empty()) return nodes;
    std::vector<NodeId> ids;
    for (const std::span<const NodeId> list : state_->graphs.front().visible()) {
        for (const NodeId id : list) {
            if (scene->world.index().contains(id)) ids.push_back(scene->named_by(id));
        }
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    nodes.reserve(ids.size());
    for (const NodeId id : ids) nodes.push_back(scene->node(id));
    return nodes;
}

Result<Image> View::snapshot(Size size) {
    return attempt([state = state_, size] {
        if (!state->render(size == Size{} ? state->view_size() : size, State::Output::still)) fail("{}", scene_gone);
        return state->canvas.read(state->activate().device());
    });
}

Result<Image> View::last_picture() {
    return attempt([&] {
        if (state_->surface || !state_->holds_live_picture)
            fail("View.last_picture: it must follow draw(), off screen");
        return state_->canvas.read(state_->activate().device());
    });
}

DeviceCache& View::device_cache() { return state_->activate(); }

Result<> View::save(const std::filesystem::path& file, Size size) {
    return snapshot(size).and_then([&](const Image& image) { return save_image(image, file); });
}

Result<DataImages> View::data_images(Size size) {
    return attempt([state = state_, size] {
        const Size whole = size == Size{} ? state->view_size() : size;
        if (!state->render(whole, State::Output::data)) fail("{}", scene_gone);
        return unpack(state->canvas.read_data(state->activate().device(), whole), *state->open_scene());
    });
}

Event<>& View::before_draw() { return state_->before_draw; }
Event<Frame&>& View::on_frame() { return state_->on_frame; }
Event<>& View::after_draw() { return state_->after_draw; }

}  // namespace dio
