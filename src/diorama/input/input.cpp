#include "diorama/input/input.h"

namespace dio {

void Input::Switches::set(std::size_t which, bool down) {
    if (held[which] != down) (down ? pressed : released).set(which);
    held[which] = down;
}

void Input::handle(const InputEvent& event) {
    if (const auto* key = std::get_if<KeyEvent>(&event)) keys_.set(index(key->key), key->pressed);
    if (const auto* typed = std::get_if<TextEvent>(&event)) text_ += typed->text;
    if (const auto* turn = std::get_if<WheelEvent>(&event)) wheel_ += turn->notches;
    if (const auto* resize = std::get_if<ResizeEvent>(&event)) view_size_ = resize->size;
    if (const auto* click = std::get_if<ButtonEvent>(&event)) {
        buttons_.set(index(click->button), click->pressed);
        pointer_ = click->position;
    }
    if (const auto* move = std::get_if<MoveEvent>(&event)) {
        pointer_ = move->position;
        movement_ += move->movement;
        for (std::size_t button = 0; button < drags_.size(); ++button) {
            if (buttons_.held[button]) drags_[button] += move->movement;
        }
    }
    if (const auto* focus = std::get_if<FocusEvent>(&event); focus != nullptr && !focus->focused) {
        for (Switches* switches : {&keys_, &buttons_}) {
            switches->released |= switches->held;
            switches->held.reset();
        }
    }
}

void Input::end_update() {
    for (Switches* switches : {&keys_, &buttons_}) {
        switches->pressed.reset();
        switches->released.reset();
    }
    movement_ = wheel_ = Vec2(0);
    drags_.fill(Vec2(0));
    text_.clear();
}

}  // namespace dio
