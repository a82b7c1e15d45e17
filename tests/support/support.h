#pragma once

#include <diorama/diorama.h>
#include <gmock/gmock.h>

namespace dio {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A folder that is removed with all that is in it.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
    /// Makes the folders on the way.
    std::filesystem::path write(const std::filesystem::path& name, std::string bytes) const;
    [[nodiscard]] std::string read(const std::filesystem::path& name) const {
        return or_throw(read_file(path_ / name));
    }

private:
    std::filesystem::path path_;
};

/// Collects the log's messages while it lives.
class LogCapture {
public:
    LogCapture();
    LogCapture(const LogCapture&) = delete;
    LogCapture& operator=(const LogCapture&) = delete;
    ~LogCapture();

    std::vector<std::string> messages;
};

/// Runs a program, and returns what it printed. Fails the test if its status is not 0.
std::string run_program(std::vector<std::string> arguments);

/// The message of the Error that `work` throws; empty if it throws none.
[[nodiscard]] std::string error_of(const std::function<void()>& work);
template <class T>
[[nodiscard]] std::string error_of(const Result<T>& result) {
    return result ? "" : result.error().message;
}

[[nodiscard]] testing::AssertionResult is_near(const DVec3& actual, const DVec3& expected, double tolerance = 1e-5);
/// The tolerance is in steps of 255.
[[nodiscard]] testing::AssertionResult is_color(Rgba8 actual, const Color& expected, double tolerance = 1.5);
[[nodiscard]] int count_pixels(const Image& image, const Color& color);

[[nodiscard]] inline Material flat(const Color& color) { return {.color = color, .unlit = true}; }

/// A view whose pixels follow from arithmetic: black, with no ambient light, tone mapping or
/// anti-aliasing. Its camera stands at z = 10 and shows -5 to 5 in X and Y, ten pixels to the meter.
class Studio : public testing::Test {
protected:
    Studio();

    [[nodiscard]] Image picture() { return or_throw(view.snapshot()); }
    /// What the view shows at this X and Y of the world.
    [[nodiscard]] Rgba8 seen_at(double x, double y);
    Ref<Plane> add_card(const Material& material, const DVec3& position = DVec3(0), float size = 2);

    Scene scene;
    View view{scene, {100, 100}};
    ViewSettings& settings = view.settings();
    Ref<Camera> camera;
};

}  // namespace dio
