#pragma once

#include <functional>
#include <typeindex>
#include <unordered_map>

#include "diorama/asset/image.h"
#include "diorama/gfx/device.h"
#include "diorama/render/lens.h"

namespace dio {

/// The points in a frame at which a program's own passes run.
enum class Stage : std::uint8_t {
    background,         ///< Once, before any geometry.
    after_opaque,       ///< Once for each depth slice, far to near.
    after_transparent,  ///< Likewise.
    overlay,            ///< Once, over all geometry and post effects.
};

/// One object of each type, made on first use.
class Kept {
public:
    template <class T>
    [[nodiscard]] T& get() {
        std::unique_ptr<Object>& object = objects_[typeid(T)];
        if (!object) object = std::make_unique<Holder<T>>();
        return static_cast<Holder<T>&>(*object).value;
    }

private:
    template <class T>
    struct Holder final : Object {
        T value{};
    };

    std::unordered_map<std::type_index, std::unique_ptr<Object>> objects_;
};

/// Copies of what the opaque surfaces left in the target, to be read at gl_FragCoord.
struct Behind {
    gfx::TextureId color{};
    gfx::TextureId depth{};  ///< As the depth buffer holds it, for the current slice.
    Vec2 depth_range{0};     ///< Meters at 0 and 1 of that.
};

class DeviceCache;
class SurfacePass;

struct PassContext {
    gfx::Device& device;  ///< Its target is set. Objects made on it are good for this device only.
    const Lens& lens;
    Size size;  ///< Of the viewport.
    /// From positions relative to `lens.eye` to the clip space of the current depth slice.
    Mat4 view_projection;
    Behind behind;  ///< Empty unless Frame::read_behind() was called.
    DeviceCache& cache;
    SurfacePass& surfaces;

    /// The device's copy of an image that is not empty: premultiplied, with mipmaps, and read without the sRGB curve.
    [[nodiscard]] gfx::TextureId texture(const SharedImage& image) const;

    /// The one T of this device, made on first use: a place for a pass's programs, buffers and textures.
    /// It is destroyed with the device, and must not call it then.
    template <class T>
    [[nodiscard]] T& keep() const {
        return kept().get<T>();
    }

private:
    [[nodiscard]] Kept& kept() const;
};

using Pass = std::function<void(const PassContext&)>;

}  // namespace dio
