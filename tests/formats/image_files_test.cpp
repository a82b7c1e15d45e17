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

}  // namespace
}  // namespace dio
