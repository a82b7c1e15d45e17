#pragma once

#include <optional>

#include "diorama/asset/image.h"

namespace dio {

inline constexpr int most_height_samples = (1 << 20) + 1;  ///< Each way, in a finite source.
inline constexpr float largest_height = 1e9F;
/// The height of a sample that has none. Test for it with std::isnan.
inline constexpr float height_hole = std::numeric_limits<float>::quiet_NaN();

/// Samples in rows from the north (-Z), each from the west (-X).
struct HeightRegion {
    int x = 0;  ///< The column and row of the first.
    int z = 0;
    int columns = 1;
    int rows = 1;
    int step = 1;  ///< From one to the next; at least 1.

    [[nodiscard]] std::size_t count() const { return index(0, rows); }
    [[nodiscard]] std::size_t index(int column, int row) const {
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns) + static_cast<std::size_t>(column);
    }
    /// The part whose samples lie in a rectangle. It may have no columns or no rows.
    [[nodiscard]] HeightRegion within(const Rect& area) const;
};

/// Heights on a grid. A source never changes, and is read from several threads at once.
class HeightSource {
public:
    struct Layout {
        Size size{};      ///< In samples; zero if it is endless.
        Vec2 spacing{1};  ///< Meters between columns, and between rows.
        float lowest = -largest_height;
        float highest = largest_height;
        bool tight = false;     ///< The heights reach those two, rather than merely staying between them.
        bool relative = false;  ///< They run from 0 to 1 and have no unit, as those of an image do.

        [[nodiscard]] bool endless() const { return size.width == 0; }
    };

    /// Throws unless the size is zero, or 2 to `most_height_samples` each way, and the spacing is above zero.
    explicit HeightSource(const Layout& given);
    HeightSource(const HeightSource&) = delete;
    HeightSource& operator=(const HeightSource&) = delete;
    virtual ~HeightSource() = default;

    /// `heights` must have the region's count. What lies outside a finite source is a hole.
    /// Throws if a file turns out to be damaged.
    void read(const HeightRegion& region, std::span<float> heights) const;
    [[nodiscard]] std::vector<float> read(const HeightRegion& region) const;

    const Layout layout;

private:
    /// The region lies inside. A sample must have the same height in every region that holds it.
    virtual void fill(const HeightRegion& region, std::span<float> heights) const = 0;
};

using SharedHeights = std::shared_ptr<const HeightSource>;

/// Heights in memory. Those that are not finite are holes. Throws if all are, or one is beyond `largest_height`.
[[nodiscard]] SharedHeights grid_heights(Raster<float> heights, const Vec2& spacing = Vec2(1), bool relative = false);

/// Copies the heights of a part of a region to their places in those of the whole.
void place_heights(const HeightRegion& part, std::span<const float> from, const HeightRegion& whole,
                   std::span<float> to);

}  // namespace dio
