#pragma once

#include <filesystem>

#include "diorama/core/result.h"
#include "diorama/formats/height_source.h"

/// docs/terrain.md describes the formats. All is safe on any thread.
namespace dio {

enum class RawSample : std::uint8_t { automatic, uint8, uint16, int16, float32 };
constexpr auto enum_names(RawSample /*tag*/) {
    return std::to_array<std::string_view>({"automatic", "uint8", "uint16", "int16", "float32"});
}

/// What a file of bare samples cannot say of itself.
struct RawLayout {
    int columns = 0;  ///< 0 for a square.
    /// Unsigned ones are relative heights. By default the extension tells, or else which size makes a square.
    RawSample sample = RawSample::automatic;
    bool big_endian = false;

    static void describe(PropertyList<RawLayout>& list);
};

/// Whether its extension is of a format that holds nothing but heights.
[[nodiscard]] bool is_height_file(const std::filesystem::path& file);
/// One of those, or an image. Tiled files and large raw ones stay open, and are read as they are needed.
/// Loads of one unchanged file share one source.
[[nodiscard]] Result<SharedHeights> load_heights(const std::filesystem::path& file, const RawLayout& raw = {});
/// Brighter is higher, with all the bits that the image's file has. Floats count as meters, and all else is relative.
/// Throws if it has fewer than two pixels either way.
[[nodiscard]] SharedHeights image_heights(const ImageAsset& image);
/// Tiles a finite source into an .htf file, in 65,535 steps from its lowest height to its highest.
Result<> save_heights(const HeightSource& source, const std::filesystem::path& file);

}  // namespace dio
