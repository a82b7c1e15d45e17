#include "clip_panel.h"

#include <diorama/core/text.h>
#include <fmt/core.h>

#include <algorithm>

#include "setup.h"

namespace cli {
namespace {

// Pixels.
constexpr float margin = 14;
constexpr float row_height = 22;
constexpr float list_width = 180;
constexpr float bar_height = 6;
constexpr float bar_reach = 34;

constexpr dio::Color accent = dio::rgb(0xFFB347);
constexpr dio::Color plain = dio::rgb(0xC9CED8);

/// A node that does not change leaves the window at rest.
template <class T>
void show(dio::Ref<T> node, const T& wanted) {
    if (!dio::PropertyTraits<T>::equal(node.get(), wanted)) node.set(wanted);
}

}  // namespace

void ClipPanel::attach() {
    if (hud_) hud_.remove();
    labels_.clear();
    actors_ = actors_in(app_.scene());
    std::erase_if(actors_, [](const auto& actor) { return actor.clips().empty() && actor.bones().empty(); });
    if (actors_.empty()) return;
    const auto first = std::ranges::find_if(actors_, [](const auto& actor) { return !actor.clips().empty(); });
    if (first != actors_.end()) std::swap(actors_[0], *first);
    rows_.assign(1, std::make_shared<const dio::Clip>());
    for (const std::string& name : actors_[0].clips()) rows_.push_back(actors_[0].clip_data(name));
    hud_ = app_.scene().add<dio::Group>();
    caption_ = hud_.add<dio::HudText>();
    track_ = hud_.add<dio::HudSprite>();
    progress_ = hud_.add<dio::HudSprite>();
    bones_ = bones_ || actors_[0].attached<dio::ShowBones>();
    refresh();
}

int ClipPanel::chosen_row() const {
    return static_cast<int>(std::ranges::find(rows_, clip(), &dio::Clip::name) - rows_.begin()) %
           static_cast<int>(rows_.size());
}

const dio::Clip& ClipPanel::playing() const { return *rows_[static_cast<std::size_t>(chosen_row())]; }

void ClipPanel::choose(int row) {
    const std::string& name = rows_[static_cast<std::size_t>(row + std::ssize(rows_)) % rows_.size()]->name;
    for (const auto actor : actors_) {
        const std::vector<std::string> names = actor.clips();
        if (name.empty() || std::ranges::count(names, name) > 0) actor.play(name);
        actor.set(&dio::Actor::speed, 1);
    }
}

void ClipPanel::show_frame(double frame) {
    for (const auto actor : actors_) {
        actor.set(&dio::Actor::speed, 0);
        actor.set(&dio::Actor::time, frame * playing().frame_seconds());
    }
}

void ClipPanel::press(dio::Key key) {
    const auto frames = static_cast<double>(std::max<std::size_t>(playing().frames, 1));
    if (key == dio::Key::page_down || key == dio::Key::page_up)
        choose(chosen_row() + (key == dio::Key::page_down ? 1 : -1));
    if (key == dio::Key::period || key == dio::Key::comma)
        show_frame(std::fmod(std::round(actors_[0].frame()) + frames + (key == dio::Key::period ? 1 : -1), frames));
    if (key == dio::Key::b) bones_ = !bones_;
    if (key != dio::Key::enter) return;
    const double speed = actors_[0].get(&dio::Actor::speed) == 0 ? 1 : 0;
    for (const auto actor : actors_) actor.set(&dio::Actor::speed, speed);
}

bool ClipPanel::handle(const dio::InputEvent& event) {
    std::erase_if(actors_, [](dio::Node actor) { return !actor; });
    if (actors_.empty()) return false;
    const dio::Size size = app_.view().size();
    const auto scrub = [&](float x) {
        const double share =
            std::clamp((x - margin) / std::max(static_cast<float>(size.width) - 2 * margin, 1.0F), 0.0F, 0.9999F);
        show_frame(share * playing().seconds / std::max(playing().frame_seconds(), 1e-9));
    };
    if (const auto* key = std::get_if<dio::KeyEvent>(&event); key != nullptr && key->pressed) press(key->key);
    if (const auto* move = std::get_if<dio::MoveEvent>(&event); move != nullptr && scrubbing_) scrub(move->position.x);
    if (const auto* button = std::get_if<dio::ButtonEvent>(&event);
        button != nullptr && button->button == dio::MouseButton::left) {
        const dio::Vec2 place = button->position;
        const float row = (place.y - margin) / row_height;
        scrubbing_ = button->pressed && chosen_row() > 0 && place.y > static_cast<float>(size.height) - bar_reach;
        if (scrubbing_) scrub(place.x);
        if (button->pressed && place.x < list_width && row >= 0 && row < static_cast<float>(labels_.size()))
            choose(first_row_ + static_cast<int>(row));
    }
    return scrubbing_;
}

void ClipPanel::refresh() {
    std::erase_if(actors_, [](dio::Node actor) { return !actor; });
    if (actors_.empty()) return;
    for (const auto actor : actors_) {
        if (bones_ && !actor.attached<dio::ShowBones>()) actor.attach<dio::ShowBones>();
        if (!bones_) actor.attached<dio::ShowBones>().detach();
    }

    const dio::Vec2 size(app_.view().size().width, app_.view().size().height);
    const int count = static_cast<int>(rows_.size());
    const int shown = std::clamp(static_cast<int>((size.y - margin - 2 * bar_reach) / row_height), 1, count);
    const int chosen = chosen_row();
    first_row_ = std::clamp(std::clamp(first_row_, chosen - shown + 2, std::max(chosen - 1, chosen - shown + 2)), 0,
                            count - shown);
    for (; std::ssize(labels_) > shown; labels_.pop_back()) labels_.back().remove();
    while (std::ssize(labels_) < shown) labels_.push_back(hud_.add<dio::HudText>());
    for (int at = 0; at < shown; ++at) {
        const int row = first_row_ + at;
        show(labels_[static_cast<std::size_t>(at)],
             {.text = row == 0 ? "rest pose" : dio::on_one_line(rows_[static_cast<std::size_t>(row)]->name),
              .size = 15,
              .color = row == chosen ? accent : plain,
              .outline = 0.06F,
              .pixels = {margin, margin + row_height * static_cast<float>(at)}});
    }

    const dio::Clip& clip = playing();
    const double frame = actors_[0].frame();
    const std::string place =
        chosen == 0 ? ""
                    : fmt::format("{:.2f} of {:.2f} s, frame {:.0f} of {}\n", frame * clip.frame_seconds(),
                                  clip.seconds, std::floor(frame + 1e-3) + 1, clip.frames);
    show(caption_, {.text = place + "Page Up, Page Down: clip    Enter: pause    Comma, Period: step    B: bones",
                    .size = 13,
                    .vertical_align = dio::VerticalAlign::bottom,
                    .color = plain,
                    .outline = 0.06F,
                    .relative = {0, 1},
                    .pixels = {margin, -2 * margin}});
    dio::HudSprite bar{.size = {std::max(size.x - 2 * margin, 1.0F), bar_height},
                       .color = {1, 1, 1, 0.2F},
                       .relative = {0, 1},
                       .pixels = {margin, -margin - bar_height}};
    show(track_, bar);
    bar.size.x = std::max(
        bar.size.x * static_cast<float>(clip.seconds > 0 ? frame * clip.frame_seconds() / clip.seconds : 0), 1.0F);
    bar.color = accent;
    show(progress_, bar);
}

}  // namespace cli
