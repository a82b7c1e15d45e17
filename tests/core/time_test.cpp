#include "support/support.h"

namespace dio {
namespace {

class Clocks : public testing::Test {
protected:
    Clock make(ClockOptions options) {
        options.source = [this] { return now; };
        return Clock(options);
    }
    std::vector<double> steps_at(Clock& clock, double moment) {
        now = moment;
        std::vector<double> steps;
        clock.poll([&](double seconds) { steps.push_back(seconds); });
        return steps;
    }
    double now = 100;
};

TEST_F(Clocks, ScaleTimeAndStandStillWhilePaused) {
    Clock clock = make({.multiplier = 2});
    EXPECT_THAT(steps_at(clock, 101), ElementsAre(2));
    clock.set_paused(true);
    EXPECT_THAT(steps_at(clock, 150), IsEmpty());
    clock.set_paused(false);
    EXPECT_THAT(steps_at(clock, 150.5), ElementsAre(1));
    EXPECT_EQ(clock.time(), 3);
}

TEST_F(Clocks, CarryTheRestOfAFixedStepOver) {
    Clock clock = make({.fixed_step = 0.25});
    EXPECT_THAT(steps_at(clock, 100.625), ElementsAre(0.25, 0.25));
    EXPECT_EQ(clock.seconds_until_due(), 0.125);
    EXPECT_THAT(steps_at(clock, 100.75), ElementsAre(0.25));
}

TEST_F(Clocks, WaitForTheLeastStepAndDropWhatExceedsTheGreatest) {
    Clock clock = make({.min_step = 0.5, .max_step = 2});
    EXPECT_THAT(steps_at(clock, 100.25), IsEmpty());
    EXPECT_THAT(steps_at(clock, 100.5), ElementsAre(0.5));
    EXPECT_THAT(steps_at(clock, 200), ElementsAre(2));
    EXPECT_THAT(steps_at(clock, 201), ElementsAre(1));
}

TEST(Timers, PeriodicOnesFireAtExactMultiplesHoweverTimeIsStepped) {
    Timers timers;
    int count = 0;
    timers.every(0.001, [&] { EXPECT_NEAR(timers.time(), 0.001 * ++count, 1e-12); });
    for (int step = 0; step < 300; ++step) timers.advance(0.0337);
    EXPECT_EQ(count, 10110);
}

TEST(Timers, FireInOrderAndMayCancelThemselves) {
    Timers timers;
    std::string order;
    timers.after(2.5, [&] { order += 'a'; });
    TimerId id{};
    id = timers.every(1, [&] {
        order += 'e';
        if (order.size() > 3) timers.cancel(id);
    });
    timers.advance(10);
    EXPECT_EQ(order, "eeae");
    EXPECT_EQ(timers.seconds_until_due(), infinity);
}

TEST(Timers, RangedOnesEndWithAProgressOfExactlyOne) {
    Timers timers;
    std::vector<double> progress;
    timers.during(1, 2, [&](double share) { progress.push_back(share); });
    for (int step = 0; step < 5; ++step) timers.advance(0.875);
    EXPECT_THAT(progress, ElementsAre(0.375, 0.8125, 1));
}

}  // namespace
}  // namespace dio
