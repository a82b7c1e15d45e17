#include <diorama/formats/source.h>

#include "support/support.h"

namespace dio::loose_names_test {
namespace {

struct Found {
    std::string file;
    std::size_t warnings;
    bool operator==(const Found&) const = default;
    friend std::ostream& operator<<(std::ostream& out, const Found& found) {
        return out << found.file << " with " << found.warnings;
    }
};

constexpr const char* one_pixel = "P3 1 1 255 1 2 3\n";

/// What a model in game/models finds among these files, on disk and in an archive alike.
Found image_for(const std::string& name, const std::vector<std::string>& files) {
    const Folder folder;
    folder.write("all/game/models/model", "");
    for (const std::string& file : files) folder.write("all/game/" + file, one_pixel);
    or_throw(pack_folder(folder / "all", folder / "all.zip"));
    const auto seek = [&](const std::string& root) -> Found {
        const LogCapture log;
        const Source source = Source::open(folder / root / "game/models/model");
        ModelData model;
        Neighbors neighbors(source, model);
        const SharedImage image = neighbors.image(name);
        EXPECT_EQ(neighbors.image(name), image);
        EXPECT_EQ(model.missing_files.empty(), !image->image.empty());
        return {image->image.empty() ? "" : image->file.lexically_relative(folder / root / "game"),
                log.messages.size()};
    };
    const Found on_disk = seek("all");
    EXPECT_EQ(seek("all.zip"), on_disk);
    return on_disk;
}

TEST(LooseNames, AnExactMatchWinsWithoutAWarning) {
    const std::vector<std::string> files{"models/m/a.tga", "models/m/A.TGA", "models/m/a.png", "models/a.tga", "b.tga"};
    EXPECT_EQ(image_for("m\\a.tga", files), (Found{"models/m/a.tga", 0}));
    EXPECT_EQ(image_for("m/A.TGA", files), (Found{"models/m/A.TGA", 0}));
    EXPECT_EQ(image_for("../b.tga", files), (Found{"b.tga", 0}));
}

TEST(LooseNames, EachGuessWarnsOnce) {
    for (const auto& [name, file] : std::vector<std::pair<std::string, std::string>>{
             {"C:\\My Work\\wood.tga", "models/wood.tga"},
             {"/home/x/art/wood.tga", "models/art/wood.tga"},
             {"ART/WOOD.TGA", "models/Art/Wood.tga"},
             {"ÄRGER.tga", "models/ärger.tga"},
             {"wood.tga", "models/wood.jpg"},
             {"wood.tif", "models/Wood.PNG"},
             {"wood", "models/wood.jpg"},
             {"wood.001", "models/wood.001.png"},
             {"caf\xE9.png", "models/café.png"},
             {"\xE4\xF3\xE1.png", "models/дуб.png"},
             {"äóá.png", "models/дуб.png"},
             {"\x95\x5C.png", "models/表.png"},
             {"BRICKW~1.JPG", "models/brick wall.jpeg"},
             {"BRICKWAL.JPG", "models/brickwall_old.jpg"},
             {"D:\\x\\WOOD.TGA", "models/Textures/wood.jpg"},
             {"wood.tga", "maps/wood.tga"},
             {"walls/old/wood.tga", "walls/old/wood.jpg"},
         }) {
        EXPECT_EQ(image_for(name, {file, "models/other.png"}), (Found{file, 1})) << name;
    }
}

TEST(LooseNames, TheStatedFolderComesBeforeTheStatedExtension) {
    EXPECT_EQ(image_for("m/a.tga", {"models/m/a.jpg", "models/a.tga"}).file, "models/m/a.jpg");
    EXPECT_EQ(image_for("a.tga", {"models/a.png", "models/A.tga"}).file, "models/A.tga");
}

TEST(LooseNames, AnotherPictureIsNeverTaken) {
    EXPECT_EQ(image_for("wood.001", {"models/wood.png"}), (Found{"", 1}));
    EXPECT_EQ(image_for("wood.tga", {"models/wood.mtl", "models/wood2.tga"}), (Found{"", 1}));
    EXPECT_EQ(image_for("TEXTURE1.JPG", {"models/texture12.jpg"}), (Found{"", 1}));
    EXPECT_EQ(image_for("concrete.jpg", {"models/concrete_bump.jpg"}), (Found{"", 1}));
    EXPECT_EQ(image_for("BRICKW~1.JPG", {"models/brickwall.jpg", "models/brickwork.jpg"}), (Found{"", 1}));
}

TEST(LooseNames, TryingANameIsQuiet) {
    const Folder folder;
    const LogCapture log;
    folder.write("Skin.png", one_pixel);
    const Source source = Source::open(folder.write("model", ""));
    ModelData model;
    Neighbors neighbors(source, model);
    EXPECT_EQ(neighbors.try_image("skin")->file, folder / "Skin.png");
    EXPECT_EQ(neighbors.try_image("none"), nullptr);
    EXPECT_FALSE(neighbors.try_find("skin.cfg"));
    EXPECT_THAT(model.files, ElementsAre(folder / "Skin.png"));
    EXPECT_THAT(model.missing_files, IsEmpty());
    EXPECT_THAT(log.messages, IsEmpty());
}

}  // namespace
}  // namespace dio::loose_names_test
