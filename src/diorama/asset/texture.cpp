#include "diorama/asset/texture.h"

#include <algorithm>
#include <glm/gtc/noise.hpp>

#include "diorama/core/fail.h"
#include "diorama/core/parallel.h"
#include "diorama/core/property_list.h"

namespace dio {
namespace {

float derived_alpha(Rgba8 pixel, Rgba8 corner, const Adjustments& adjustments) {
    const auto differs_from = [&](Rgba8 key) {
        const int gap = std::max({std::abs(pixel.r - key.r), std::abs(pixel.g - key.g), std::abs(pixel.b - key.b)});
        return static_cast<float>(gap) > adjustments.key_tolerance * 255 + 0.01F ? 1.0F : 0.0F;
    };
    switch (adjustments.alpha) {
        case AlphaSource::image: return to_color(pixel).a;
        case AlphaSource::opaque: return 1;
        case AlphaSource::intensity: return static_cast<float>(pixel.r + pixel.g + pixel.b) / (3 * 255);
        case AlphaSource::luminance: return luminance(pixel);
        case AlphaSource::luminance_root: return std::sqrt(luminance(pixel));
        case AlphaSource::black_key: return differs_from({});
        case AlphaSource::corner_key: return differs_from(corner);
    }
    return 1;
}

/// The mean of the visible pixels in a square, or a transparent one if it has none.
Rgba8 mean_of_visible(const Image& image, int left, int top, int side) {
    glm::ivec4 sum(0);
    for (int y = std::max(top, 0); y < std::min(top + side, image.height()); ++y) {
        for (int x = std::max(left, 0); x < std::min(left + side, image.width()); ++x) {
            if (const Rgba8& pixel = image.at(x, y); pixel.a != 0) sum += glm::ivec4(pixel.r, pixel.g, pixel.b, 1);
        }
    }
    if (sum.w == 0) return {0, 0, 0, 0};
    const auto mean = [&](int total) { return static_cast<std::uint8_t>(total / sum.w); };
    return {mean(sum.x), mean(sum.y), mean(sum.z)};
}

/// Gives transparent pixels the color of the nearest visible ones, since filters and mipmaps blend it into those.
void spread_visible_colors(Image& image) {
    if (std::ranges::all_of(image.pixels(), [&](Rgba8 pixel) { return pixel.a == image.at(0, 0).a; })) return;
    const auto each_place = [](Size size, const auto& work) {
        parallel_each(static_cast<std::size_t>(size.height), 64, [&](std::size_t row) {
            for (int x = 0; x < size.width; ++x) work(x, static_cast<int>(row));
        });
    };
    Image half({(image.width() + 1) / 2, (image.height() + 1) / 2});
    each_place(half.size(), [&](int x, int y) { half.at(x, y) = mean_of_visible(image, 2 * x, 2 * y, 2); });
    spread_visible_colors(half);
    each_place(image.size(), [&](int x, int y) {
        Rgba8& pixel = image.at(x, y);
        if (pixel.a != 0) return;
        const Rgba8 around = mean_of_visible(image, x - 1, y - 1, 3);
        const Rgba8 color = around.a != 0 ? around : half.at(x / 2, y / 2);
        // Other threads read the alpha meanwhile.
        pixel.r = color.r;
        pixel.g = color.g;
        pixel.b = color.b;
    });
}

/// The heights wrap around the edges, so that a tiling image stays one.
Image normals_from_heights(const Image& heights, float relief) {
    Image normals(heights.size());
    const auto height = [&](int x, int y) {
        return luminance(
            heights.at((x + heights.width()) % heights.width(), (y + heights.height()) % heights.height()));
    };
    parallel_each(static_cast<std::size_t>(heights.height()), 64, [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < heights.width(); ++x) {
            const Vec2 fall(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1));
            const Vec3 normal = normalize(Vec3(fall * (relief / 2), 1)) * 0.5F + 0.5F;
            normals.at(x, y) = to_rgba8({normal.x, normal.y, normal.z, to_color(heights.at(x, y)).a});
        }
    });
    return normals;
}

}  // namespace

float luminance(Rgba8 pixel) {
    const Color color = to_color(pixel);
    return 0.2126F * color.r + 0.7152F * color.g + 0.0722F * color.b;
}

Image adjusted(Image image, const Adjustments& adjustments) {
    check_properties(adjustments);
    if (image.empty() || adjustments == Adjustments{}) return image;
    std::array<std::uint8_t, 256> curve{};
    for (std::size_t value = 0; value < curve.size(); ++value) {
        curve.at(value) =
            to_rgba8({std::pow(static_cast<float>(value) / 255 * adjustments.brightness, 1 / adjustments.gamma)}).r;
    }
    parallel_each(image.pixels().size(), 65536, [&, corner = image.at(0, 0)](std::size_t at) {
        Rgba8& pixel = image.pixels()[at];
        const float alpha = derived_alpha(pixel, corner, adjustments);
        pixel = {curve[pixel.r], curve[pixel.g], curve[pixel.b],
                 to_rgba8({adjustments.invert_alpha ? 1 - alpha : alpha}).r};
    });
    if (adjustments.relief > 0) return normals_from_heights(image, adjustments.relief);
    if (adjustments.alpha == AlphaSource::black_key || adjustments.alpha == AlphaSource::corner_key)
        spread_visible_colors(image);
    return image;
}

