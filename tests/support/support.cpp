#include "support/support.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

namespace dio {

Folder::Folder() {
    std::string pattern = std::filesystem::temp_directory_path() / "diorama-XXXXXX";
    path_ = mkdtemp(pattern.data());
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Folder::write(const std::filesystem::path& name, std::string bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    or_throw(write_file(path_ / name, std::move(bytes)));
    return path_ / name;
}

LogCapture::LogCapture() {
    or_throw(configure_log(
        {.console = false, .callback = [this](const LogMessage& message) { messages.emplace_back(message.text); }}));
}

LogCapture::~LogCapture() { configure_log({}); }

std::string run_program(std::vector<std::string> arguments) {
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
    const Folder folder;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (folder / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    pid_t child = 0;
    int status = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    if (status == 0) waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    EXPECT_EQ(status, 0) << arguments[0];
    return read_file(folder / "out").value_or("");
}

std::string error_of(const std::function<void()>& work) { return error_of(attempt(work)); }

testing::AssertionResult is_near(const DVec3& actual, const DVec3& expected, double tolerance) {
    if (nearly_equal(actual, expected, tolerance)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << to_string(actual) << " is not " << to_string(expected);
}

testing::AssertionResult is_color(Rgba8 actual, const Color& expected, double tolerance) {
    const Vec4 found(actual.r, actual.g, actual.b, actual.a);
    const Vec4 wanted = Vec4(expected.r, expected.g, expected.b, expected.a) * 255.0F;
    if (nearly_equal(found, wanted, tolerance)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << to_string(found) << " is not " << to_string(wanted);
}

int count_pixels(const Image& image, const Color& color) {
    return static_cast<int>(std::ranges::count(image.pixels(), to_rgba8(color)));
}

Studio::Studio()
    : camera(scene.add<Camera>({.projection = Projection::orthographic, .height = 10}, {.position = {0, 0, 10}})) {
    settings.background = settings.ambient = colors::black;
    settings.tone_map = ToneMap::none;
    settings.samples = 1;
}

Rgba8 Studio::seen_at(double x, double y) {
    return picture().at(static_cast<int>(50 + 10 * x), static_cast<int>(50 - 10 * y));
}

Ref<Plane> Studio::add_card(const Material& material, const DVec3& position, float size) {
    const Ref<Plane> card = scene.add<Plane>({.width = size, .height = size}, {.position = position});
    card.set_material(material);
    return card;
}

}  // namespace dio
