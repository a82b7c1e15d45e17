#include "support/support.h"

namespace dio {
namespace {

TEST(Events, HandlersMayRemoveOthersAndDestroyTheEvent) {
    auto event = std::make_unique<Event<int>>();
    std::string calls;
    HandlerId second{};
    event->add([&](int) { event->remove(second); });
    second = event->add([&](int) { calls += "second"; });
    event->add([&](int number) {
        event.reset();
        calls += std::to_string(number);
    });
    event->add([&](int) { calls += "last"; });
    (*event)(7);
    EXPECT_EQ(calls, "7");
}

TEST(Log, WritesMessagesOfItsLevelAndAboveWithTheirTime) {
    const Folder folder;
    or_throw(configure_log({.level = LogLevel::warning, .console = false, .file = folder / "log.txt"}));
    log(LogLevel::info, "quiet");
    log(LogLevel::error, "loud {}");
    or_throw(configure_log({}));
    EXPECT_THAT(folder.read("log.txt"),
                AllOf(testing::ContainsRegex("[0-9]:[0-9]{2}:[0-9]{2}.*error.*loud \\{\\}"), Not(HasSubstr("quiet"))));
}

}  // namespace
}  // namespace dio
