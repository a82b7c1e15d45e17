#include "diorama/render/device_cache.h"

#include <algorithm>

namespace dio {

gfx::TargetId TargetSlot::get(gfx::Device& device, const gfx::TargetOptions& options) {
    if (target_ == gfx::TargetId{} || options != options_) {
        release(device);
        target_ = or_throw(device.make_target(options));
        options_ = options;
    }
    return target_;
}

DeviceCache::DeviceCache(gfx::Device& device)
    : device_(device),
      frame_uniforms_(device.make_buffer(gfx::BufferKind::uniforms)),
      style_uniforms_(device.make_buffer(gfx::BufferKind::uniforms)),
      layer_uniforms_(device.make_buffer(gfx::BufferKind::uniforms)) {}

DeviceCache& DeviceCache::of(gfx::Context& context) {
    gfx::Device& device = context.activate();
    if (!context.cache) context.cache = std::make_unique<DeviceCache>(device);
    auto& cache = static_cast<DeviceCache&>(*context.cache);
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
    std::erase_if(textures_, [&](const auto& item) {
        if (!item.second.asset.expired()) return false;
        for (const auto& [form, texture] : item.second.forms) device_.destroy(texture);
        return true;
    });
}

const MeshBuffers& DeviceCache::mesh(const SharedMesh& mesh) {
    auto found = meshes_.find(mesh->serial());
    if (found == meshes_.end())
        found = meshes_.emplace(mesh->serial(), MeshEntry{mesh, upload_mesh(device_, mesh->data())}).first;
    return found->second.buffers;
}

template <class Upload>
gfx::TextureId DeviceCache::cached_texture(const std::shared_ptr<const Asset>& asset, const TextureForm& form,
                                           const Upload& upload) {
    TextureEntry& entry = textures_[asset->serial()];
    for (const auto& [known, texture] : entry.forms) {
        if (known == form) return texture;
    }
    // Another size replaces the old one. The limit bounds what an animated adjustment leaves behind.
    constexpr std::size_t most_forms = 16;
    std::erase_if(entry.forms,
                  [&, excess = entry.forms.size() == most_forms](std::pair<TextureForm, gfx::TextureId> known) mutable {
                      known.first.size = form.size;
                      const bool doomed = std::exchange(excess, false) || known.first == form;
                      if (doomed) device_.destroy(known.second);
                      return doomed;
                  });
    entry.asset = asset;
    return entry.forms.emplace_back(form, upload()).second;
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

gfx::TextureId DeviceCache::texture(const SharedImage& image, const TextureForm& form) {
    return cached_texture(image, form, [&] { return upload_texture(device_, *image, form); });
}

gfx::TextureId DeviceCache::reflections(const SharedEnvironment& environment) {
    const auto& levels = environment->reflections();
    const Size size = levels[0][0].size();
    return cached_texture(environment, {.layout = ImageLayout::cube, .size = size}, [&] {
        const gfx::TextureId cube = device_.make_texture(
            {size, gfx::Format::rgb16_float, gfx::TextureKind::cube, EnvironmentAsset::level_count});
        for (int level = 0; level < EnvironmentAsset::level_count; ++level) {
            for (int face = 0; face < 6; ++face)
                device_.write(cube, gfx::bytes_of(levels.at(level).at(face).pixels()), level, face);
        }
        return cube;
    });
}

gfx::TextureId DeviceCache::panorama(const SharedEnvironment& environment) {
    const HdrImage& image = environment->panorama();
    const Size size = fitted(image.size(), device_.capabilities().largest_texture);
    return cached_texture(environment, {.size = size}, [&] {
        const gfx::TextureId texture = device_.make_texture({.size = size, .format = gfx::Format::rgb16_float});
        const HdrImage smaller = size == image.size() ? HdrImage() : shrink(image, size);
        device_.write(texture, gfx::bytes_of((smaller.empty() ? image : smaller).pixels()));
        return texture;
    });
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
