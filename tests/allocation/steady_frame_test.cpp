// A program of its own, since it replaces the allocator.
#include <diorama/core/parallel.h>
#include <diorama/diorama.h>
#include <gtest/gtest.h>

#include <atomic>
#include <thread>

namespace {

std::atomic<std::size_t> allocations = 0;

}  // namespace

// NOLINTBEGIN: the language and the linker dictate these names and types.
void* operator new(std::size_t bytes) {
    ++allocations;
    return std::malloc(bytes);
}
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return operator new(bytes); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }

// The engine's flat arrays grow with realloc.
extern "C" void* __real_realloc(void* block, std::size_t bytes);
extern "C" void* __wrap_realloc(void* block, std::size_t bytes) {
    ++allocations;
    return __real_realloc(block, bytes);
}
// NOLINTEND

namespace dio {
namespace {

/// The worker threads start, and allocate, once loops have taken long enough. This gets that over with.
class SteadyFrame : public testing::Test {
protected:
    SteadyFrame() {
        parallel_each(32, 1, [](std::size_t) { std::this_thread::sleep_for(std::chrono::milliseconds(2)); });
    }
};

TEST_F(SteadyFrame, AllocatesNothing) {
    Scene scene;
    const SharedImage image = share(Image({4, 4}));
    const Node wheel = scene.add<Group>({}, {.show_axes = true});
    wheel.attach<Spin>({.degrees_per_second = 720});
    for (int at = 0; at < 12000; ++at) {
        const int row = at / 100;
        const Node parent = at % 2 == 0 ? wheel : scene.root();
        const Node node = parent.add<Cube>({}, {.position = {at % 100 - 50, 0, row - 60}});
        node.set_material({.color = {1, 1, 1, at % 50 == 0 ? 0.5F : 1}, .texture = {at % 3 == 0 ? image : nullptr}});
        if (at % 5 == 0)
            node.on_update([](Node& self, const Tick& tick) {
                self.set_position({self.position().x, std::sin(4 * pi * tick.time), self.position().z});
            });
        if (at % 500 == 0) node.add<Light>({.range = 5});
    }
    scene.add<Proxy>({wheel.children().front()});
    scene.add<Camera>({.target = wheel}, {.position = {0, 200, 200}}).attach<Orbit>();
    View view(scene, {64, 64});
    int ticks = 0;
    scene.timers().every(0.05, [&] { ++ticks; });

    // All motion repeats every half second.
    const auto run_a_second = [&] {
        for (int frame = 0; frame < 20; ++frame) {
            scene.step(0.05);
            EXPECT_TRUE(view.out_of_date());
            view.draw();
            EXPECT_TRUE(view.pick({32, 32}));
        }
    };
    run_a_second();
    const std::size_t before = allocations;
    ASSERT_GT(before, 0);
    run_a_second();
    EXPECT_EQ(allocations - before, 0);
    EXPECT_GT(view.statistics().visible_nodes, 12000);
    EXPECT_GT(ticks, 30);
}

TEST_F(SteadyFrame, ADynamicImageAllocatesNothing) {
    Scene scene;
    const DynamicImage image(Image({512, 512}));
    scene.add<Cube>().set_material({.texture = {image}});
    scene.add<HudSprite>({.image = image});
    View view(scene, {64, 64});
    const auto run = [&] {
        for (int frame = 0; frame < 10; ++frame) {
            image.edit([](Image& pixels) { ++pixels.at(0, 0).r; });
            EXPECT_TRUE(view.out_of_date());
            view.draw();
        }
    };
    run();
    const std::size_t before = allocations;
    run();
    EXPECT_EQ(allocations - before, 0);
}

TEST_F(SteadyFrame, ACrowdAllocatesNothing) {
    const SharedModel model = rigged_model(make_mesh(Cube{}), {{"low", "", {0, -0.5F, 0}}, {"high", "low"}});
    Scene scene;
    for (int at = 0; at < 100; ++at) {
        scene
            .add<Actor>({.model = model,
                         .clip = "sway",
                         .time = at * 0.01,
                         .keyed_clips = {{"sway", {"high"}, {{0, {{0, 0, 0}}}, {0.5, {{0, 0, 40}}}}}}},
                        {.position = {at - 50, 0, 0}})
            .socket("high")
            .add<Cube>();
    }
    scene.add<Camera>({}, {.position = {0, 0, 200}});
    View view(scene, {64, 64});
    const auto run_a_second = [&] {
        for (int frame = 0; frame < 20; ++frame) {
            scene.step(0.05);
            view.draw();
        }
    };
    run_a_second();
    const std::size_t before = allocations;
    run_a_second();
    EXPECT_EQ(allocations - before, 0);
    EXPECT_EQ(view.statistics().visible_nodes, 200);
}

}  // namespace
}  // namespace dio