Image stacked(std::span<const Image> images) {
    if (images.empty() || images.size() > largest_image_side)
        fail("stacked: there must be 1 to {} images", largest_image_side);
    const Size size = images.front().size();
    Image column({size.width, size.height * static_cast<int>(images.size())});
    auto next = column.pixels().begin();
    for (const Image& image : images) {
        if (image.size() != size)
            fail("stacked: an image is {}x{}, and the first {}x{}", image.width(), image.height(), size.width,
                 size.height);
        next = std::ranges::copy(image.pixels(), next).out;
    }
    return column;
}

Image noise_image(Size size, int cells, int octaves, unsigned seed) {
    if (cells < 1 || cells > 256 || octaves < 1 || octaves > 12)
        fail("noise_image: cells must be 1 to 256, and octaves 1 to 12");
    Image image(size);
    parallel_each(image.pixels().size(), 4096, [&](std::size_t at) {
        const auto [y, x] = std::div(static_cast<int>(at), size.width);
        const Vec2 place = (Vec2(x, y) + 0.5F) / Vec2(size.width, size.height);
        float sum = 0.5F;
        for (int octave = 0; octave < octaves; ++octave) {
            const auto period = static_cast<float>(cells << octave);
            const float slice = static_cast<float>((seed * 13 + static_cast<unsigned>(octave)) % 289) + 0.37F;
            sum += std::ldexp(glm::perlin(Vec3(place * period, slice), Vec3(period, period, 289)), -1 - octave);
        }
        image.pixels()[at] = to_rgba8({sum, sum, sum});
    });
    return image;
}

Mat3 Texture::uv_matrix() const {
    const float cosine = std::cos(radians(rotation));
    const float sine = std::sin(radians(rotation));
    return {cosine * scale.x, -sine * scale.x, 0, sine * scale.y, cosine * scale.y, 0, offset.x, offset.y, 1};
}

void Adjustments::describe(PropertyList<Adjustments>& list) {
    list.name("Adjustments", "Changes to an image's pixels.");
    list.add("alpha", &Adjustments::alpha, "Where the alpha comes from.");
    list.add("invert_alpha", &Adjustments::invert_alpha, "Swap opaque and transparent.");
    list.add("key_tolerance", &Adjustments::key_tolerance, "How far each channel may be from the key color.",
             {.at_least = 0, .at_most = 1});
    list.add("brightness", &Adjustments::brightness, "Multiplies the color.", {.at_least = 0});
    list.add("gamma", &Adjustments::gamma, "Above 1 lightens the middle tones.", {.at_least = 0.01});
    list.add("relief", &Adjustments::relief,
             "Above 0, heights become a normal map; white stands this many pixels high.",
             {.at_least = 0, .at_most = 1e6});
}

void Texture::describe(PropertyList<Texture>& list) {
    list.name("Texture", "An image and how it lies on a mesh.");
    list.allow_shorthand();
    list.add("image", &Texture::image, "The image file.");
    list.add("wrap_u", &Texture::wrap_u, "What lies beyond the left and right edges.");
    list.add("wrap_v", &Texture::wrap_v, "What lies beyond the top and bottom edges.");
    list.add("filter", &Texture::filter, "How texels blend.");
    list.add("uv_set", &Texture::uv_set, "Which of the mesh's UVs to use.", {.at_least = 0, .at_most = 1});
    list.add("offset", &Texture::offset, "Added to the UVs last.");
    list.add("scale", &Texture::scale, "Multiplies the UVs first.");
    list.add("rotation", &Texture::rotation, "Degrees that the UVs turn counter-clockwise.");
    list.add("border", &Texture::border, "The color beyond an edge whose wrap is border.");
    list.add("adjustments", &Texture::adjustments, "Derived alpha, brightness, gamma and relief.");
    list.add("storage", &Texture::storage, "What the device keeps of each texel.");
    list.add("compression", &Texture::compression, "Trades looks for the device's memory.");
    list.add("depth_reading", &Texture::depth_reading, "The channels in which a stored depth appears.");
}

void check_layout(const Texture& texture, ImageLayout layout) {
    if (layout == ImageLayout::flat || !texture.usable() || texture.image->drawn()) return;
    const auto [width, height] = texture.image->image.size();
    const bool cube = layout == ImageLayout::cube;
    if (cube ? height != 6 * width : height % width != 0 || height / width > 256) {
        fail("the image of a {} is a column of {} squares, not {}x{}", cube ? "cube" : "volume",
             cube ? "6" : "up to 256", width, height);
    }
}

void TextureLayer::describe(PropertyList<TextureLayer>& list) {
    list.name("TextureLayer", "A further texture of a material.");
    list.add("texture", &TextureLayer::texture, "The image and how it lies.");
    list.add("mode", &TextureLayer::mode, "How it meets what is under it.");
    list.add("target", &TextureLayer::target, "What it changes.");
    list.add("blend_color", &TextureLayer::blend_color, "What the blend mode leads toward.");
    list.add("mapping", &TextureLayer::mapping, "Where its coordinates come from.");
    list.add("s_plane", &TextureLayer::s_plane, "Gives the first coordinate of the object and eye mappings.");
    list.add("t_plane", &TextureLayer::t_plane, "The second.");
    list.add("r_plane", &TextureLayer::r_plane, "The third.");
    list.add("q_plane", &TextureLayer::q_plane, "Divides the others.");
    list.add("layout", &TextureLayer::layout, "A cube or volume is a column of squares.");
    list.add("wrap_w", &TextureLayer::wrap_w, "What lies beyond a volume's first and last slices.");
    list.add("comparison", &TextureLayer::comparison, "Holds the third coordinate against the texture's depth.");
}

}  // namespace dio
