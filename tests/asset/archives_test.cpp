#include <diorama/formats/binary.h>
#include <diorama/formats/model_files.h>
#include <fmt/core.h>

#include <thread>

#include "support/support.h"

namespace dio::archives_test {
namespace {

namespace fs = std::filesystem;

/// The layout that Quake's PAK, GLScene's PAK and ZLIB share, padded with junk as Delphi leaves it.
std::string pak(std::string_view signature, std::size_t name_bytes, const std::vector<OutputFile>& files) {
    std::string data;
    std::string directory;
    for (const auto& [name, bytes] : files) {
        directory += (name.native() + '\0' + std::string(name_bytes, 'x')).substr(0, name_bytes);
        append_value(directory, static_cast<std::int32_t>(12 + data.size()));
        append_value(directory, static_cast<std::int32_t>(bytes.size()));
        if (signature == "ZLIB") append_value(directory, 2);
        data += bytes;
    }
    std::string header(signature);
    append_value(header, static_cast<std::int32_t>(12 + data.size()));
    append_value(header, static_cast<std::int32_t>(directory.size()));
    return header + data + directory;
}

std::string triangle_using(std::string_view library) {
    return fmt::format("mtllib {}\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", library);
}

class Archives : public testing::Test {
protected:
    ~Archives() override { unmount_all(); }

    fs::path write(const fs::path& name, const std::vector<OutputFile>& files) const {
        or_throw(write_archive(folder / name, files));
        return folder / name;
    }
    /// Python's own ZIP code has the archive open as `z`.
    std::string python(const fs::path& name, const char* mode, const std::string& code) const {
        return run_program(
            {"python3", "-c",
             "import sys, zipfile\nz = zipfile.ZipFile(sys.argv[1], sys.argv[2], zipfile.ZIP_DEFLATED)\n" + code +
                 "\nz.close()",
             folder / name, mode});
    }

    Folder folder;
    LogCapture log;
};

TEST_F(Archives, ZipsAgreeWithPython) {
    python("theirs.pk3", "w",
           R"(z.writestr('d/', ''); z.writestr('d/\u0436.txt', 'ab' * 900000); z.writestr('e', ''))");
    EXPECT_THAT(or_throw(list_tree(folder / "theirs.pk3")), ElementsAre("d/ж.txt", "e"));
    EXPECT_EQ(folder.read("theirs.pk3/d/ж.txt").size(), 1800000U);
    EXPECT_EQ(folder.read("theirs.pk3/e"), "");

    write("ours.zip", {{"a\\ж.txt", "hello"}, {"b", ""}});
    EXPECT_EQ(python("ours.zip", "r", R"(print(z.testzip(), z.read('a/\u0436.txt'), z.read('b')))"),
              "None b'hello' b''\n");
    write("none.zip", {});
    EXPECT_EQ(python("none.zip", "r", "print(z.namelist())"), "[]\n");
    EXPECT_THAT(or_throw(list_tree(folder / "none.zip")), IsEmpty());
}

TEST_F(Archives, BothPaksAndZlibAreRead) {
    for (const std::size_t name_bytes : {56U, 120U}) {
        folder.write("a.pak", pak("PACK", name_bytes, {{"maps\\one", "1"}, {"caf\xE9", "22"}}));
        EXPECT_THAT(or_throw(list_tree(folder / "a.pak")), ElementsAre("café", "maps/one"));
        EXPECT_EQ(folder.read("a.pak/café"), "22");
    }
    // RFC 1950 and 1951: a header, one stored block of "a", and its Adler-32.
    const std::string stream("\x78\x01\x01\x01\x00\xFE\xFF\x61\x00\x62\x00\x62", 12);
    folder.write("a.zlib", pak("ZLIB", 120, {{"good", stream}, {"cut", stream.substr(0, 9)}}));
    EXPECT_EQ(folder.read("a.zlib/good"), "a");
    EXPECT_THAT(error_of(read_file(folder / "a.zlib/cut")), HasSubstr("a.zlib/cut: cannot read: its packed data is"));
}

TEST_F(Archives, PaksAreWrittenInTheirLayouts) {
    write("q.pak", {{"a", "xy"}});
    EXPECT_EQ(folder.read("q.pak"), std::string("PACK\x0E\0\0\0\x40\0\0\0xya", 15) + std::string(55, '\0') +
                                        std::string("\x0C\0\0\0\2\0\0\0", 8));
    const std::vector<OutputFile> files{{std::string(56, 'n'), "z"}};
    EXPECT_THAT(error_of(write_archive(folder / "g.pak", files)), HasSubstr("longer than the 55 bytes"));
    or_throw(write_archive(folder / "g.pak", files, ArchiveFormat::glscene_pak));
    EXPECT_EQ(folder.read("g.pak").size(), 12U + 1 + 128);
    EXPECT_EQ(folder.read("g.pak" / files[0].path), "z");
}

TEST_F(Archives, AFolderIsPackedWithoutItsOwnArchive) {
    folder.write("d/a", "1");
    folder.write("d/e/b", "2");
    for (int round = 0; round < 2; ++round) or_throw(pack_folder(folder / "d", folder / "d/all.zip"));
    EXPECT_THAT(or_throw(list_tree(folder / "d/all.zip")), ElementsAre("a", "e/b"));
    EXPECT_THAT(list_files(folder / "d/all.zip/e"), ElementsAre(folder / "d/all.zip/e/b"));
    EXPECT_THAT(list_files(folder / "d/all.zip"), ElementsAre(folder / "d/all.zip/a"));
}

TEST_F(Archives, LaterMountsOverrideEarlierOnes) {
    or_throw(mount(write("0.pk3", {{"m/a.obj", triangle_using("a.mtl")}, {"m/a.mtl", "newmtl m"}, {"x", "0"}})));
    or_throw(mount(write("1.pak", {{"m/a.mtl", "newmtl m\nmap_Kd skins/a.ppm"}, {"x", "1"}})));
    folder.write("loose/skins/a.ppm", "P3 1 1 255 1 2 3\n");
    or_throw(mount(folder / "loose"));
    EXPECT_EQ(or_throw(read_file("x")), "1");
    EXPECT_THAT(list_files(folder / "0.pk3/m"), ElementsAre(folder / "1.pak/m/a.mtl", folder / "0.pk3/m/a.obj"));
    EXPECT_EQ(or_throw(load_model("m\\a.obj"))->materials[0].texture.image->file, folder / "loose/skins/a.ppm");
    EXPECT_THAT(log.messages, IsEmpty());
    EXPECT_EQ(or_throw(locate_file("M/A.OBJ")), folder / "0.pk3/m/a.obj");
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("letter case")));
}

