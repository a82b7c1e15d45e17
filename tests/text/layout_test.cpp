#include <diorama/text/layout.h>

#include <thread>

#include "text/fonts.h"

namespace dio {
namespace {

using Glyphs = std::vector<const lettering::Glyph*>;

/// From left to right.
Glyphs glyphs_of(std::string_view text, const Font& font = dejavu) {
    Glyphs glyphs;
    for (const auto& placed : lettering::lay_out(text, font, {}).glyphs) glyphs.push_back(placed.glyph);
    return glyphs;
}

Glyphs one_by_one(std::initializer_list<std::string_view> characters) {
    Glyphs glyphs;
    for (const std::string_view character : characters) glyphs.push_back(glyphs_of(character).at(0));
    return glyphs;
}

TEST(TextLayout, MeasuresAsTheFontsTablesSay) {
    EXPECT_NEAR(measure_text("III", dejavu).x, 3 * i_advance, 1e-6);
    EXPECT_NEAR(measure_text("I\nII\nI", dejavu).x, 2 * i_advance, 1e-6);
    EXPECT_NEAR(measure_text("I\nII\nI", dejavu).y, 3 * dejavu_line, 1e-6);
    EXPECT_NEAR(measure_text("I\nI", dejavu, 2).y, 3 * dejavu_line, 1e-6);
    EXPECT_NEAR(measure_text("I\tI", dejavu).x, 2 + i_advance, 1e-6);
    EXPECT_EQ(measure_text("", dejavu).x, 0);
}

TEST(TextLayout, KernsAndJoinsLigatures) {
    EXPECT_NEAR(measure_text("AV", dejavu).x, (1401 + 1401 - 131) * dejavu_unit, 1e-6);
    EXPECT_EQ(glyphs_of("fi"), glyphs_of("\uFB01"));
    EXPECT_EQ(glyphs_of("e\u0301"), glyphs_of("é"));
}

TEST(TextLayout, TakesAnyLineEndAndAByteOrderMark) {
    for (const char* text : {"I\r\nII", "I\rII", "\uFEFFI\nII"})
        EXPECT_EQ(measure_text(text, dejavu), measure_text("I\nII", dejavu)) << text;
}

TEST(TextLayout, JoinsArabicFromRightToLeft) {
    // Unicode's presentation forms: final teh, medial yeh, initial beh.
    EXPECT_EQ(glyphs_of("\u0628\u064A\u062A"), one_by_one({"\uFE96", "\uFEF4", "\uFE91"}));
}

TEST(TextLayout, OrdersMixedDirectionsAndMirrorsBrackets) {
    EXPECT_EQ(glyphs_of("a \u05D0\u05D1 12 \u05D2 b"), one_by_one({"a", "\u05D2", "1", "2", "\u05D1", "\u05D0", "b"}));
    EXPECT_EQ(glyphs_of("\u05D0 (\u05D1) ab"), one_by_one({"a", "b", "(", "\u05D1", ")", "\u05D0"}));
}

TEST(TextLayout, FallsBackToAFontThatHasTheCharacter) {
    const Glyphs glyphs = glyphs_of("a你好\U0010FFFD");
    ASSERT_EQ(glyphs.size(), 4);
    EXPECT_EQ(std::set(glyphs.begin(), glyphs.end()).size(), 4);
    EXPECT_NEAR(measure_text("你好", dejavu).x, 2, 1e-6);
}

TEST(TextLayout, SetsEveryNumberWithItsOwnDigits) {
    EXPECT_EQ(glyphs_of("x 1907"), one_by_one({"x", "1", "9", "0", "7"}));
    EXPECT_EQ(glyphs_of("x 3452"), one_by_one({"x", "3", "4", "5", "2"}));
    EXPECT_EQ(glyphs_of("8\u0303").front(), glyphs_of("8").front());
    std::set<const lettering::Glyph*> digits;
    for (const auto* glyph : glyphs_of("0123456789")) digits.insert(glyph);
    EXPECT_EQ(digits.size(), 10);
    // A one has one contour, and an eight three.
    EXPECT_EQ(glyphs_of("1").front()->loops.size(), 1);
    EXPECT_EQ(glyphs_of("8").front()->loops.size(), 3);
}

TEST(TextLayout, FindsFamiliesAndStyles) {
    EXPECT_EQ(glyphs_of("a", {"dejavu sans"}), glyphs_of("a"));
    EXPECT_EQ(measure_text("iii", {"monospace"}), measure_text("WWW", {"monospace"}));
    EXPECT_NEAR(measure_text("I", {.family = "DejaVu Sans", .bold = true}).x, 762 * dejavu_unit, 1e-6);
}

TEST(TextLayout, IsSafeOnSeveralThreads) {
    const auto work = [] {
        for (std::size_t count = 1; count < 200; ++count)
            EXPECT_NEAR(measure_text(std::string(count, 'I'), dejavu).x, static_cast<double>(count) * i_advance, 1e-4);
    };
    const std::jthread other(work);
    work();
}

TEST(TextInput, NamesThePropertyAndKeepsTheLastGoodState) {
    const Folder folder;
    const std::string whole = or_throw(read_file(dejavu.file));
    Scene scene;
    const auto label = scene.add<FlatText>({.text = "good"});
    const auto refusal = [&](const FlatText& text) { return error_of([&] { label.set(text); }); };
    EXPECT_EQ(refusal({.text = "ab\xE9"}), "FlatText: text: byte 3 is not valid UTF-8");
    EXPECT_THAT(refusal({.text = std::string(most_text_bytes + 1, 'a')}), HasSubstr("the limit is"));
    EXPECT_THAT(refusal({.font = {"No Such Face"}}), AllOf(HasSubstr("FlatText: font"), HasSubstr("No Such Face")));
    EXPECT_THAT(refusal({.font = {.file = folder / "gone.ttf"}}), AllOf(HasSubstr("font: "), HasSubstr("gone.ttf")));
    EXPECT_THAT(refusal({.font = {.file = folder.write("a.ttf", "words")}}), HasSubstr("a.ttf: is not a TrueType"));
    EXPECT_THAT(refusal({.font = {.file = folder.write("cut.ttf", whole.substr(0, whole.size() / 2))}}),
                HasSubstr("cut.ttf: the font is damaged"));
    EXPECT_THAT(refusal({.font = {.sheet = {four_colors()}}}), HasSubstr("do not divide into 16 columns"));
    EXPECT_THAT(refusal({.font = {.sheet = {four_colors(), 2, 2, "abcde"}}}), HasSubstr("4 cells for 5"));
    EXPECT_THAT(refusal({.size = 0}), HasSubstr("FlatText.size"));
    EXPECT_EQ(label.get().text, "good");
}

TEST(TextFiles, KeepEveryTypeAndItsFont) {
    const Folder folder;
    const std::filesystem::path font = folder.write("own.ttf", or_throw(read_file(dejavu.file)));
    Scene scene;
    scene.add<FlatText>({.text = "Привет\n\"你好\"", .font = {.file = font}, .outline = 0.05F});
    scene.add<SpaceText>({.font = {.family = "serif", .bold = true}}, {.position = {0, 1, 0}});
    scene.add<HudText>({.text = "ab", .font = {.sheet = {four_colors(), 2, 2, "abcd"}}, .relative = {0.5F, 0}});
    scene.add<HudSprite>({.image = four_colors(), .size = {20, 0}, .angle = 10});
    or_throw(scene.save(folder / "text.dio"));
    Scene loaded;
    EXPECT_EQ(or_throw(loaded.load(folder / "text.dio")).size(), 4);
    EXPECT_TRUE(or_throw(View(loaded, {160, 120}).snapshot()) == or_throw(View(scene, {160, 120}).snapshot()));
}

}  // namespace
}  // namespace dio
