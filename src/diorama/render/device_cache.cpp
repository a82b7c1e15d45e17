#include "diorama/render/device_cache.h"

#include <algorithm>

#include "diorama/core/fail.h"

namespace dio {

DeviceCache::DeviceCache(gfx::Device& device)
    : device_(device),
      streamed_instances_(device.make_buffer(gfx::BufferKind::vertices)),
      frame_uniforms_(device.make_buffer(gfx::BufferKind::uniforms)),
      style_uniforms_(device.make_buffer(gfx::BufferKind::uniforms)),
      layer_uniforms_(device.make_buffer(gfx::BufferKind::uniforms)),
      finish_uniforms_(device.make_buffer(gfx::BufferKind::uniforms)) {}

DeviceCache& DeviceCache::of(gfx::Context& context) {
    gfx::Device& device = context.activate();
    if (!context.cache) context.cache = std::make_unique<DeviceCache>(device);
    auto& cache = static_cast<DeviceCache&>(*context.cache);
    if (cache.owner.expired()) cache.owner = context.weak_from_this();
    cache.sweep();
    return cache;
}

void DeviceCache::sweep() {
    const std::uint64_t retired = Asset::retired_count();
    if (std::exchange(swept_at_, retired) == retired) return;
    shaders_.sweep(device_);
    std::erase_if(meshes_, [&](const auto& item) {
        const auto& [asset, buffers] = item.second;
        if (!asset.expired()) return false;
        destroy(device_, buffers);
        return true;
    });
    for (auto& [serial, entry] : drawn_) {
        if (!entry.asset.expired()) continue;
        entry.texture.release(device_);
        device_.destroy(entry.buffer.texels);
        if (!entry.buffer.mesh) device_.destroy(entry.buffer.range.buffer);
    }
    std::erase_if(drawn_, [](const auto& item) { return item.second.asset.expired(); });
    std::erase_if(textures_, [&](const auto& item) {
        if (!item.second.asset.expired()) return false;
        for (const TextureCopy& copy : item.second.forms) device_.destroy(copy.texture);
        return true;
    });
}

const MeshBuffers& DeviceCache::mesh(const SharedMesh& mesh) {
    auto found = meshes_.find(mesh->serial());
    if (found == meshes_.end())
        found = meshes_.emplace(mesh->serial(), MeshEntry{mesh, upload_mesh(device_, mesh->data())}).first;
    return found->second.buffers;
}

const gfx::DrawCall& DeviceCache::adjacent(const SharedMesh& mesh) {
    const bool known = this->mesh(mesh).adjacent_indices != gfx::BufferId{};
    MeshBuffers& buffers = meshes_.at(mesh->serial()).buffers;
    if (!known) add_adjacency(device_, mesh->data(), buffers);
    return buffers.adjacent_call;
}

const gfx::BufferRange& OwnBuffer::open_range() const {
    if (fixed) fail("it is given a stream of a fixed mesh; make the mesh's usage dynamic");
    return range;
}

SharedImage DeviceCache::adopt(OwnBuffer buffer) {
    SharedImage image = drawn_image();
    drawn_[image->serial()] = {image, {}, std::move(buffer)};
    return image;
}

bool DeviceCache::is_buffer(const SharedImage& image) const {
    const auto found = image ? drawn_.find(image->serial()) : drawn_.end();
    return found != drawn_.end() && found->second.buffer.element_bytes > 0;
}

OwnBuffer& DeviceCache::buffer(const SharedImage& image) {
    if (!is_buffer(image)) fail("it needs a buffer that was made on this view's device");
    return drawn_.at(image->serial()).buffer;
}

DeviceCache::TextureCopy& DeviceCache::copy_of(const std::shared_ptr<const Asset>& asset, const TextureForm& form,
                                               std::optional<gfx::TextureKind> kind) {
    TextureEntry& entry = textures_[asset->serial()];
    const auto matches = [&](const TextureCopy& copy) { return copy.form == form && copy.kind == kind; };
    if (const auto known = std::ranges::find_if(entry.forms, matches); known != entry.forms.end()) return *known;
    // Another size replaces the old one. The limit bounds what an animated adjustment leaves behind.
    constexpr std::size_t most_forms = 16;
    std::erase_if(entry.forms, [&, excess = entry.forms.size() == most_forms](TextureCopy known) mutable {
        known.form.size = form.size;
        const bool doomed = std::exchange(excess, false) || matches(known);
        if (doomed) device_.destroy(known.texture);
        return doomed;
    });
    entry.asset = asset;
    return entry.forms.emplace_back(TextureCopy{.form = form, .kind = kind});
}

gfx::BufferId DeviceCache::set_instances(gfx::Bytes bytes) {
    auto& [buffer, capacity] = instances_.at(instance_turn_++ % instances_.size());
    if (buffer == gfx::BufferId{}) buffer = device_.make_buffer(gfx::BufferKind::vertices);
    if (bytes.size() > capacity) {
        capacity = 2 * bytes.size();
        device_.allocate(buffer, capacity, gfx::BufferUsage::dynamic);
    }
    if (!bytes.empty()) device_.write(buffer, 0, bytes);
    return buffer;
}

gfx::BufferId DeviceCache::stream_instances(gfx::Bytes bytes) {
    device_.fill(streamed_instances_, bytes, gfx::BufferUsage::streamed);
    return streamed_instances_;
}

DrawnTexture& DeviceCache::drawn(const SharedImage& image) {
    DrawnEntry& entry = drawn_[image->serial()];
    entry.asset = image;
    return entry.texture;
}

gfx::TextureId DeviceCache::blank(gfx::TextureKind kind) {
    gfx::TextureId& texture = blanks_[kind];
    if (texture != gfx::TextureId{}) return texture;
    texture = device_.make_texture({.size = {1, 1}, .kind = kind});
    if (kind == gfx::TextureKind::buffer) return texture;
    for (int face = 0; face < (kind == gfx::TextureKind::cube ? 6 : 1); ++face)
        device_.write(texture, std::array<std::byte, 4>{}, 0, face);
    return texture;
}

gfx::TextureId DeviceCache::texture(const SharedImage& image, const TextureForm& form) {
    return refreshed(copy_of(image, form), image);
}

gfx::TextureId DeviceCache::texture(const SharedImage& image, const TextureForm& form, gfx::TextureKind kind) {
    TextureCopy& copy = copy_of(image, form, kind);
    if (copy.texture == gfx::TextureId{}) {
        gfx::Format format = form.holds_colors ? gfx::Format::srgb8_alpha8 : gfx::Format::rgba8;
        if (form.storage == TextureStorage::float16) format = gfx::Format::rgba16_float;
        if (form.storage == TextureStorage::float32) format = gfx::Format::rgba32_float;
        const int slices = kind == gfx::TextureKind::array ? image->image.height() / image->image.width() : 1;
        copy.texture =
            device_.make_texture({form.size, format, kind, form.mipmaps ? mipmap_levels(form.size) : 1, slices});
        copy.revision = ~std::uint64_t{0};
    }
    return refreshed(copy, image);
}

gfx::TextureId DeviceCache::refreshed(TextureCopy& copy, const SharedImage& image) {
    const std::uint64_t revision = image->revision();
    if (revision != 0) shown_dynamic_images.emplace_back(image, revision);
    if (copy.texture != gfx::TextureId{} && copy.revision == revision) return copy.texture;
    // An image in many forms has animated adjustments, and would be decoded again in each frame.
    constexpr std::size_t forms_that_keep_pixels = 4;
    if (textures_[image->serial()].forms.size() >= forms_that_keep_pixels) static_cast<void>(image->image.raster());
    std::vector<std::byte> texels;
    copy.texture =
        upload_texture(device_, *image->decoded(), copy.form, copy.texture, revision != 0 ? dynamic_texels_ : texels);
    copy.revision = revision;
    image->release_pixels();
    return copy.texture;
}

gfx::TextureId DeviceCache::reflections(const SharedEnvironment& environment) {
    const auto& levels = environment->reflections();
    const Size size = levels[0][0].size();
    gfx::TextureId& cube = copy_of(environment, {.layout = ImageLayout::cube, .size = size}).texture;
    if (cube != gfx::TextureId{}) return cube;
    cube =
        device_.make_texture({size, gfx::Format::rgb16_float, gfx::TextureKind::cube, EnvironmentAsset::level_count});
    for (int level = 0; level < EnvironmentAsset::level_count; ++level) {
        for (int face = 0; face < 6; ++face)
            device_.write(cube, gfx::bytes_of(levels.at(level).at(face).pixels()), level, face);
    }
    return cube;
}

gfx::TextureId DeviceCache::panorama(const SharedEnvironment& environment) {
    const HdrImage& image = environment->panorama();
    const Size size = fitted(image.size(), device_.capabilities().largest_texture);
    gfx::TextureId& texture = copy_of(environment, {.size = size}).texture;
    if (texture != gfx::TextureId{}) return texture;
    const HdrImage smaller = size == image.size() ? HdrImage() : shrink(image, size);
    texture = device_.make_texture({.size = size, .format = gfx::Format::rgb16_float});
    device_.write(texture, gfx::bytes_of((smaller.empty() ? image : smaller).pixels()));
    return texture;
}

Kept& PassContext::kept() const { return cache.kept; }

gfx::TextureId PassContext::texture(const SharedImage& image) const {
    if (image->drawn()) {
        DrawnTexture& drawn = cache.drawn(image);
        const gfx::TextureId id = drawn.read(device, true);
        const bool flat = id != gfx::TextureId{} && drawn.front.options().kind == gfx::TextureKind::flat;
        return flat ? id : cache.blank(gfx::TextureKind::flat);
    }
    const Size sides = fitted(image->image.size(), device.capabilities().largest_texture);
    return cache.texture(
        image, {.storage = TextureStorage::rgba8, .holds_colors = false, .size = sides, .premultiplied = true});
}

void DeviceCache::set_uniforms(const FrameUniforms& uniforms) {
    device_.fill(frame_uniforms_, gfx::bytes_of(std::span(&uniforms, 1)), gfx::BufferUsage::streamed);
    device_.bind(slot::frame_uniforms, frame_uniforms_);
}

void DeviceCache::set_uniforms(const StyleUniforms& uniforms) {
    if (std::exchange(current_style_, uniforms) != uniforms) {
        device_.fill(style_uniforms_, gfx::bytes_of(std::span(&uniforms, 1)), gfx::BufferUsage::streamed);
    }
    device_.bind(slot::style_uniforms, style_uniforms_);
}

void DeviceCache::set_uniforms(const LayerUniforms& uniforms) {
    device_.fill(layer_uniforms_, gfx::bytes_of(std::span(&uniforms, 1)), gfx::BufferUsage::streamed);
    device_.bind(slot::layer_uniforms, layer_uniforms_);
}

void DeviceCache::set_uniforms(const FinishUniforms& uniforms) {
    device_.fill(finish_uniforms_, gfx::bytes_of(std::span(&uniforms, 1)), gfx::BufferUsage::streamed);
    device_.bind(slot::finish_uniforms, finish_uniforms_);
}

void DeviceCache::set_table(unsigned slot, gfx::Format format, gfx::Bytes bytes) {
    Table& table = tables_[slot];
    const std::size_t row_bytes = std::size_t{table_width} * (format == gfx::Format::r32_unsigned ? 4 : 16);
    const std::size_t rows = std::max((bytes.size() + row_bytes - 1) / row_bytes, std::size_t{1});
    if (std::cmp_greater(rows, table.rows)) {
        device_.destroy(table.texture);
        table.rows = std::min(static_cast<int>(std::bit_ceil(rows)), device_.capabilities().largest_texture);
        table.texture = device_.make_texture({.size = {table_width, table.rows}, .format = format});
    }
    if (bytes.size() != rows * row_bytes) {
        table.staging.resize(rows * row_bytes);
        std::ranges::copy(bytes, table.staging.begin());
        bytes = table.staging;
    }
    device_.write(table.texture, bytes);
    device_.bind(slot, table.texture, device_.sampler({.smooth = false}));
}

}  // namespace dio
