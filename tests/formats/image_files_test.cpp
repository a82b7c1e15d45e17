#include "diorama/formats/binary.h"
#include "support/support.h"

namespace dio {
namespace {

TEST(ImageFiles, ReadWhatImageMagickWrites) {
    const Folder folder;
    for (const std::string name : {"a.png", "a.jpg", "a.bmp", "a.tga", "a.gif", "a.ppm"}) {
        run_program({"convert", "-size", "32x16", "xc:#FF8000", "xc:#0040C0", "-append", "-orient", "TopLeft", "-depth",
                     "8", folder / name});
        const Image image = or_throw(load_image(folder / name))->image;
        ASSERT_EQ(image.size(), (Size{32, 32})) << name;
        EXPECT_TRUE(is_color(image.at(4, 2), rgb(0xFF8000), 3)) << name;
        EXPECT_TRUE(is_color(image.at(4, 29), rgb(0x0040C0), 3)) << name;
    }
}

/// A file name, and the options that make ImageMagick write one variant of its format.
const std::vector<std::vector<std::string>> image_variants{
    {"runs.bmp", "-colors", "200", "-compress", "RLE"},
    {"four.bmp", "-colors", "16", "-compress", "None"},
    {"one.bmp", "-monochrome"},
    {"os2.bmp", "-colors", "200", "-define", "bmp:format=bmp2"},
    {"565.bmp", "-define", "bmp:subtype=RGB565"},
    {"alpha.bmp", "-alpha", "copy"},
    {"gray.tga", "-colorspace", "Gray"},
    {"palette.tga", "-colors", "200", "-type", "Palette"},
    {"runs.tga", "-alpha", "copy", "-compress", "RLE"},
    {"a.gif"},
    {"a.pgm"},
    {"a.pbm"},
    {"deep.pgm", "-depth", "16"},
    {"shallow.pgm", "-depth", "4"},
    {"text.ppm", "-compress", "None"},
    {"text.pbm", "-compress", "None"},
    {"alpha.ico", "-alpha", "copy"},
    {"mask.ico", "-colors", "15", "-fill", "none", "-draw", "matte 3,3 point", "-type", "PaletteMatte"},
    {"lossy.webp"},
    {"lossless.webp", "-alpha", "copy", "-define", "webp:lossless=true"},
    {"dxt1.dds", "-define", "dds:compression=dxt1"},
    {"dxt5.dds", "-alpha", "copy", "-define", "dds:compression=dxt5"},
    {"plain.dds", "-alpha", "copy", "-define", "dds:compression=none"}};

std::filesystem::path write_variant(const Folder& folder, const std::vector<std::string>& variant) {
    std::vector<std::string> command{"convert", "-size", "37x22", "-seed", "1", "plasma:", "-depth", "8"};
    command.insert(command.end(), variant.begin() + 1, variant.end());
    command.insert(command.end(), {"-orient", "TopLeft", folder / variant[0]});
    run_program(command);
    return folder / variant[0];
}

TEST(ImageFiles, EachVariantDecodesAsImageMagickDecodesIt) {
    const Folder folder;
    for (const auto& variant : image_variants) {
        const std::filesystem::path file = write_variant(folder, variant);
        const std::string theirs = run_program({"convert", file, "-depth", "8", "rgba:-"});
        const Image image = or_throw(load_image(file))->image;
        const std::span ours(&image.pixels()[0].r, image.pixels().size_bytes());
        ASSERT_EQ(ours.size(), theirs.size()) << file;
        int worst = 0;
        for (std::size_t at = 0; at < ours.size(); ++at)
            worst = std::max(worst, std::abs(ours[at] - static_cast<std::uint8_t>(theirs[at])));
        EXPECT_LE(worst, 1) << file;  // Rounding.
    }
}

TEST(ImageFiles, EachVariantIsRefusedWhenCut) {
    const Folder folder;
    for (const auto& variant : image_variants) {
        const std::string bytes = or_throw(read_file(write_variant(folder, variant)));
        for (std::size_t size = 0; size < bytes.size() * 9 / 10; size += 1 + size / 8)
            ASSERT_FALSE(decode_image(bytes.substr(0, size))) << size << ' ' << variant[0];
    }
}

TEST(ImageFiles, AnIconGivesItsLargestPicture) {
    const Folder folder;
    run_program({"convert", "-size", "256x256", "xc:red", "-define", "icon:auto-resize=16,256,32", folder / "a.ico"});
    EXPECT_EQ(or_throw(load_image(folder / "a.ico"))->image, Image({256, 256}, {255, 0, 0}));
}

std::string dds_header(std::uint32_t side, std::string_view format, std::uint32_t levels, std::uint32_t caps) {
    std::array<std::uint32_t, 32> words{0x20534444, 124, 0x21007, side, side, 0, 2, levels};
    words[19] = 32;
    words[20] = 4;
    words[28] = caps;
    return std::string(bytes_of(std::span<const std::uint32_t>(words))).replace(84, format.size(), format);
}

TEST(ImageFiles, ADdsCubeOrVolumeIsAColumn) {
    // Each face is one DXT3 block of red, in which all alphas are the face's number, and two smaller levels.
    std::string faces;
    for (int face = 0; face < 6; ++face)
        faces +=
            std::string(8, static_cast<char>(face * 17)) + std::string("\0\xF8\0\0\0\0\0\0", 8) + std::string(32, '?');
    const Folder folder;
    const auto file = folder.write("cube.dds", dds_header(4, "DXT3", 3, 0xFE00) + faces);
    const Image cube = or_throw(load_image(file))->image;
    ASSERT_EQ(cube.size(), (Size{4, 24}));
    for (int y = 0; y < 24; ++y)
        EXPECT_EQ(cube.at(y % 4, y), (Rgba8{255, 0, 0, static_cast<std::uint8_t>(y / 4 * 17)}));
    EXPECT_EQ(or_throw(load_image_layers(file)).at(5), Image({4, 4}, {255, 0, 0, 85}));

    const std::array slices{0.25F, 8.0F};
    const SharedImage volume =
        or_throw(decode_image(dds_header(1, "r", 1, 0x200000) + std::string(bytes_of(std::span<const float>(slices)))));
    EXPECT_THAT(volume->floats.pixels(), ElementsAre(Vec4(0.25, 0.25, 0.25, 1), Vec4(8, 8, 8, 1)));
    EXPECT_THAT(error_of(decode_image(dds_header(16384, "DXT1", 1, 0))), HasSubstr("cut short"));
    EXPECT_THAT(error_of(decode_image(dds_header(100'000, "DXT1", 1, 0))), HasSubstr("100000x100000"));
}

TEST(ImageFiles, AnSvgIsDrawnAtItsOwnSizeOrAnyOther) {
    const Folder folder;
    const auto file = folder.write("a.svg",
                                   "\xEF\xBB\xBF"
                                   R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">
        <circle cx="10" cy="10" r="10" fill="#FF8000"/><rect x="30" width="10" height="5" fill="blue" opacity="0.4"/></svg>)");
    const Image image = or_throw(load_image(file))->image;
    ASSERT_EQ(image.size(), (Size{40, 20}));
    EXPECT_EQ(image.at(35, 2), (Rgba8{0, 0, 255, 102}));
    EXPECT_EQ(image.at(35, 15).a, 0);
    const Image large = or_throw(load_svg(file, {400, 0}));
    ASSERT_EQ(large.size(), (Size{400, 200}));
    // The pixels on the rim are blended.
    EXPECT_NEAR(std::ranges::count(large.pixels(), Rgba8{255, 128, 0}), pi * 100 * 100, 2 * pi * 100);
    EXPECT_THAT(error_of(load_image(folder.write("b.svg", "<svg>\n<circle"))), HasSubstr("b.svg: damaged SVG"));
    EXPECT_THAT(error_of(load_svg(file, {100'000, 0})), HasSubstr("100000x50000"));
}

TEST(ImageFiles, FloatsOutlastLoadingAndSaving) {
    // Radiance stores three fractions of 256, and a power of two that is offset by 128.
    const SharedImage light =
        or_throw(decode_image("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x02\x85"));
    EXPECT_THAT(light->floats.pixels(), ElementsAre(Vec4(16, 8, 0.25, 1)));
    EXPECT_EQ(light->image.at(0, 0), (Rgba8{255, 255, 137}));

    const Folder folder;
    Raster<Vec4> values({3, 2}, {1e6F, -2, 0.1F, 0.5F});
    values.at(2, 1) = {1, 2, 3, 1};
    Scene scene;
    scene.define_material("glow", {.texture = {share(values)}});
    or_throw(scene.save(folder / "a.dio"));
    Scene loaded;
    or_throw(loaded.load(folder / "a.dio"));
    EXPECT_EQ(loaded.find_material("glow")->texture.image->floats, values);

    or_throw(save_image(Raster<float>({2, 2}, 0.25F), folder / "gray.exr"));
    EXPECT_EQ(or_throw(load_image(folder / "gray.exr"))->floats.at(1, 1), Vec4(0.25, 0.25, 0.25, 1));
    or_throw(save_image(values, folder / "a.exr"));
    const std::string bytes = folder.read("a.exr");
    EXPECT_FALSE(decode_image(bytes.substr(0, bytes.size() - 9)));
}

TEST(ImageFiles, ImageMagickReadsWhatWeWrite) {
    const Folder folder;
    Image image({2, 2}, {1, 2, 3, 4});
    image.at(1, 1) = {250, 0, 7, 255};
    or_throw(save_image(image, folder / "a.png"));
    EXPECT_EQ(run_program({"convert", folder / "a.png", "-depth", "8", "rgba:-"}),
              std::string("\1\2\3\4\1\2\3\4\1\2\3\4\xFA\0\7\xFF", 16));

    Raster<float> depth({1, 2}, 0.2F);
    depth.at(0, 1) = 0.6F;
    or_throw(save_image(depth, folder / "a.pfm"));
    EXPECT_EQ(run_program({"convert", folder / "a.pfm", "-depth", "8", "gray:-"}), "\x33\x99");
}

TEST(ImageFiles, ACutOneIsRefusedByName) {
    const Folder folder;
    for (const std::string name : {"a.png", "a.hdr"}) {
        run_program({"convert", "-size", "64x32", "-seed", "1", "plasma:", folder / name});
        folder.write(name, folder.read(name).substr(0, 600));
        EXPECT_THAT(error_of(load_environment(folder / name)), HasSubstr(name));
    }
}

/// A JPEG of 24 by 16 pixels with this EXIF orientation.
std::filesystem::path write_photo(const Folder& folder, char orientation, bool big_endian) {
    using namespace std::string_literals;
    run_program({"convert", "-size", "24x16", "-seed", "1", "plasma:", folder / "plain.jpg"});
    const std::string tiff = big_endian ? "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation
                                        : "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + orientation + '\0';
    return folder.write(
        std::to_string(orientation) + ".jpg",
        folder.read("plain.jpg").insert(2, "\xFF\xE1\0\x22"s + "Exif\0\0"s + tiff + std::string(6, '\0')));
}

TEST(ImageFiles, APhotoStandsUprightAsImageMagickTurnsIt) {
    const Folder folder;
    for (char orientation = 1; orientation <= 8; ++orientation) {
        const std::filesystem::path photo = write_photo(folder, orientation, orientation % 2 == 0);
        run_program({"convert", photo, "-auto-orient", "PNG24:" + (folder / "a.png").string()});
        const SharedImage image = or_throw(load_image(photo));
        EXPECT_EQ(image->image.width(), orientation < 5 ? 24 : 16);
        EXPECT_TRUE(image->image == or_throw(decode_image(folder.read("a.png")))->image) << int{orientation};
        EXPECT_TRUE(image->image == or_throw(decode_image(encode_image(*image).bytes))->image);
    }
}

TEST(ImageFiles, AModelKeepsThePixelsOfAPhotoAsTheyAreStored) {
    const Folder folder;
    write_photo(folder, 6, true);
    folder.write("a.mtl", "newmtl m\nmap_Kd 6.jpg\n");
    const SharedModel model = or_throw(load_model(
        folder.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")));
    EXPECT_EQ(model->materials.at(0).texture.image->image.width(), 24);
    const SharedModel gltf = or_throw(load_model(folder.write("a.gltf", R"({"asset": {"version": "2.0"},
        "images": [{"uri": "6.jpg"}], "textures": [{"source": 0}], "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}]})")));
    EXPECT_EQ(gltf->materials.at(0).texture.image->image.width(), 24);
    EXPECT_EQ(or_throw(decode_image(folder.read("6.jpg")))->image.width(), 24);
}

TEST(ImageFiles, PhotoshopsModesAreReadOrRefusedByName) {
    const Folder folder;
    const std::vector<std::vector<std::string>> variants{{"gray.psd", "-colorspace", "Gray"},
                                                         {"inks.psd", "-colorspace", "CMYK"},
                                                         {"indexed.psd", "-colors", "200", "-type", "Palette"},
                                                         {"runs.psd", "-compress", "RLE"},
                                                         {"deep.psd", "-depth", "16", "-compress", "RLE"}};
    for (const auto& variant : variants) {
        const std::filesystem::path file = write_variant(folder, variant);
        // ImageMagick cannot read the indexed files that it writes.
        std::vector<std::string> twin = variant;
        twin[0] = "twin.miff";
        run_program(
            {"convert", write_variant(folder, twin), "-colorspace", "sRGB", "PNG24:" + (folder / "a.png").string()});
        const Image expected = or_throw(decode_image(folder.read("a.png")))->image;
        const Image image = or_throw(load_image(file))->image;
        EXPECT_TRUE(std::ranges::equal(image.pixels(), expected.pixels(), [](Rgba8 a, Rgba8 b) {
            return bool(is_color(a, to_color(b), 2.5));
        })) << variant[0];
    }
    const std::string bytes = folder.read("runs.psd");
    EXPECT_THAT(error_of(decode_image(bytes.substr(0, bytes.size() - 9))), HasSubstr("cut short"));
    EXPECT_THAT(error_of(decode_image(std::string(bytes).replace(25, 1, 1, 9))), HasSubstr("Lab"));
    EXPECT_THAT(error_of(decode_image(std::string(bytes).replace(23, 1, 1, 32))), HasSubstr("32 bits"));
}

TEST(ImageFiles, TextImagesMayHaveAByteOrderMark) {
    for (const std::string text : {"P3 1 1 255 255 0 0\n", R"(<?xml version="1.0" encoding="UTF-16"?>
            <svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><rect width="1" height="1" fill="red"/></svg>)"}) {
        std::string wide = "\xFF\xFE";
        for (const char letter : text) wide += {letter, '\0'};
        EXPECT_TRUE(is_color(or_throw(decode_image(wide))->image.at(0, 0), colors::red));
    }
    EXPECT_TRUE(is_color(or_throw(decode_image("\xEF\xBB\xBFP3 1 1 255 255 0 0\n"))->image.at(0, 0), colors::red));
}

}  // namespace
}  // namespace dio