TEST_F(Archives, NoNameLeadsOut) {
    folder.write("secret.mtl", "newmtl m");
    python("links.zip", "w",
           "i = zipfile.ZipInfo('link'); i.external_attr = 0o120777 << 16; z.writestr(i, '../secret.mtl')");
    EXPECT_THAT(or_throw(list_tree(folder / "links.zip")), IsEmpty());
    folder.write("a.pak", pak("PACK", 56, {{"../up", ""}, {"a/../../up", ""}, {"/root", ""}, {"C:\\d\\e", ""}}));
    EXPECT_THAT(or_throw(list_tree(folder / "a.pak")), ElementsAre("d/e", "root"));
    EXPECT_THAT(error_of(read_file(folder / "a.pak/../secret.mtl")), HasSubstr("leads out of its archive"));

    folder.write("mounted/other", "");
    or_throw(mount(folder / "mounted"));
    for (const std::string& name :
         {std::string("../secret.mtl"), std::string("..\\..\\secret.mtl"), (folder / "secret.mtl").string()}) {
        write("m.zip", {{"d/a.obj", triangle_using(name)}});
        EXPECT_THAT(or_throw(load_model(folder / "m.zip/d/a.obj"))->missing_files.size(), 1U) << name;
        EXPECT_FALSE(find_file(name, folder / "m.zip")) << name;
        EXPECT_FALSE(read_file(expected_path(name, folder / "m.zip"))) << name;
    }
    for (const char* name : {"../a", "/a", "C:a", ""})
        EXPECT_THAT(error_of([&] { write("w.zip", {{name, ""}}); }), HasSubstr("not a relative name"));
    EXPECT_THAT(error_of([&] { write("w.zip", {{"a", ""}, {"./a", ""}}); }), HasSubstr("twice"));
}

TEST_F(Archives, BombsAndLiesAreRefused) {
    write("a.zip", {{"a", std::string(5000, 'a')}});
    const auto stating = [&](std::uint32_t size) {
        std::string bytes = folder.read("a.zip");
        // The unpacked size stands 24 bytes into an entry of the central directory.
        bytes.replace(bytes.find("PK\1\2") + 24, 4, bytes_of(std::span<const std::uint32_t>(&size, 1)));
        return error_of(read_file(folder.write("b.zip", bytes) / "a"));
    };
    EXPECT_EQ(stating(5000), "");
    EXPECT_THAT(stating(3'000'000'000), HasSubstr("over 100 times"));
    EXPECT_THAT(stating(10), HasSubstr("b.zip/a: cannot read"));
    EXPECT_THAT(stating(6000), HasSubstr("b.zip/a: cannot read"));
}

TEST_F(Archives, DamageIsNamedAndNeverGivesOtherBytes) {
    const std::string contents = triangle_using("x");
    for (const char* name : {"a.zip", "a.pak"}) {
        write(name, {{"d/a", contents}});
        const std::string whole = folder.read(name);
        for (std::size_t at = 0; at < whole.size(); at += 3) {
            EXPECT_THAT(error_of(read_file(folder.write("cut", whole.substr(0, at)) / "d/a")), HasSubstr("cut: "));
            std::string flipped = whole;
            flipped[at] = static_cast<char>(~flipped[at]);
            const Result<std::string> read = read_file(folder.write("flipped", flipped) / "d/a");
            EXPECT_TRUE(!read || *read == contents || whole.starts_with("PACK")) << at;
        }
    }
    EXPECT_THAT(error_of(mount(folder.write("text", "some words"))), HasSubstr("text: it is not a ZIP, PAK or ZLIB"));
    EXPECT_THAT(error_of(mount(folder / "none")), HasSubstr("cannot mount"));
}

TEST_F(Archives, AModelIsReloadedWhenItsArchiveChanges) {
    const std::string one = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    or_throw(mount(write("a.zip", {{"a.obj", one}})));
    Scene scene;
    or_throw(scene.load("a.obj"));
    FileWatcher watcher(scene);
    write("a.zip", {{"a.obj", one + "f 3 2 1\n"}});
    EXPECT_EQ(watcher.poll(), 1);
    EXPECT_EQ(summarize(scene.root()).triangles, 2U);
}

TEST_F(Archives, ThreadsReadOneArchiveAtOnce) {
    std::vector<OutputFile> files(50);
    for (std::size_t at = 0; at < files.size(); ++at)
        files[at] = {std::to_string(at), std::string(at * 999, 'x') + '!'};
    or_throw(mount(write("a.zip", files)));
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (const auto& [name, bytes] : files) EXPECT_EQ(read_file(name).value_or(""), bytes);
        });
    }
}

}  // namespace
}  // namespace dio::archives_test
